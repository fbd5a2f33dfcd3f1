"""Measurements as Markdown tables and a bar chart."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    median_ms: float
    spread: float
    peak_mb: float
    compile_ms: float


@dataclass(frozen=True)
class Row:
    name: str
    kind: str
    times: dict[str, Measurement]

    def find_best(self, *keys: str) -> Measurement | None:
        present = [self.times[key] for key in keys if key in self.times]
        return min(present, key=lambda each: each.median_ms, default=None)

    @property
    def jax(self) -> Measurement | None:
        return self.find_best("jax", "jax as it comes")

    @property
    def torch(self) -> Measurement | None:
        return self.find_best("eager", "compiled")

    def get_speedup(self, peer: Measurement | None) -> float | None:
        return peer.median_ms / self.times["ours"].median_ms if peer else None


def format_number(value: float | None) -> str:
    return "-" if value is None else f"{value:.0f}" if value >= 100 else f"{value:#.3g}"


def format_time(each: Measurement | None) -> str:
    if not each:
        return "-"
    return format_number(each.median_ms) + (f" ±{each.spread / 2:.0%}" if each.spread else "")


def format_table(header: list[str], lines: Iterable[list[str]]) -> str:
    cells = [header, ["---"] * len(header), *lines]
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def format_tables(rows: list[Row]) -> str:
    def describe_times(row: Row) -> list[str]:
        ours = [row.times.get(key) for key in ("ours", "static", "tenfold", "loop")]
        peers = [row.times.get("jax as it comes"), row.jax, row.torch]
        ratios = [format_number(row.get_speedup(peer)) for peer in (row.jax, row.torch)]
        return [row.name, *map(format_time, ours + peers), *ratios]

    def describe_costs(row: Row) -> list[str]:
        everyone = [row.times["ours"], row.jax, row.torch]
        peaks = [f"{each.peak_mb:.0f}" if each else "-" for each in everyone]
        delays = [f"{each.compile_ms / 1e3:.2f}" if each else "-" for each in everyone]
        return [row.name, *peaks, *delays]

    def describe_kind(kind: str) -> list[str]:
        ratios = [row.get_speedup(row.jax) for row in rows if kind in (row.kind, "all")]
        known = [ratio for ratio in ratios if ratio]
        figures = [statistics.geometric_mean(known), min(known)] if known else [None, None]
        return [kind, *map(format_number, figures)]

    times = [
        "ms",
        "ours",
        "static batch",
        "tenfold batch",
        "our loop",
        "JAX as it comes",
        "JAX",
        "PyTorch",
        "JAX / ours",
        "PyTorch / ours",
    ]
    costs = [f"{who}, {unit}" for unit in ("MB", "s") for who in ("ours", "JAX", "PyTorch")]
    kinds = ["lanes", "stream", "dense", "all"]
    return "\n".join(
        [
            format_table(times, map(describe_times, rows)),
            format_table(["JAX / ours", "geometric mean", "least"], map(describe_kind, kinds)),
            format_table(["peak memory, compile time", *costs], map(describe_costs, rows)),
        ]
    )


def draw_chart(rows: list[Row]) -> str:
    """Draws JAX's time over ours, on a logarithmic axis that starts the bars at 1."""
    colours = {"lanes": "#4269d0", "stream": "#3ca951", "dense": "#e08a1e"}
    bars = [(row, ratio) for row in rows if (ratio := row.get_speedup(row.jax))]
    height = 24 * len(bars) + 60

    def place(ratio: float) -> float:
        return round(200 + 190 * math.log10(ratio), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {height}" width="640" '
        'font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="320" y="18" text-anchor="middle">Times as fast as jax.jit(jax.vmap(f))</text>',
    ]
    for tick in (1, 3, 10, 30, 100):
        parts.append(f'<path d="M{place(tick)} 28V{height - 26}" stroke="#ccc"/>')
        parts.append(
            f'<text x="{place(tick)}" y="{height - 10}" text-anchor="middle">{tick}</text>'
        )
    for position, (row, ratio) in enumerate(bars):
        y = 44 + 24 * position
        parts.append(f'<text x="10" y="{y + 4}">{row.name} ({row.kind})</text>')
        parts.append(
            f'<path d="M200 {y}H{place(ratio)}" stroke="{colours[row.kind]}" stroke-width="16"/>'
        )
        parts.append(
            f'<text x="{place(max(ratio, 1)) + 6}" y="{y + 4}">{format_number(ratio)}</text>'
        )
    return "\n".join([*parts, "</svg>\n"])
