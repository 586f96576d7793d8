"""Runs ours and each installed peer by turns, and prints the ratios and the machine.

Usage: compare.py BUILD_FOLDER [WORD]. With a word, only the rows that have it in their titles run.
"""
import importlib.util
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import time

from pathlib import Path
from typing import NamedTuple, Optional

from command_runs import run_command

# A row takes turns until it has had this many rounds and this many seconds.
ROUNDS = 5
SECONDS = 10

TIMEOUT = 120
Result = dict[str, float]


class Row(NamedTuple):
    title: str
    ours: str
    other: str
    other_name: str


ORBITS = {
    "leapfrog": "Leapfrog, a step of the Sun and 8 planets",
    "wisdom_holman": "Wisdom-Holman at 4 days, 1,000 years",
    "adaptive": "Adaptive, 1,000 years",
    "direct_sum": "Direct sum, a step of 4,096 bodies",
    "particles": "A step of 9 bodies and 100,000 particles",
}
ROWS = [
    Row("Fractal noise, 8 octaves, a point", "noise/fractal", "fastnoise/fractal", "FastNoise2"),
    Row("Fractal noise, 8 octaves, a point", "noise/fractal", "libnoise_perlin", "libnoise"),
    Row("Ridged noise, 8 octaves, a point", "noise/ridged", "fastnoise/ridged", "FastNoise2"),
    Row("Cellular noise, a point", "noise/cellular", "fastnoise/cellular", "FastNoise2"),
    Row("Mesh of 6x256², a vertex", "mesh", "tutorial_mesh", "scalar simplex"),
    *(Row(title, f"{name}/alone", f"rebound:{name}", "REBOUND") for name, title in ORBITS.items()),
    *(Row(title, f"{name}/alone", f"{name}/colliding", "with collisions")
      for name, title in ORBITS.items()),
    *(Row(f"{title}, 2 threads", f"{name}/threads:2", name, "1 thread") for name, title in (
        ("mesh", "Mesh, a vertex"), ("bake", "Baking, a texel"),
        ("direct_sum/alone", "Direct sum"), ("particles/alone", "Particles"),
        ("leapfrog/alone", "Leapfrog"), ("tree/100000", "Tree, 100,000 bodies"))),
    *(Row(f"Tree, a step of {count:,} bodies", f"tree/{count}", f"rebound:tree_{count}", "REBOUND")
      for count in (30_000, 100_000)),
    Row("Tree, a step of 100,000 bodies", "tree/100000", "tree/1000000", "a million"),
    Row("Tree, a million bodies by the command line", "command:million", "tree/1000000",
        "a step alone"),
    *(Row(f"Ensemble, a step of the Sun and 8 planets{title}", f"ensemble/{name}",
          "rebound:whfast_step", "REBOUND")
      for name, title in (("alone", ""), ("colliding", ", with collisions"))),
    *(Row(f"{ORBITS[name]}, by the command line", f"command:{name}", f"rebound:{name}", "REBOUND")
      for name in ("leapfrog", "direct_sum")),
]


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True,
                          text=True, timeout=TIMEOUT).stdout


def run(build: Path, name: str) -> Optional[Result]:
    """Nothing if it is not installed."""
    if name.startswith("rebound:"):
        if importlib.util.find_spec("rebound") is None:
            return None
        return dict(json.loads(output_of(
            sys.executable, Path(__file__).with_name("rebound_peer.py"), name.split(":")[1])))
    if name.startswith("command:"):
        return run_command(build, name.split(":")[1])
    pattern = f"^{name}/" + ("" if "threads" in name else "threads:1")
    text = output_of(build / "nebula_bench", f"--benchmark_filter={pattern}",
                     "--benchmark_format=json", "--benchmark_min_time=0.05")
    return dict(json.loads(text)["benchmarks"][0]) if text else None


def speed(result: Result) -> float:
    return result["items_per_second"]


def shown(result: Result) -> str:
    seconds = 1 / speed(result)
    unit, size = next(((unit, size) for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6))
                       if seconds >= size), ("ns", 1e-9))
    notes = {"energy_error": ", energy error {:.1e}", "force_error": ", force error {:.1e}",
             "megabytes": ", {:.0f} MB"}
    return f"{seconds / size:.3g} {unit}" + "".join(
        note.format(result[key]) for key, note in notes.items() if key in result)


def compare(build: Path, row: Row) -> str:
    """Other load comes and goes, so each round gives a ratio of its own, and the median counts."""
    ours: list[Result] = []
    others: list[Result] = []
    start = time.monotonic()
    while len(ours) < ROUNDS or time.monotonic() < start + SECONDS:
        try:
            other, own = run(build, row.other), run(build, row.ours)
        except subprocess.TimeoutExpired:
            return f"| {row.title} | | {row.other_name}: a run took over {TIMEOUT} s | | |"
        if other is None or own is None:
            return f"| {row.title} | | {row.other_name}: missing | | |"
        ours.append(own)
        others.append(other)
    low, ratio, high = statistics.quantiles(
        (speed(own) / speed(other) for own, other in zip(ours, others)), method="inclusive")
    own, other = (sorted(runs, key=speed)[len(runs) // 2] for runs in (ours, others))
    return (f"| {row.title} | {shown(own)} | {row.other_name}: {shown(other)} | {ratio:.2f} "
            f"| {low:.2f} to {high:.2f} |")


def machine() -> str:
    details = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return f"{name[1] if name else platform.machine()}, {os.cpu_count()} cores, {platform.system()}"


def main(build: str, word: str = "") -> None:
    print(f"{machine()}\n\n| Work | Ours | Beside | Ratio | Middle half |\n|---|---|---|---|---|")
    for row in ROWS:
        if word.lower() in f"{row.title} {row.other_name}".lower():
            print(compare(Path(build), row), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
