"""Measurements as Markdown tables and a bar chart."""

import math
import statistics
from collections.abc import Callable, Iterable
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
    is_exported: bool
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


def format_columns(title: str, rows: list[Row], columns: dict[str, Callable[[Row], str]]) -> str:
    """Leaves out the columns that are empty."""
    shown = {key: cell for key, cell in columns.items() if any(cell(row) != "-" for row in rows)}
    lines = ([row.name, *(cell(row) for cell in shown.values())] for row in rows)
    return format_table([title, *shown], lines)


def format_times(title: str, rows: list[Row]) -> str:
    def time_of(key: str) -> Callable[[Row], str]:
        return lambda row: format_time(row.times.get(key))

    def share_of_peak(row: Row) -> str:
        share = row.get_speedup(row.times.get("arithmetic"))
        return f"{share:.0%}" if share else "-"

    columns = {
        "ours": time_of("ours"),
        "static batch": time_of("static"),
        "tenfold batch": time_of("tenfold"),
        "our loop": time_of("loop"),
        "JAX as it comes": time_of("jax as it comes"),
        "JAX": lambda row: format_time(row.jax),
        "PyTorch": lambda row: format_time(row.torch),
        "JAX / ours": lambda row: format_number(row.get_speedup(row.jax)),
        "PyTorch / ours": lambda row: format_number(row.get_speedup(row.torch)),
        "share of peak": share_of_peak,
    }
    return format_columns(f"{title}, ms", rows, columns)


def format_means(title: str, rows: list[Row]) -> str:
    lines = []
    for kind in ("lanes", "stream", "dense", "all"):
        ratios = [row.get_speedup(row.jax) for row in rows if kind in (row.kind, "all")]
        if known := [ratio for ratio in ratios if ratio]:
            figures = statistics.geometric_mean(known), min(known)
            lines.append([kind, *map(format_number, figures)])
    return format_table([f"{title}, JAX / ours", "geometric mean", "least"], lines)


def format_costs(rows: list[Row]) -> str:
    def describe(row: Row) -> list[str]:
        everyone = [row.times["ours"], row.jax, row.torch]
        peaks = [f"{each.peak_mb:.0f}" if each else "-" for each in everyone]
        delays = [f"{each.compile_ms / 1e3:.2f}" if each else "-" for each in everyone]
        return [row.name, *peaks, *delays]

    costs = [f"{who}, {unit}" for unit in ("MB", "s") for who in ("ours", "JAX", "PyTorch")]
    return format_table(["peak memory, compile time", *costs], map(describe, rows))


def split_into_sets(rows: list[Row]) -> dict[str, list[Row]]:
    sets: dict[str, list[Row]] = {}
    for row in rows:
        sets.setdefault("exported" if row.is_exported else "hand-written", []).append(row)
    return sets


def format_tables(rows: list[Row], with_costs: bool) -> str:
    tables = []
    for title, members in split_into_sets(rows).items():
        tables += [format_times(title, members), format_means(title, members)]
    return "\n".join([*tables, format_costs(rows)] if with_costs else tables)


def draw_chart(rows: list[Row]) -> str:
    """Draws JAX's time over ours, on a logarithmic axis that starts the bars at 1."""
    colours = {"lanes": "#4269d0", "stream": "#3ca951", "dense": "#e08a1e"}

    def place(ratio: float) -> float:
        return round(240 + 160 * math.log10(ratio), 1)

    bars, y = [], 44
    for title, members in split_into_sets(rows).items():
        bars.append(f'<text x="10" y="{y + 4}" font-weight="bold">{title.capitalize()}</text>')
        y += 20
        for row in members:
            if not (ratio := row.get_speedup(row.jax)):
                continue
            bars += [
                f'<text x="10" y="{y + 4}">{row.name} ({row.kind})</text>',
                f'<path d="M{place(1)} {y}H{place(ratio)}" stroke="{colours[row.kind]}" '
                'stroke-width="14"/>',
                f'<text x="{place(max(ratio, 1)) + 6}" y="{y + 4}">{format_number(ratio)}</text>',
            ]
            y += 20

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {y + 20}" width="640" '
        'font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="320" y="18" text-anchor="middle">Times as fast as jax.jit(jax.vmap(f))</text>',
    ]
    for tick in (1, 3, 10, 30, 100):
        parts.append(f'<path d="M{place(tick)} 28V{y - 6}" stroke="#ccc"/>')
        parts.append(f'<text x="{place(tick)}" y="{y + 10}" text-anchor="middle">{tick}</text>')
    return "\n".join([*parts, *bars, "</svg>\n"])
