"""Times vmap-run beside JAX and PyTorch on the CPU. docs/performance.md has the method."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

import numpy as np

from report import Measurement, Row, draw_chart, format_tables
from workloads import FOLDER, WORKLOADS, Array

Timer = Callable[[], dict[str, float]]

# With these, glibc keeps freed memory as our runtime does, so results cost no page faults.
KEEP_MEMORY = {
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(1 << 32),
    "MALLOC_ARENA_MAX": "1",
}
BEYOND_TORCH = {"kepler", "mandelbrot"}
RESNET = FOLDER.parent / "examples/resnet18/resnet18.mlir"


def time_ours(command: list[str]) -> dict[str, float]:
    """A process of its own measures the peak, which would otherwise start from that of this one."""
    output = subprocess.run(
        ["time", "--format=%M", *command, "--benchmark"], capture_output=True, text=True, check=True
    )
    times: dict[str, float] = json.loads(output.stdout)
    return times | {"peak_mb": int(output.stderr.split()[-1]) / 1024}


@contextmanager
def start_peer(arguments: list[str], environment: dict[str, str]) -> Iterator[Timer]:
    with subprocess.Popen(
        [sys.executable, FOLDER / "peer.py", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | environment | {"JAX_PLATFORMS": "cpu"},
    ) as process:
        requests, answers = process.stdin, process.stdout
        if not requests or not answers or not answers.readline():
            raise RuntimeError(f"peer.py {' '.join(arguments)} did not start")

        def time_peer() -> dict[str, float]:
            print(file=requests, flush=True)
            return dict(json.loads(answers.readline()))

        yield time_peer


def load_results(path: Path) -> list[Array]:
    return list(np.load(path).values())


def prepare_ours(name: str, batch: int, tool: str, folder: Path) -> list[str]:
    # XLA and torch.compile fuse multiplies and adds too.
    command = [tool, "--fp-contract"]
    if name == "resnet18":
        return [*command, str(RESNET), "--in-axes=0,none...", f"--dynamic-extent={batch}"]
    command += [str(WORKLOADS[name].path), WORKLOADS[name].axes_flag]
    for position, array in enumerate(WORKLOADS[name].make_inputs(batch)):
        np.save(folder / f"in{position}.npy", array)
        command.append(f"--input={folder}/in{position}.npy")
    return command


def check_results(name: str, command: list[str], folder: Path, peers: list[str]) -> None:
    expected = load_results(folder / "jax.npz")
    paths = [folder / f"out{position}.npy" for position in range(len(expected))]
    subprocess.run(command + [f"--output={path}" for path in paths], check=True)
    WORKLOADS[name].compare([np.load(path) for path in paths], expected)
    for peer in peers:
        WORKLOADS[name].compare(load_results(folder / f"{peer}.npz"), expected)


def measure(name: str, options: argparse.Namespace, folder: Path) -> Row:
    batch = options.scale * (16 if name == "resnet18" else WORKLOADS[name].batch)
    command = prepare_ours(name, batch, options.tool, folder)
    timers: dict[str, Timer] = {
        "ours": partial(time_ours, command),
        "static": partial(time_ours, [*command, f"--axis-size={batch}"]),
    }
    peers = [] if name == "resnet18" else ["jax"]
    if not options.quick:
        # Once, since it can take a thousand times as long.
        timers["loop"] = cache(partial(time_ours, [*command, "--loops", "--repetitions=3"]))
        if name != "resnet18":
            (folder / "tenfold").mkdir()
            tenfold = prepare_ours(name, 10 * batch, options.tool, folder / "tenfold")
            timers["tenfold"] = partial(time_ours, tenfold)
        peers += [] if name in BEYOND_TORCH else ["eager", "compiled"]

    with ExitStack() as stack:
        for peer in peers:
            arguments = [peer, name, str(batch), f"{folder}/{peer}.npz"]
            timers[peer] = stack.enter_context(start_peer(arguments, KEEP_MEMORY))
            if peer == "jax":
                timers["jax as it comes"] = stack.enter_context(start_peer(arguments, {}))
        if name != "resnet18":
            check_results(name, command, folder, peers)
        rounds = [{key: timer() for key, timer in timers.items()} for _ in range(options.rounds)]

    def summarize(key: str) -> Measurement:
        times = [each[key]["median_ms"] for each in rounds]
        median = statistics.median(times)
        last = rounds[-1][key]
        return Measurement(
            median, (max(times) - min(times)) / median, last["peak_mb"], last["compile_ms"]
        )

    kind = WORKLOADS[name].kind if name in WORKLOADS else "model"
    return Row(name, kind, {key: summarize(key) for key in timers})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*WORKLOADS, "resnet18"])
    parser.add_argument("--tool", default="build/bin/vmap-run")
    parser.add_argument("--scale", type=int, default=1, help="multiplies each batch size")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--quick", action="store_true", help="leave out PyTorch, the loop and the tenfold batch"
    )
    parser.add_argument("--chart", type=Path, help="the SVG file to write")
    options = parser.parse_args()

    rows = []
    for name in options.names:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(name, options, Path(folder)))
        print(
            name,
            {key: round(each.median_ms, 2) for key, each in rows[-1].times.items()},
            file=sys.stderr,
        )
    print(format_tables(rows))
    if options.chart:
        options.chart.write_text(draw_chart(rows))


if __name__ == "__main__":
    main()
