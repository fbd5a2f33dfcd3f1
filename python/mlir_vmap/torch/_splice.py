"""How the ops of `emit` get past torch-mlir.

It lets no foreign op through. So while it works, the operands of each are results of the
function, and its results are arguments.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import fx
from torch_mlir import ir

from .._diagnostics import Place
from ._trace import get_place, make_input


@dataclass
class Cut:
    """An op that has been taken out of a graph."""

    name: str
    attributes: dict[str, str]
    num_operands: int
    num_results: int
    place: list[Place]


def cut_out(module: fx.GraphModule) -> list[Cut]:
    """Returns the ops that `emit` has made, in the order of their new arguments and results."""
    graph, cuts = module.graph, []
    end = graph.output_node()
    for node in graph.find_nodes(op="call_function", target=torch.ops.mlir_vmap.foreign.default):
        operands, description = node.args[0], json.loads(node.args[1])
        end.args = ((*end.args[0], *operands),)
        users = {user.args[1]: user for user in node.users}
        for position, value in enumerate(node.meta["val"]):
            argument = make_input(graph, f"{node.name}_{position}", value)
            if user := users.get(position):
                user.replace_all_uses_with(argument)
                graph.erase_node(user)
        counts = len(operands), len(description["results"])
        cuts.append(Cut(description["name"], description["attributes"], *counts, get_place(node)))
        graph.erase_node(node)
    module.recompile()
    return cuts


def _sort(block: Any) -> None:
    """Moves each op behind those whose results it uses."""
    *ops, end = (op.operation for op in block.operations)
    waiting = set(ops)

    def list_sources(op: Any) -> list[Any]:
        sources: list[Any] = []

        def add(nested: Any) -> Any:
            results = (
                each for each in nested.operands if isinstance(each.owner, ir.OpView | ir.Operation)
            )
            sources.extend(each.owner.operation for each in results)
            return ir.WalkResult.ADVANCE

        op.walk(add)
        return [source for source in sources if source in waiting]

    stack = ops[::-1]
    while stack:
        if stack[-1] not in waiting:
            stack.pop()
        elif sources := list_sources(stack[-1]):
            stack += sources
        else:
            waiting.remove(stack[-1])
            stack.pop().move_before(end)


def replace_return(function: Any, end: Any, results: Sequence[Any]) -> None:
    """Also gives the function the type of its present arguments and of `results`."""
    ir.Operation.create(
        "func.return", operands=results, loc=end.location, ip=ir.InsertionPoint(end)
    )
    end.erase()
    arguments = function.regions[0].blocks[0].arguments
    types = [each.type for each in arguments], [each.type for each in results]
    function.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(*types))


def put_back(function: Any, cuts: Sequence[Cut]) -> None:
    """Gives a lowered function its own arguments and results again."""
    block = function.regions[0].blocks[0]
    end = list(block.operations)[-1]
    num_arguments = argument = len(block.arguments) - sum(cut.num_results for cut in cuts)
    num_results = result = len(end.operands) - sum(cut.num_operands for cut in cuts)
    with ir.InsertionPoint(end), end.location:
        for cut in cuts:
            stand_ins = list(block.arguments)[argument : argument + cut.num_results]
            op = ir.Operation.create(
                cut.name,
                [each.type for each in stand_ins],
                list(end.operands)[result : result + cut.num_operands],
                {key: ir.Attribute.parse(text) for key, text in cut.attributes.items()},
                loc=ir.Location.file(*cut.place[0], 0) if cut.place else None,
            )
            for stand_in, value in zip(stand_ins, op.results, strict=True):
                stand_in.replace_all_uses_with(value)
            argument, result = argument + cut.num_results, result + cut.num_operands
    for position in reversed(range(num_arguments, argument)):
        block.erase_argument(position)
    replace_return(function, end, list(end.operands)[:num_results])
    _sort(block)
