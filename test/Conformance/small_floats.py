"""Each value of the floats that NumPy lacks, from the fields that define them."""

import numpy as np

# The bits of the exponent and of the fraction, and the bias. In a name, FN means that there is no
# infinity, UZ that the bits of -0 are NaN, and U that there is no sign.
FORMATS = {
    "f4E2M1FN": (2, 1, 1),
    "f6E2M3FN": (2, 3, 1),
    "f6E3M2FN": (3, 2, 3),
    "f8E3M4": (3, 4, 3),
    "f8E4M3": (4, 3, 7),
    "f8E4M3FN": (4, 3, 7),
    "f8E4M3FNUZ": (4, 3, 8),
    "f8E4M3B11FNUZ": (4, 3, 11),
    "f8E5M2": (5, 2, 15),
    "f8E5M2FNUZ": (5, 2, 16),
    "f8E8M0FNU": (8, 0, 127),
}
LARGER_FORMATS = {"f16": (5, 10, 15), "bf16": (8, 7, 127), "tf32": (8, 10, 127)}
MODES = ("to_nearest_even", "to_nearest_away", "upward", "downward", "toward_zero")


def get_magnitudes(type):
    """Returns the finite ones in order, and last the one that would come next."""
    exponent_bits, fraction_bits, bias = (FORMATS | LARGER_FORMATS)[type]
    if type == "f8E8M0FNU":
        return np.ldexp(1.0, np.arange(256) - bias)
    reserved = 1 << fraction_bits if "FN" not in type else type == "f8E4M3FN"
    codes = np.arange((1 << exponent_bits + fraction_bits) - reserved + 1)
    exponent, fraction = np.divmod(codes, 1 << fraction_bits)
    return np.ldexp(
        fraction / (1 << fraction_bits) + (exponent > 0), np.maximum(exponent, 1) - bias
    )


def get_values(type):
    """Returns the value of each pattern of bits."""
    finite = get_magnitudes(type)[:-1]
    values = np.full(1 << sum(FORMATS[type][:2]), np.nan)
    values[: len(finite)] = finite
    if "FN" not in type:
        values[len(finite)] = np.inf
    if type.endswith("U"):
        return values
    return np.concatenate([values, [np.nan if type.endswith("UZ") else -0.0], -values[1:]])


def choose(mode, x, below, above, below_is_even):
    """Returns whether `x` rounds to the magnitude above it."""
    a = np.abs(x)
    return (a > below) & {
        "to_nearest_even": (2 * a > below + above) | (2 * a == below + above) & ~below_is_even,
        "to_nearest_away": 2 * a >= below + above,
        "upward": x > 0,
        "downward": x < 0,
        "toward_zero": False,
    }[mode]


def round_small(type, x, mode="to_nearest_even"):
    """What overflows is infinite, or else NaN, or else the greatest number, as in APFloat."""
    x, magnitudes = np.asarray(x, np.longdouble), get_magnitudes(type)
    last = len(magnitudes) - 2
    index = np.clip(np.searchsorted(magnitudes, np.abs(x), "right") - 1, 0, last)
    is_even = (index % 2 == 0) & (type != "f8E8M0FNU")
    index += choose(mode, x, magnitudes[index], magnitudes[index + 1], is_even)
    has_nan = type[:2] not in ("f4", "f6")
    overflow = np.inf if "FN" not in type else np.nan if has_nan else magnitudes[last]
    result = np.where((index > last) | np.isinf(x), overflow, magnitudes[index])
    if type.endswith("U"):
        return np.where(x >= 0, result, np.nan)
    result = np.copysign(result, x)
    return np.where(np.isnan(x), np.nan, result + 0.0 if type.endswith("UZ") else result)
