"""Checks and times the GPU back end on a machine that has no LLVM. See docs/gpu.md.

`pack` compiles programs into ARCHIVE, with the results that they should give.
`run` needs that archive, the files in benchmarks/, NumPy and, for the timing, JAX.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from device_checks import BEHAVIOURS, KINDS
from workloads import FOLDER

SANITIZED = r"-(conv_2d|fourier|gather|kalman|layer_norm|mlp|reduce_sum|scatter|systems|top_k)$"
MAX_CHECK_SECONDS = 90


def pack(options: argparse.Namespace) -> bool:
    from device_programs import build, list_programs

    flags = [f"--chip={options.chip}", *(["--emulate"] if options.emulate else [])]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        folder = Path(scratch)
        programs = list_programs(options.filter, options.table)
        list(pool.map(lambda program: build(program, folder, options.bin, flags), programs))
        options.archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(options.archive, "w:xz", preset=1) as archive:
            # The libraries come together, since they all hold the runtime.
            for path in sorted(folder.iterdir(), key=lambda each: (each.suffix, each.name)):
                archive.add(path, path.name)
    size = options.archive.stat().st_size / 2**20
    print(f"{options.archive} has {size:.1f} MiB, of at most {options.max_mib}")
    return bool(size <= options.max_mib)


@dataclass(frozen=True)
class Step:
    """A function of device_checks.py, on one library."""

    check: str
    library: Path
    tool: str = ""

    def __str__(self) -> str:
        return f"{self.tool or self.check} {self.library.stem}"


def list_stages(folder: Path, options: argparse.Namespace) -> list[tuple[int, list[Step]]]:
    """Returns the steps, the most telling first, and how many may share the device."""
    libraries = [
        path
        for kind in KINDS
        for path in sorted(folder.glob(f"{kind}-*.so"))
        if re.search(options.filter, path.stem)
    ]

    def compare(*kinds: str) -> list[Step]:
        return [Step("values", path) for path in libraries if path.stem.startswith(kinds)]

    def behave(needs_all_memory: bool) -> list[Step]:
        return [
            Step(check, path)
            for check, names in BEHAVIOURS.items()
            for path in libraries
            if path.stem in names and (check in ("huge", "out_of_memory")) == needs_all_memory
        ]

    stages = [
        (options.jobs, compare("workload", "probe") + behave(False) + compare("program")),
        (options.jobs, compare("stablehlo", "primitive")),
        (1, behave(True)),
    ]
    if options.check_only:
        return stages
    sample = [path for path in libraries if re.search(SANITIZED, path.stem)]
    timed = [path for path in libraries if path.stem.startswith("workload")]
    tools = [Step("values", path, tool) for tool in ("memcheck", "racecheck") for path in sample]
    return [*stages, (options.jobs, tools), (1, [Step("speed", path) for path in timed])]


def take(step: Step, options: argparse.Namespace, deadline: float) -> tuple[str, str]:
    """Returns the outcome and the output. A fault ruins its process, so each step has its own."""
    seconds = min(MAX_CHECK_SECONDS, deadline - time.monotonic())
    if seconds < 1:
        return "skipped", "out of time"
    command = [
        sys.executable,
        "-B",
        str(FOLDER / "device_checks.py"),
        step.check,
        str(step.library),
    ]
    command += [f"--scale={options.scale}", f"--elements={options.elements}"]
    if step.tool:
        if not shutil.which("compute-sanitizer"):
            return "skipped", "compute-sanitizer is not installed"
        command = ["compute-sanitizer", f"--tool={step.tool}", "--error-exitcode=1", *command]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, process_group=0
    ) as process:
        try:
            output = process.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            return "failed" if seconds == MAX_CHECK_SECONDS else "skipped", "no answer in time"
    status = f"status {process.returncode}\n" if process.returncode else ""
    return "failed" if status else "passed", status + output[-2000:].strip()


def run(options: argparse.Namespace) -> bool:
    deadline = time.monotonic() + 60 * options.minutes
    # NVIDIA's wheels put the libraries where the loader does not look.
    wheels = Path(sysconfig.get_path("purelib")).glob("nvidia/*/lib")
    paths = [os.environ.get("LD_LIBRARY_PATH"), *map(str, wheels)]
    os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, paths))
    outcomes: list[str] = []
    with tempfile.TemporaryDirectory() as scratch, options.results.open("w") as results:

        def record(step: Step) -> None:
            outcome, output = take(step, options, deadline)
            outcomes.append(outcome)
            line = f"{outcome} {step}{': ' * bool(output)}{output}\n"
            results.write(line)
            results.flush()
            if outcome == "failed" or (outcome == "passed" and output and not step.tool):
                print(line, end="", flush=True)

        subprocess.run(["tar", "-xf", options.archive, "-C", scratch], check=True)
        for jobs, steps in list_stages(Path(scratch), options):
            with ThreadPoolExecutor(jobs) as pool:
                list(pool.map(record, steps))
        counts = Counter(outcomes)
        summary = ", ".join(f"{counts[each]} {each}" for each in ("passed", "failed", "skipped"))
        print(summary, file=results)
    print(summary)
    return counts["passed"] > 0 and not counts["failed"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    packing, running = commands.add_parser("pack"), commands.add_parser("run")
    for command, action in [(packing, pack), (running, run)]:
        command.set_defaults(action=action)
        command.add_argument("archive", type=Path)
        command.add_argument("--filter", default="", help="a regular expression for KIND-NAME")
        command.add_argument("--jobs", type=int, default=min(len(os.sched_getaffinity(0)), 12))
    packing.add_argument("--table", type=Path, help="a Python file with PROGRAMS in JAX")
    packing.add_argument("--bin", type=Path, default=Path("build/bin"))
    packing.add_argument("--chip", default="sm_90")
    packing.add_argument("--emulate", action="store_true", help="for the driver of test/emulator")
    packing.add_argument("--max-mib", type=float, default=56, help="fail if the archive is larger")
    running.add_argument("--results", type=Path, default=Path("device-results.txt"))
    running.add_argument("--minutes", type=float, default=9, help="skip what is left by then")
    running.add_argument("--check-only", action="store_true", help="no sanitizer and no timing")
    running.add_argument("--scale", type=int, default=16, help="multiplies the timed batch sizes")
    running.add_argument("--elements", type=int, default=2**31, help="what a huge batch exceeds")
    options = parser.parse_args()
    return 0 if options.action(options) else 1


if __name__ == "__main__":
    sys.exit(main())
