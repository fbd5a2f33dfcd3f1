"""`save FOLDER name=EXPRESSION...` writes arrays with NumPy, and `show FILE...` prints them."""

import sys
from pathlib import Path

import numpy as np

if sys.argv[1] == "save":
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for assignment in sys.argv[3:]:
        name, expression = assignment.split("=", 1)
        np.save(folder / name, eval(expression, dict(vars(np))))
else:
    for path in sys.argv[2:]:
        array = np.load(path)
        print(array.dtype, array.shape, array.tolist())
