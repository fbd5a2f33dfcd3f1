"""From a graph to MLIR, through torch-mlir."""

import re
from collections.abc import Sequence
from typing import Any

from torch import fx, ops
from torch_mlir import ir
from torch_mlir.compiler_utils import TorchMlirCompilerError
from torch_mlir.dialects.torch import register_dialect
from torch_mlir.extras.fx_importer import FxImporter
from torch_mlir.fx import stateless_fx_import

from .._diagnostics import Place
from ._splice import cut_out, put_back, replace_return
from ._trace import get_place, lock, refuse


def _list_places(location: Any) -> list[Place]:
    return [(file, int(line)) for file, line in re.findall(r'"([^"]+)":(\d+)', str(location))]


def _find_unlowered(module: Any) -> Any:
    """torch-mlir itself would name only a constant that such an op uses."""
    found = []

    def add(op: Any) -> Any:
        if op.name.startswith(("torch.aten.", "torch.operator")):
            found.append(op)
        return ir.WalkResult.ADVANCE

    module.operation.walk(add)
    return found[0] if found else None


def _lower(module: fx.GraphModule) -> Any:
    errors: list[tuple[str, list[Place]]] = []

    def listen(diagnostic: Any) -> bool:
        if diagnostic.severity == ir.DiagnosticSeverity.ERROR:
            errors.append((diagnostic.message, _list_places(diagnostic.location)))
        return True

    context = ir.Context()
    context.enable_multithreading(False)
    register_dialect(context)
    importer = FxImporter(context=context)
    with lock, context.attach_diagnostic_handler(listen):
        try:
            return stateless_fx_import(module, "linalg-on-tensors", importer)
        except (TorchMlirCompilerError, NotImplementedError) as error:
            cause, stack = errors[0] if errors else (str(error), [])
            is_of_constant = re.search(r"legalize operation 'torch\.(constant|vtensor)", cause)
            if is_of_constant and (op := _find_unlowered(importer.module)):
                cause, stack = f"it has no lowering of {op.name}", _list_places(op.location)
            raise refuse(f"torch-mlir cannot export this: {cause:.300}", stack) from None


def _return_conditions(module: fx.GraphModule) -> list[tuple[str, list[Place]]]:
    """torch-mlir drops assertions. Their conditions become the last results instead."""
    output = module.graph.output_node()
    assertions = []
    for node in list(module.graph.nodes):
        if getattr(node.target, "overloadpacket", None) == ops.aten._assert_async:
            message = node.args[1] if len(node.args) > 1 else "an assertion failed"
            output.args = ((*output.args[0], node.args[0]),)
            assertions.append((str(message), get_place(node)))
            module.graph.erase_node(node)
    return assertions


def _assert(condition: Any, message: str, stack: list[Place]) -> None:
    with ir.Location.file(*stack[0], 0) if stack else ir.Location.current:
        holds = ir.Operation.create("tensor.extract", [condition.type.element_type], [condition])
        ir.Operation.create("cf.assert", [], [holds.result], {"msg": ir.StringAttr.get(message)})


def export(module: fx.GraphModule, summed: Sequence[bool]) -> bytes:
    """`summed` says for each result whether it is to be added up over the batch."""
    first: list[Place] = []
    for node in module.graph.nodes:
        node.stack_trace = "".join(f'File "{file}", line {line},' for file, line in get_place(node))
        first = first or get_place(node)
    assertions = _return_conditions(module)
    cuts = cut_out(module)
    lowered = _lower(module)

    lowered.context.allow_unregistered_dialects = True
    main = ir.SymbolTable(lowered.operation)["main"]
    if cuts:
        with lowered.context:
            put_back(main, cuts)
    end = list(main.regions[0].blocks[0].operations)[-1]
    with lowered.context, end.location, ir.InsertionPoint(end):
        # What the compiler says of the whole function needs a line too.
        for file, line in first:
            main.location = ir.Location.file(file, line, 0)
        kind = ir.IntegerAttr.get(ir.IntegerType.get_signless(32), 0)
        results = list(end.operands)[: len(summed)]
        for condition, assertion in zip(list(end.operands)[len(summed) :], assertions, strict=True):
            _assert(condition, *assertion)
        for position, result in enumerate(results):
            if summed[position]:
                results[position] = ir.Operation.create(
                    "vmap.batch_reduce", [result.type], [result], {"kind": kind}
                ).result
    with lowered.context:
        replace_return(main, end, results)
    return str(lowered.operation.get_asm(enable_debug_info=True)).encode()
