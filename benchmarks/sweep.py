"""Looks for cliffs: each body in sweep/ at many sizes and batches, under every schedule.

A body takes a `!row` of floats between 0 and 1, and perhaps shared `!weights`.
"""

import argparse
import ctypes
import itertools
import math
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Result = TypeVar("Result")
Arrays = dict[str, NDArray[Any]]

BODIES = Path(__file__).with_name("sweep")
SIZES = sorted({2**power + step for power in range(1, 17) for step in (-1, 0, 1)} - {1, 65537})
BATCHES = [10**power for power in range(6)]
MAX_ELEMENTS = 1 << 22
FORCED = ["lanes", "examples", "chunks", "whole"]
COLUMNS = 16
# A processor learns the branches of a small batch that it sees again and again. So the calls go
# through this many examples, unless those would leave the cache, and are timed in runs.
FRESH_EXAMPLES, FRESH_ELEMENTS = 1 << 15, 1 << 19
RUN_SECONDS = 1e-4

# How much slower than another way the default may be, and a unit of work than at the next size.
MAX_OVER_LOOPS, MAX_OVER_FORCED, MAX_OVER_NEIGHBOUR = 1.2, 1.5, 2.0
# How much the memory beyond arguments and results may grow with four times the batch.
MAX_GROWTH_BYTES = 4 << 20
# Among thousands of points, noise puts some past a limit. Those are timed again, in every way,
# after pauses of these seconds. A busy spell of the machine's neighbours can last a few.
PAUSES = [0, 1, 4]


@dataclass(frozen=True)
class Library:
    path: Path
    schedule: str


def compile_body(
    tools: Path, body: str, size: int | None, way: str, folder: Path
) -> Library | None:
    """`way` is "default", "loops" or a strategy. Returns None if the body cannot take that."""
    extent = size or "?"
    source = folder / f"{body}-{size}-{way}.mlir"
    source.write_text(
        f"!row = tensor<{extent}xf32>\n!weights = tensor<{extent}x{COLUMNS}xf32>\n"
        + (text := (BODIES / f"{body}.mlir").read_text())
    )
    flags = {"default": [], "loops": ["--loops"]}.get(way, [f"--prefer={way}"])
    flags += ["--in-axes=0,none" if "!weights" in text else "--in-axes=0"]
    flags += ["--out-axes=none"] * ("batch_reduce" in text)
    library = source.with_suffix(".so")
    remarks = subprocess.run(
        [tools / "vmap-compile", source, *flags, "--explain", "-o", library],
        capture_output=True, text=True, check=True,
    ).stderr  # fmt: skip
    chosen = re.search(r"#vmap.schedule<(\w+)", remarks)
    schedule = chosen[1] if chosen else way
    return Library(library, schedule) if way not in FORCED or schedule == way else None


