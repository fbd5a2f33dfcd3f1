"""Builds rows that check many scalar ops on the same operands, in any type.

A type that no array holds, such as i17 or f8E5M2, enters and leaves the row through casts.
"""

import re
from fractions import Fraction

import numpy as np

from edges import signed
from rows import DTYPES, Operand, Result, Row, get_width

WIDE_FLOATS = ("f80", "f128")


def to_long_double(number):
    """Rounds a fraction to odd, so that it then rounds to any shorter float as if directly."""
    magnitude = abs(Fraction(number))
    shift = 62 - magnitude.numerator.bit_length() + magnitude.denominator.bit_length()
    digits, rest = divmod(magnitude * Fraction(2) ** shift, 1)
    return np.ldexp(np.longdouble(np.uint64(digits | (rest != 0))), -shift) * (-1) ** (number < 0)


class Pack:
    def __init__(self, note):
        self.note, self.operands, self.lines, self.results = note, [], [], []

    def define(self, code):
        """Returns the name of the result of `code`."""
        self.lines.append(f"$t{len(self.lines)} = {code}")
        return f"$t{len(self.lines) - 1}"

    def operand(self, type, values, constants=()):
        if type in DTYPES:
            self.operands.append(Operand(type, values, constants=constants))
            return f"$x{len(self.operands) - 1}"
        if "f" in type:
            value = self.operand("f64", values, constants)
            cast = "extf" if type in WIDE_FLOATS else "truncf"
            return self.define(f"arith.{cast} {value} : f64 to {type}")
        low = self.operand("i64", values, constants)
        if get_width(type) < 64:
            return self.define(f"arith.trunci {low} : i64 to {type}")
        high = self.operand("i64", values >> 64)
        low, high = (self.define(f"arith.extui {half} : i64 to {type}") for half in (low, high))
        shift = self.define(f"arith.constant 64 : {type}")
        high = self.define(f"arith.shli {high}, {shift} : {type}")
        return self.define(f"arith.ori {high}, {low} : {type}")

    def expect(self, value, type, expected, note, **allowances):
        if type in DTYPES:
            name = f"$y{len(self.results)}"
            self.lines = [re.sub(rf"\{value}\b", name, line) for line in self.lines]
            self.results.append(Result(type, expected, note=note, **allowances))
        elif "f" in type:
            cast = "truncf" if type in WIDE_FLOATS else "extf"
            wide = self.define(f"arith.{cast} {value} : {type} to f64")
            self.expect(wide, "f64", expected, note, **allowances)
        elif get_width(type) < 64:
            wide = self.define(f"arith.extsi {value} : {type} to i64")
            self.expect(wide, "i64", signed(expected, get_width(type)), note, **allowances)
        else:
            shift = self.define(f"arith.constant 64 : {type}")
            high = self.define(f"arith.shrsi {value}, {shift} : {type}")
            expected = signed(expected, get_width(type))
            for half, bits in ((value, expected), (high, expected >> 64)):
                low = self.define(f"arith.trunci {half} : {type} to i64")
                self.expect(low, "i64", bits, note, **allowances)

    def check(self, code, type, expected, **allowances):
        self.expect(self.define(code), type, expected, f"{code} ({self.note})", **allowances)

    def check_both(self, code, first, second, **allowances):
        """For an op with two results, each given as a type and its values."""
        names = [f"$t{len(self.lines)}_{position}" for position in range(2)]
        self.lines.append(f"{', '.join(names)} = {code}")
        for name, (type, expected) in zip(names, (first, second), strict=True):
            self.expect(name, type, expected, f"{code} ({self.note})", **allowances)

    def row(self, max_constants=24):
        body, size = "\n".join(self.lines), len(self.operands[0].values)
        ops = dict.fromkeys(re.findall(r"= (\w+\.[\w.]+)", body))
        chosen = np.sort(np.random.default_rng(size).permutation(size)[:max_constants])
        # A GPU has no such floats.
        is_wide = re.search(r"\bf(80|128)\b", body)
        return Row(
            " ".join(ops),
            body,
            self.operands,
            self.results,
            self.note,
            runs_on=lambda path: path != "gpu" or not is_wide,
            constant_examples=chosen,
        )
