# lit defines `config` before it runs this file.
# ruff: noqa: F821

import os
import shutil
import subprocess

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
    ("%run_each", f"{config.python} {config.test_source_root}/run_each.py"),
    ("%emulator", f"env LD_LIBRARY_PATH={config.vmap_binary_dir}/lib/emulator"),
    ("%python", config.python),
    ("%cc", config.c_compiler),
    ("%cxx", config.cxx_compiler),
    ("%cmake", config.cmake),
    ("%build", config.vmap_binary_dir),
    ("%llvm", os.path.dirname(config.llvm_tools_dir)),
    ("%root", config.vmap_source_dir),
]

if subprocess.run([config.python, "-c", "import numpy"], capture_output=True).returncode == 0:
    config.available_features.add("numpy")

toolkit = os.environ.get("CUDA_HOME", "/usr/local/cuda")
if shutil.which("ptxas", path=f"{toolkit}/bin"):
    config.available_features.add("cuda-toolkit")
    config.environment["CUDA_HOME"] = toolkit
    config.substitutions.append(("%cuda", toolkit))
if os.path.exists("/dev/nvidiactl"):
    config.available_features.add("cuda-device")
