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
preload = "env"
if config.sanitizer_runtime:
    # Whatever links our code needs the flags too, as vmap-compile's `cc` does.
    wrappers = os.path.join(config.test_exec_root, "sanitized")
    os.makedirs(wrappers, exist_ok=True)
    for name, compiler in {"cc": config.c_compiler, "c++": config.cxx_compiler}.items():
        with open(os.path.join(wrappers, name), "w") as script:
            flags = f"-Qunused-arguments {config.sanitizer_flags}"
            script.write(f'#!/bin/sh\nexec {compiler} {flags} "$@"\n')
        os.chmod(script.name, 0o755)
    config.c_compiler, config.cxx_compiler = f"{wrappers}/cc", f"{wrappers}/c++"
    config.environment["PATH"] = wrappers + os.pathsep + config.environment["PATH"]
    # MLIR's allocator poisons memory only in the half of its code that is in headers.
    config.environment["ASAN_OPTIONS"] = (
        "allow_user_poisoning=0:allocator_may_return_null=1:quarantine_size_mb=16"
    )
    config.environment["LSAN_OPTIONS"] = (
        f"suppressions={config.test_source_root}/leaks.txt:print_suppressions=0"
    )
    preload = f"env LD_PRELOAD={config.sanitizer_runtime} LSAN_OPTIONS=detect_leaks=0"

config.substitutions += [
    ("%preload", preload),
    ("%run_each", f"{config.python} {config.test_source_root}/run_each.py"),
    ("%conformance", f"{config.python} {config.test_source_root}/Conformance/run.py"),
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

if shutil.which("mpirun") and shutil.which("mpicc"):
    config.available_features.add("mpi")
    # Idle ranks give way, since there may be more of them than processors.
    launcher = "mpirun --allow-run-as-root --oversubscribe --bind-to none --timeout 300"
    config.substitutions.append(("%mpirun", f"{launcher} --mca mpi_yield_when_idle 1"))

toolkit = os.environ.get("CUDA_HOME", "/usr/local/cuda")
if shutil.which("ptxas", path=f"{toolkit}/bin"):
    config.available_features.add("cuda-toolkit")
    config.environment["CUDA_HOME"] = toolkit
    config.substitutions.append(("%cuda", toolkit))
if os.path.exists("/dev/nvidiactl"):
    config.available_features.add("cuda-device")
