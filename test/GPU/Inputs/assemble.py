"""assemble.py PTXAS SCRATCH FILE...: compiles each file for sm_90, and assembles its kernels."""

import re
import subprocess
import sys
from pathlib import Path

ptxas, scratch, *paths = sys.argv[1:]
for path in paths:
    print(path, flush=True)
    axes = re.search(r"^// --(in-axes=.*)", Path(path).read_text(), re.MULTILINE)
    marks = ["--vmap-mark=" + axes[1].replace("--", "")] if axes else []
    module = subprocess.check_output(["vmap-opt", path, *marks, "--vmap-gpu-pipeline=chip=sm_90"])
    escaped = re.search(rb'@vmap\.image\("(.*)\\00"\)', module)[1]
    text = re.sub(rb"\\([0-9A-F]{2})", lambda match: bytes.fromhex(match[1].decode()), escaped)
    assert b".entry" in text
    Path(scratch).write_bytes(text)
    subprocess.run(
        [ptxas, "--gpu-name=sm_90", "-O0", scratch, "-o", f"{scratch}.cubin"], check=True
    )
