"""Records each group of cases.py: the module that JAX prints, and what XLA gives for it.

A group is one function of all its cases' arguments. XLA runs it once for each example.
"""

import argparse
import json
import re
import runpy
import zlib
from pathlib import Path

import jax
import numpy as np

HERE = Path(__file__).parent


def export(group, function, example, shapes):
    if any(shapes):
        scope = jax.export.SymbolicScope(group.constraints)
        example = [
            jax.ShapeDtypeStruct(jax.export.symbolic_shape(shape, scope=scope), x.dtype)
            if shape
            else x
            for x, shape in zip(example, shapes, strict=True)
        ]
    else:
        lowered = function.trace(*example).lower(lowering_platforms=(group.platform,))
        return lowered.compiler_ir().operation.get_asm(print_generic_op_form=group.generic)
    exported = jax.export.export(function, platforms=[group.platform])(*example)
    return exported.mlir_module()


def record(name, group, cases, folder):
    # An argument that several cases take is passed once.
    arguments = list({id(x): x for case in cases for x in case.arguments}.values())
    generator = np.random.default_rng(zlib.crc32(name.encode()))
    batches = [argument.draw(generator) for argument in arguments]

    def run_all(*values):
        given = {id(x): value for x, value in zip(arguments, values, strict=True)}
        return [case.function(*(given[id(x)] for x in case.arguments)) for case in cases]

    def get_example(index):
        return [
            batch[0 if x.shared else index] for x, batch in zip(arguments, batches, strict=True)
        ]

    function = jax.jit(run_all, keep_unused=True)
    examples = [function(*get_example(index)) for index in range(len(batches[0]))]
    stacked = jax.tree.map(lambda *each: np.stack(each), *examples)
    results = [
        (f"{case.name} #{index}", case.tolerance)
        for case, tree in zip(cases, stacked, strict=True)
        for index, _ in enumerate(jax.tree.leaves(tree))
    ]
    inputs = [batch[0] if x.shared else batch for x, batch in zip(arguments, batches, strict=True)]
    text = export(group, function, get_example(0), [x.symbolic for x in arguments])
    (folder / f"{name}.mlir").write_text(text)
    np.savez_compressed(
        folder / f"{name}.npz",
        results=json.dumps(results),
        axes=",".join("none" if x.shared else "0" for x in arguments),
        **{f"in{index}": array for index, array in enumerate(inputs)},
        **{f"out{index}": array for index, array in enumerate(jax.tree.leaves(stacked))},
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="?", default="", help="a regular expression")
    parser.add_argument("--cases", default="", help="another, to try only some of their cases")
    parser.add_argument("--folder", type=Path, default=HERE / "Inputs")
    options = parser.parse_args()

    jax.config.update("jax_enable_x64", True)
    # So that the recorded locations name no file.
    jax.config.update("jax_traceback_in_locations_limit", 0)
    for name, group in runpy.run_path(str(HERE / "cases.py"))["GROUPS"].items():
        if re.search(options.groups, name):
            cases = [case for case in group.cases if re.search(options.cases, case.name)]
            record(name, group, cases, options.folder)


if __name__ == "__main__":
    main()
