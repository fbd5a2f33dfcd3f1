"""The integer ops that arith and index share, by Python's integers."""

import operator

import numpy as np

from edges import combinations, integer_edges, signed, unsigned
from packs import Pack
from rows import get_width

PREDICATES = {"eq": operator.eq, "ne": operator.ne} | {
    sign + name: getattr(operator, name) for sign in "su" for name in ("lt", "le", "gt", "ge")
}


def divide_toward_zero(a, b):
    return np.where((a < 0) == (b < 0), 1, -1) * (abs(a) // abs(b))


def get_rows(type, spell):
    """`spell` gives the code for an op of arith and its operands, or None if there is none."""
    width = get_width(type)
    values, least = integer_edges(width), -(1 << (width - 1))
    special = np.array(list(dict.fromkeys(signed([0, 1, -1, 7], width))), object)

    def build(note, keeps, get_expected, second=values):
        a, b = combinations(values, second)
        is_kept = np.broadcast_to(keeps(a, b), a.shape).astype(bool)
        a, b = a[is_kept], b[is_kept]
        pack = Pack(f"{note} of {type}")
        x, y = pack.operand(type, a, special[:1]), pack.operand(type, b, special)
        for name, expected in get_expected(a, b, unsigned(a, width), unsigned(b, width)).items():
            if isinstance(expected, tuple):
                if code := spell(name, x, y):
                    first, (other, high) = expected
                    suffix = ", i1" if name == "addui_extended" else ""
                    pack.check_both(code + suffix, (type, first), (other, high))
            else:
                pack.check(spell(name, x, y), "i1" if "cmpi" in name else type, expected)
        return pack.row()

    def get_total(a, b, ua, ub):
        return {
            "addi": a + b,
            "subi": a - b,
            "muli": a * b,
            "andi": a & b,
            "ori": a | b,
            "xori": a ^ b,
            "maxsi": np.maximum(a, b),
            "minsi": np.minimum(a, b),
            "maxui": np.maximum(ua, ub),
            "minui": np.minimum(ua, ub),
            "addui_extended": (a + b, ("i1", (ua + ub) >> width)),
            "mulsi_extended": (a * b, (type, a * b >> width)),
            "mului_extended": (a * b, (type, ua * ub >> width)),
        } | {
            f"cmpi {name},": compare(ua, ub) if name[0] == "u" else compare(a, b)
            for name, compare in PREDICATES.items()
        }

    yield build("sums", lambda a, b: True, get_total)
    yield build(
        "remainders",
        lambda a, b: b != 0,
        lambda a, b, ua, ub: {
            "divui": ua // ub,
            "ceildivui": -(-ua // ub),
            "remui": ua % ub,
            "remsi": a - divide_toward_zero(a, b) * b,
        },
    )
    yield build(
        "quotients",
        lambda a, b: (b != 0) & ((a != least) | (b != -1)),
        lambda a, b, ua, ub: {
            "divsi": divide_toward_zero(a, b),
            "floordivsi": a // b,
            "ceildivsi": -(-a // b),
        },
    )
    yield build(
        "shifts",
        lambda a, b: (b >= 0) & (b < width),
        lambda a, b, ua, ub: {"shli": a << b, "shrsi": a >> b, "shrui": ua >> b},
    )
