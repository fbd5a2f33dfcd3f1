"""The commands, which are programs inside the package."""

import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import NoReturn

FOLDER = Path(__file__).with_name("bin")


def _become(tool: str) -> NoReturn:
    # Python ignores it, and the tool would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(FOLDER / tool, [tool, *sys.argv[1:]])


vmap_compile = partial(_become, "vmap-compile")
vmap_opt = partial(_become, "vmap-opt")
vmap_run = partial(_become, "vmap-run")
