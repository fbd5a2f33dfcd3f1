"""The index dialect, against Python's integers. An index has 64 bits."""

import numpy as np

import integers
from edges import combinations, integer_edges, signed, unsigned
from packs import Pack
from rows import get_width


def spell(op, x, y):
    """The names are those of arith without their last i."""
    if op.startswith("cmpi"):
        return f"index.cmp {op[5:-1]}({x}, {y})"
    return None if op.endswith("extended") else f"index.{op[:-1]} {x}, {y}"


def casts(type):
    width = get_width(type)
    a, b = combinations(integer_edges(64), integer_edges(width))
    pack = Pack(f"casts of {type}")
    x, y = pack.operand("index", a), pack.operand(type, b)
    for op, read in (("casts", signed), ("castu", unsigned)):
        there = f"index.{op} {x} : index to {type}"
        pack.check(there, type, read(a, 64))
        back = f"index.{op} {pack.define(there)} : {type} to index"
        pack.check(back, "index", read(read(a, 64), width))
        pack.check(f"index.{op} {y} : {type} to index", "index", read(b, width))
    # arith has no constants with a sign in their type.
    return pack.row(max_constants=24 if type[0] == "i" else 0)


def others():
    a, b = combinations(integer_edges(64), integer_edges(64))
    pack = Pack("constants and differences")
    x, y = pack.operand("index", a), pack.operand("index", b)
    pack.check("index.sizeof", "index", np.full(len(a), 64))
    pack.check("index.bool.constant true", "i1", np.full(len(a), True))
    pack.check(f"index.constant {-(2**63)}", "index", np.full(len(a), -(2**63)))
    difference, zero = pack.define(f"index.sub {x}, {y}"), pack.define("index.constant 0")
    pack.check(f"index.cmp slt({difference}, {zero})", "i1", signed(a - b, 64) < 0)
    pack.check(f"index.cmp ugt({difference}, {zero})", "i1", a != b)
    return pack.row()


def table():
    yield from integers.get_rows("index", spell)
    yield from map(casts, ("i1", "i8", "i17", "i32", "i64", "i128", "ui8", "si32"))
    yield others()
