"""References for Structural.mlir. MindSpore has most of these primitives only inside a graph, where
they stand for the Python that is written out here."""

from sources import case, from_mindspore, from_numpy, ops


def sum_and_product(x, y):
    return x + y, x * y


def print_and_return(x):
    ops.Print()(x)
    return x


from_numpy(lambda x: x * [1, -2, 0.5], row="load")
from_mindspore(lambda bound, x: ops.Partial()(sum_and_product, bound)(x), row="partial")
from_numpy(lambda x, y: sum_and_product(x, y)[1], row="tuple_getitem")
from_mindspore(print_and_return, row="print")

from_numpy(lambda i, *items: items[i], row="list_getitem")
for index in range(3):
    case("list_getitem", index, None, None, None)

from_numpy(lambda condition, x, y: x if condition else y, row="switch")
case("switch", False, None, None)
case("switch", True, None, None)