def make_arrays(size: int, batch: int) -> Arrays:
    """They are named as in the header. The first holds several batches."""
    generator = np.random.default_rng(0)
    count = max(1, min(FRESH_EXAMPLES, FRESH_ELEMENTS // size) // batch)
    return {
        "arg0": generator.random((count, batch, size), np.float32) * 0.98 + 0.01,
        "arg1": generator.random((size, COLUMNS), np.float32),
        "result0": np.ones(batch * max(size, COLUMNS), np.float32),
        "result0_shape": np.zeros(2, np.int64),
    }


def bind(library: Library, arrays: Arrays) -> Callable[[], None]:
    header = library.path.with_suffix(".h").read_text()
    names = re.findall(
        r"(\w+)(?:\[\d*\])?\s*[,)]", header.partition("int vmap_f(")[2].partition(";")[0]
    )
    batches = arrays["arg0"]
    _, batch, size = batches.shape
    numbers: dict[str, int] = {"batch_size": batch, "result0_capacity": arrays["result0"].size}
    arguments = [
        arrays[name].ctypes.data_as(ctypes.c_void_p)
        if name in arrays
        else ctypes.c_int64(numbers.get(name, int(size)))
        for name in names
    ]
    examples = arguments[names.index("arg0")]
    first = batches.ctypes.data
    addresses = itertools.cycle(range(first, first + batches.nbytes, batches.strides[0]))
    function = ctypes.CDLL(str(library.path)).vmap_f

    def call() -> None:
        examples.value = next(addresses)
        if status := function(*arguments):
            raise RuntimeError(f"{library.path.name} failed with status {status}")

    return call


def time_call(call: Callable[[], None]) -> float:
    """Returns the seconds of one call, in the fastest of a few milliseconds' runs."""
    times: list[float] = []
    end = time.perf_counter() + 2e-3
    while len(times) < 2 or time.perf_counter() < end:
        count = max(1, int(RUN_SECONDS / times[-1])) if times else 1
        start = time.perf_counter()
        for _ in range(count):
            call()
        times.append((time.perf_counter() - start) / count)
    return min(times[1:])


def time_ways(
    ways: dict[str, Library], size: int, batches: list[int]
) -> dict[int, dict[str, float]]:
    times = {batch: dict.fromkeys(ways, math.inf) for batch in batches}
    # Where its pages lie decides how much of a large batch stays in the cache, so all ways share.
    arrays = {batch: make_arrays(size, batch) for batch in batches}
    calls = {(way, batch): bind(ways[way], arrays[batch]) for way in ways for batch in batches}
    for way in [*ways] * 3:
        for batch in batches:
            times[batch][way] = min(times[batch][way], time_call(calls[way, batch]))
        time.sleep(3e-3)  # Until this library's threads stop spinning.
    return times


def measure_memory(library: Library, size: int, batch: int) -> int:
    call = bind(library, make_arrays(size, batch))
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak so far.
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    call()
    return 1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)


def in_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """A library stays loaded, with its threads and its memory."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(function, *arguments).result()


@dataclass
class Timing:
    ways: dict[str, Library]
    size: int
    # For each batch, the least seconds that each way has taken.
    times: dict[int, dict[str, float]] = field(default_factory=dict)

    def measure(self, batches: list[int]) -> None:
        for batch, new in in_new_process(time_ways, self.ways, self.size, batches).items():
            old = self.times.get(batch, new)
            self.times[batch] = {way: min(old[way], new[way]) for way in new}


def compile_ways(tools: Path, body: str, size: int | None, folder: Path) -> dict[str, Library]:
    with ThreadPoolExecutor() as pool:
        default = compile_body(tools, body, size, "default", folder)
        assert default
        others = [way for way in ["loops", *FORCED] if way != default.schedule]
        built = pool.map(lambda way: compile_body(tools, body, size, way, folder), others)
        return {"default": default} | {
            way: each for way, each in zip(others, built, strict=True) if each
        }


def count_work(body: str, size: int) -> float:
    """An example also has to be written, even if it is tiny."""
    if body == "sort":
        return size * math.log2(size)
    return size + (COLUMNS if body == "histogram" else 1)


def compare_ways(times: dict[str, float]) -> Iterator[str]:
    ours = times["default"]
    if ours > MAX_OVER_LOOPS * times["loops"]:
        yield f"{ours / times['loops']:.1f} times --loops"
    best = min(times.keys() - {"loops"}, key=times.__getitem__)
    if ours > MAX_OVER_FORCED * times[best]:
        yield f"{ours / times[best]:.1f} times {best}"


def compare_sizes(body: str, size: int, ours: float, smaller: int, before: float) -> Iterator[str]:
    growth = ours / before * count_work(body, smaller) / count_work(body, size)
    if growth > MAX_OVER_NEIGHBOUR:
        yield f"{growth:.1f} times a unit at size {smaller}"
    # A call has a cost of its own, so the smaller example may well take as long as the larger.
    if before > MAX_OVER_NEIGHBOUR * ours:
        yield f"{before / ours:.1f} times as fast as size {smaller}"


def compare_memory(library: Library, size: int) -> list[str]:
    batch = MAX_ELEMENTS // size
    few, many = (in_new_process(measure_memory, library, size, n) for n in (batch, 4 * batch))
    return [f"{(many - few) >> 20} MiB more"] if many - few > MAX_GROWTH_BYTES else []


def find_faults(body: str, now: Timing, before: Timing | None, batch: int) -> list[str]:
    faults = list(compare_ways(now.times[batch]))
    if before and now.size <= 2 * before.size:
        ours, earlier = (each.times[batch]["default"] for each in (now, before))
        faults += compare_sizes(body, now.size, ours, before.size, earlier)
    return faults


@dataclass(frozen=True)
class Grid:
    body: str
    extents: str
    sizes: list[int]
    batches: list[int]


@dataclass(frozen=True)
class Point:
    # The least that has to be run to measure it.
    grid: Grid
    name: str
    faults: list[str]


def sweep(tools: Path, grid: Grid, folder: Path) -> Iterator[Point]:
    body, is_static = grid.body, grid.extents == "static"
    before = None
    for size in grid.sizes:
        if is_static or not before:
            ways = compile_ways(tools, body, size if is_static else None, folder)
        now = Timing(ways, size)
        suspects = batches = [batch for batch in grid.batches if batch * size <= MAX_ELEMENTS]
        now.measure(batches)
        for pause in PAUSES:
            if suspects := [batch for batch in suspects if find_faults(body, now, before, batch)]:
                time.sleep(pause)
                for each in filter(None, (before, now)):
                    each.measure(suspects)
        for batch in batches:
            micros = 1e6 * now.times[batch]["default"]
            yield Point(
                replace(grid, sizes=[before.size, size] if before else [size], batches=[batch]),
                f"{size}, batch {batch}, {ways['default'].schedule}, {micros:.1f} us",
                find_faults(body, now, before, batch),
            )
        before = now
    yield Point(
        replace(grid, sizes=[size], batches=[]),
        f"{size}, four times the batch",
        compare_memory(ways["default"], size),
    )


def measure(tools: Path, grid: Grid) -> list[Point]:
    with tempfile.TemporaryDirectory() as folder:
        return list(sweep(tools, grid, Path(folder)))


def report(points: list[Point]) -> list[Point]:
    """Prints and returns those that are past a limit."""
    faulty = [point for point in points if point.faults]
    for point in faulty:
        grid = point.grid
        print(f"{grid.body}, {grid.extents} {point.name}: {', '.join(point.faults)}", flush=True)
    return faulty


def parse_numbers(text: str) -> list[int]:
    return sorted(int(number) for number in text.split(","))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bodies", nargs="*", default=sorted(path.stem for path in BODIES.iterdir()))
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--sizes", type=parse_numbers, default=SIZES)
    parser.add_argument("--batches", type=parse_numbers, default=BATCHES)
    parser.add_argument("--extents", choices=["static", "dynamic"], help="only these")
    options = parser.parse_args()
    count, suspects = 0, []
    for body in options.bodies:
        for extents in [options.extents] if options.extents else ["static", "dynamic"]:
            points = measure(options.bin, Grid(body, extents, options.sizes, options.batches))
            count += len(points)
            suspects += report(points)
    print(f"{len(suspects)} of {count} points are past a limit")
    if not suspects:
        return 0

    # One way may have had its least time in a quiet spell that the others missed.
    cliffs = report(
        [
            point
            for suspect in suspects
            for point in measure(options.bin, suspect.grid)
            if point.grid == suspect.grid
        ]
    )
    print(f"{len(cliffs)} of those are past a limit again when timed afresh")
    return 1 if cliffs else 0


if __name__ == "__main__":
    sys.exit(main())
