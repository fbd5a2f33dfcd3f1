"""The examples, at small sizes, agree with their peers and draw their plots."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "examples/python"


@pytest.fixture
def run(tmp_path):
    def run(name, flag, pattern):
        command = [sys.executable, FOLDER / f"{name}.py", flag]
        output = subprocess.check_output(command, cwd=tmp_path, text=True)
        assert (tmp_path / f"{name}.png").stat().st_size > 0
        return [float(number) for number in re.findall(pattern, output)]

    return run


def test_ode_sweep(run):
    (agreeing,) = run("ode_sweep", "--side=12", r"([\d.]+)%")
    assert agreeing > 90


def test_mcmc_chains(run):
    # The posterior means are 4.40 and 3.60, by quadrature.
    means = run("mcmc_chains", "--chains=128", r"(?:mean|spread) ([\d.]+)")
    assert means == pytest.approx([4.40, 3.60] * 2, abs=0.15)


def test_private_training(run):
    ours, theirs = run("private_training", "--steps=25", r"accuracy ([\d.]+)")
    assert ours == pytest.approx(theirs, abs=0.01)
    assert ours > 0.7
