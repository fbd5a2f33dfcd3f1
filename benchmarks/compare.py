"""Times vmap-run beside JAX and PyTorch on the CPU. docs/performance.md has the method."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache, partial
from pathlib import Path

import numpy as np

from exported import EXPORTED
from peak import measure_peak
from report import Measurement, Row, draw_chart, format_tables
from workloads import FOLDER, WORKLOADS, Array, Workload

Timer = Callable[[], dict[str, float]]

# With these, glibc keeps freed memory as our runtime does, so results cost no page faults.
KEEP_MEMORY = {
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(1 << 32),
    "MALLOC_ARENA_MAX": "1",
}
JAX_PEERS = ["jax", "jax as it comes"]
BEYOND_TORCH = {"kepler", "mandelbrot", *EXPORTED}
RESNET = Workload("resnet18", "model", 16, lambda s, n: [], multiplies=1_814_073_344)
EVERYTHING: dict[str, Workload] = {**EXPORTED, **WORKLOADS, RESNET.name: RESNET}


class Peer:
    """A process of peer.py."""

    def __init__(self, name: str) -> None:
        self.name = name
        memory = {} if name == "jax as it comes" else KEEP_MEMORY
        self.process = subprocess.Popen(
            [sys.executable, FOLDER / "peer.py", name.split()[0]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | memory | {"JAX_PLATFORMS": "cpu"},
        )

    def ask(self, **request: object) -> dict[str, float]:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not self.process.stdout or not (answer := self.process.stdout.readline()):
            raise RuntimeError(f"{self.name} failed on {request}")
        return dict(json.loads(answer))

    def close(self) -> None:
        self.process.communicate()


def time_ours(command: list[str]) -> dict[str, float]:
    """A process of its own measures the peak, which would otherwise start from that of this one."""
    output = subprocess.run(
        ["time", "--format=%M", *command, "--benchmark"], capture_output=True, text=True, check=True
    )
    times: dict[str, float] = json.loads(output.stdout)
    return times | {"peak_mb": int(output.stderr.split()[-1]) / 1024}


def time_arithmetic(multiplies: int, seconds: float) -> dict[str, float]:
    return {"median_ms": 1e3 * multiplies / measure_peak(seconds), "peak_mb": 0, "compile_ms": 0}


def load_results(path: Path) -> list[Array]:
    return list(np.load(path).values())


def prepare_ours(workload: Workload, batch: int, tool: str, folder: Path) -> list[str]:
    if workload is RESNET:
        source = FOLDER.parent / "examples/resnet18/resnet18.mlir"
        flags = ["--in-axes=0,none...", "--fp-contract", f"--dynamic-extent={batch}"]
        return [tool, str(source), *flags]
    command = [tool, *workload.prepare(folder)]
    for position, array in enumerate(workload.make_inputs(batch)):
        np.save(folder / f"in{position}.npy", array)
        command.append(f"--input={folder}/in{position}.npy")
    return command


def check_results(workload: Workload, command: list[str], folder: Path, peers: list[Peer]) -> float:
    """Returns about how many milliseconds our call takes."""
    expected = load_results(folder / "jax.npz")
    paths = [folder / f"out{position}.npy" for position in range(len(expected))]
    times = time_ours([*command, "--repetitions=3", *(f"--output={path}" for path in paths)])
    workload.compare([np.load(path) for path in paths], expected)
    for peer in peers:
        workload.compare(load_results(folder / f"{peer.name}.npz"), expected)
    return times["median_ms"]


def measure(
    workload: Workload, peers: list[Peer], options: argparse.Namespace, folder: Path
) -> Row:
    batch, seconds = options.scale * workload.batch, 0.2 if options.quick else 1
    command = prepare_ours(workload, batch, options.tool, folder)
    for peer in peers:
        peer.ask(name=workload.name, batch=batch, results=f"{folder}/{peer.name}.npz")

    timers: dict[str, Timer] = {"ours": partial(time_ours, command)}
    if workload is not RESNET:
        call_ms = check_results(workload, command, folder, peers)
        repetitions = max(3, math.ceil(1e3 * seconds / call_ms))
        timers["ours"] = partial(time_ours, [*command, f"--repetitions={repetitions}"])
    if workload.multiplies:
        timers["arithmetic"] = partial(time_arithmetic, batch * workload.multiplies, seconds)
    if not options.quick and workload.name not in EXPORTED:
        timers["static"] = partial(time_ours, [*command, f"--axis-size={batch}"])
        # Once, since it can take a thousand times as long.
        timers["loop"] = cache(partial(time_ours, [*command, "--loops", "--repetitions=3"]))
        if workload is not RESNET:
            (folder / "tenfold").mkdir()
            tenfold = prepare_ours(workload, 10 * batch, options.tool, folder / "tenfold")
            timers["tenfold"] = partial(time_ours, tenfold)
    timers |= {peer.name: partial(peer.ask, seconds=seconds) for peer in peers}
    rounds = [{key: timer() for key, timer in timers.items()} for _ in range(options.rounds)]

    def summarize(key: str) -> Measurement:
        times = [each[key]["median_ms"] for each in rounds]
        median = statistics.median(times)
        last = rounds[-1][key]
        return Measurement(
            median, (max(times) - min(times)) / median, last["peak_mb"], last["compile_ms"]
        )

    times = {key: summarize(key) for key in timers}
    return Row(workload.name, workload.kind, workload.name in EXPORTED, times)


def list_peers(workload: Workload, quick: bool) -> list[str]:
    torch = [] if quick or workload.name in BEYOND_TORCH else ["eager", "compiled"]
    return torch if workload is RESNET else JAX_PEERS + torch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="of workloads (default: all)")
    parser.add_argument("--tool", default="build/bin/vmap-run")
    parser.add_argument("--scale", type=int, default=1, help="multiplies each batch size")
    parser.add_argument("--rounds", type=int, help="default: 5, or 3 if quick")
    parser.add_argument(
        "--quick", action="store_true", help="only the times of ours and JAX, in short rounds"
    )
    parser.add_argument("--chart", type=Path, help="the SVG file to write")
    options = parser.parse_args()
    options.rounds = options.rounds or (3 if options.quick else 5)
    if unknown := set(options.names) - set(EVERYTHING):
        parser.error(f"{', '.join(sorted(unknown))}: the workloads are {', '.join(EVERYTHING)}")

    rows = []
    with ExitStack() as stack:
        running: dict[str, Peer] = {}
        for name in options.names or EVERYTHING:
            names = list_peers(EVERYTHING[name], options.quick)
            if not names:
                continue
            # A peak of memory needs a process of its own.
            if not options.quick:
                stack.close()
                running.clear()
            for peer in names:
                running[peer] = running.get(peer) or stack.enter_context(closing(Peer(peer)))
            with tempfile.TemporaryDirectory() as folder:
                peers = [running[peer] for peer in names]
                rows.append(measure(EVERYTHING[name], peers, options, Path(folder)))
            medians = {key: round(each.median_ms, 2) for key, each in rows[-1].times.items()}
            print(name, medians, file=sys.stderr)
    print(format_tables(rows, with_costs=not options.quick))
    if options.chart:
        options.chart.write_text(draw_chart(rows))


if __name__ == "__main__":
    main()
