"""run_each.py FILE [FLAG...]: runs each public function of FILE against the loop."""

import re
import subprocess
import sys
from pathlib import Path

path, *flags = sys.argv[1:]
names = re.findall(r"^func\.func @(\w+)", Path(path).read_text(), re.MULTILINE)
failed = []
for name in names:
    print(f"@{name}", flush=True)
    if subprocess.run(["vmap-run", path, f"--func={name}", "--check", *flags]).returncode != 0:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed or not names else 0)
