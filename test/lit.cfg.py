# lit defines `config` before it runs this file.
# ruff: noqa: F821

import importlib.util
import os

import lit.formats

config.name = "vmap"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.vmap_binary_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.vmap_binary_dir, "bin"),
        config.llvm_tools_dir,
        os.environ["PATH"],
    ]
)
config.substitutions += [
    ("%python", config.python),
    ("%cc", config.c_compiler),
    ("%llvm", os.path.dirname(config.llvm_tools_dir)),
    ("%root", config.vmap_source_dir),
]

if importlib.util.find_spec("numpy"):
    config.available_features.add("numpy")
