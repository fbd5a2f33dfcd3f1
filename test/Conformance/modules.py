"""Turns rows into the functions and arrays that vmap-run takes."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from rows import Result, Row, split_type, tensor_type

# Each example of a row on tensors takes results of its own to run as constants.
MAX_CONSTANT_TENSORS = 2


def to_storage(element, values):
    """Returns `values` as a .npy file or a constant holds them."""
    if element != "bf16":
        return values
    return np.asarray(values.view(np.uint32) >> 16, np.uint16).view("V2")


def from_storage(element, stored):
    if element != "bf16":
        return stored
    return np.asarray(stored.view(np.uint16).astype(np.uint32) << 16, np.uint32).view(np.float32)


def format_number(element, value):
    if element == "i1":
        return "true" if value else "false"
    if element.startswith("complex"):
        part = element[len("complex<") : -1]
        return f"({format_number(part, value.real)}, {format_number(part, value.imag)})"
    if "f" not in element:
        return str(value)
    return "0x" + to_storage(element, np.array([value])).tobytes()[::-1].hex()


def build_constant(name, type, value):
    extents, element = split_type(type)
    if type.startswith("complex"):
        part = type[len("complex<") : -1]
        parts = (f"{format_number(part, each)} : {part}" for each in (value.real, value.imag))
        return f"{name} = complex.constant [{', '.join(parts)}] : {type}"
    if type == element:
        suffix = "" if type == "i1" else f" : {type}"
        return f"{name} = arith.constant {format_number(type, value)}{suffix}"

    def nest(part):
        if np.ndim(part) == 0:
            return format_number(element, part[()])
        return f"[{', '.join(nest(part[i, ...]) for i in range(len(part)))}]"

    value = np.asarray(value)
    static = tensor_type(value.shape, element)
    # arith has no unsigned constants.
    op = '"tosa.const"() {{values = {0}}} : () -> {1}' if "ui" in element else "arith.constant {0}"
    constant = op.format(f"dense<{nest(value) if value.size else ''}> : {static}", static)
    if "?" not in extents:
        return f"{name} = {constant}"
    return f"{name}_static = {constant}\n{name} = tensor.cast {name}_static : {static} to {type}"


def add_batch_axis(type, size):
    extents, element = split_type(type)
    return tensor_type([size, *extents], element)


def take_examples(result, examples):
    shape = np.shape(result.expected)

    def take(array):
        return array if array is None else np.broadcast_to(array, shape)[examples]

    return replace(
        result,
        expected=take(result.expected),
        is_unspecified=take(result.is_unspecified),
        alternative=take(result.alternative),
    )


@dataclass
class Output:
    value: str
    type: str
    row: Row
    result: Result
    # The numbers that its examples have in the row.
    examples: np.ndarray


@dataclass
class Module:
    """One function that runs many rows."""

    is_static: bool
    preludes: dict = field(default_factory=dict)
    # From a type and the bytes of an array to the name of that argument and the array.
    arguments: dict = field(default_factory=dict)
    lines: list = field(default_factory=list)
    outputs: list = field(default_factory=list)

    def add_argument(self, type, values):
        stored = to_storage(split_type(type)[1], values)
        key = (type, stored.shape, stored.tobytes())
        return self.arguments.setdefault(key, (f"%arg{len(self.arguments)}", stored))[0]

    def add_code(self, row, code):
        """Returns the start of the names that the code's values get."""
        prefix = f"%v{len(self.lines)}_"
        self.preludes[row.prelude] = None
        self.lines.append(re.sub(r"\$(?=\w)", prefix, code))
        return prefix

    def add_map(self, row, constant=None, examples=None):
        """Runs the examples in a map. They all agree on the operand number `constant`."""
        if examples is None:
            examples = np.arange(len(row.results[0].expected))
        is_mapped = [not x.shared and i != constant for i, x in enumerate(row.operands)]
        size = len(examples) if self.is_static or not any(is_mapped) else "?"
        inputs, types, axes, arguments, start = [], [], [], [], ""
        for position, operand in enumerate(row.operands):
            values = operand.values if operand.shared else operand.values[examples]
            if position == constant:
                start = build_constant(f"$x{position}", operand.type, values[0])
                continue
            types.append(operand.type if operand.shared else add_batch_axis(operand.type, size))
            inputs.append(self.add_argument(types[-1], values))
            axes.append("none" if operand.shared else "0")
            arguments.append(f"$x{position}: {operand.type}")

        stacks = [add_batch_axis(result.type, size) for result in row.results]
        attributes = [f"in_axes = #vmap.axes<{', '.join(axes)}>"]
        attributes += [f"out_axes = #vmap.axes<{', '.join('0' * len(stacks))}>"]
        attributes += [] if size == "?" else [f"axis_size = {size}"]
        prefix = self.add_code(
            row,
            f"""$stack:{len(stacks)} = "vmap.map"({", ".join(inputs)}) ({{
            ^bb0({", ".join(arguments)}):
            {start}
            {row.body}
            vmap.yield {", ".join(f"$y{position}" for position in range(len(stacks)))}
                : {", ".join(result.type for result in row.results)}
            }}) {{{", ".join(attributes)}}} : ({", ".join(types)}) -> ({", ".join(stacks)})""",
        )
        for position, (type, result) in enumerate(zip(stacks, row.results, strict=True)):
            result = take_examples(result, examples)
            self.outputs.append(Output(f"{prefix}stack#{position}", type, row, result, examples))

    def add_with_one_constant(self, row):
        for position, operand in enumerate(row.operands):
            for constant in replace(operand, values=np.array(operand.constants)).values:
                has_it = [value.tobytes() == constant.tobytes() for value in operand.values]
                if any(has_it):
                    self.add_map(row, position, np.flatnonzero(has_it))

    def add_as_constants(self, row):
        """Runs each example on its own, where every fold can see all of its operands."""
        examples = np.arange(len(row.results[0].expected))
        if row.constant_examples is not None:
            examples = examples[row.constant_examples]
        if len(examples) == 0:
            return
        is_scalar = not any(result.type.startswith("tensor") for result in row.results)
        if not is_scalar:
            examples = examples[:MAX_CONSTANT_TENSORS]
        prefixes = []
        for example in examples:
            lines = [
                build_constant(f"$x{i}", x.type, x.values[()] if x.shared else x.values[example])
                for i, x in enumerate(row.operands)
            ]
            prefixes.append(self.add_code(row, "\n".join([*lines, row.body])))

        for position, result in enumerate(row.results):
            values = [f"{prefix}y{position}" for prefix in prefixes]
            if is_scalar:
                type = add_batch_axis(result.type, len(values))
                code = f"$stack = tensor.from_elements {', '.join(values)} : {type}"
                stack = self.add_code(row, code) + "stack"
                self.outputs.append(
                    Output(stack, type, row, take_examples(result, examples), examples)
                )
                continue
            for value, example in zip(values, examples, strict=True):
                one = take_examples(result, example)
                self.outputs.append(Output(value, result.type, row, one, example))

    def __str__(self):
        arguments = ", ".join(f"{name}: {key[0]}" for key, (name, _) in self.arguments.items())
        types = ", ".join(output.type for output in self.outputs)
        values = ", ".join(output.value for output in self.outputs)
        start = f"func.func @rows({arguments}) -> ({types}) {{"
        return "\n".join([*self.preludes, start, *self.lines, f"return {values} : {types}", "}"])
