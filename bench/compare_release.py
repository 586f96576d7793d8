"""Runs a default export by ours and by the released program in turns, and compares CPU times.

Usage: compare_release.py BUILD_FOLDER [WORD]. NEBULA_RELEASED names the released `nebula`.
It prints rows of the table of compare.py.
"""
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile

from pathlib import Path

from compare import ROUNDS, TIMEOUT, output_of, shown

TITLE = "Default export of the earth preset, CPU time"
OTHER_NAME = "the release"


def cpu_seconds(*command: object) -> float:
    """Of all its threads, in the program and in the kernel."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def summary(seconds: list[float], model: Path) -> str:
    usual = shown({"items_per_second": 1 / statistics.median(seconds)})
    return f"{usual}, {model.stat().st_size / 1e6:.1f} MB"


def compare_exports(program: Path, released: str, folder: Path) -> str:
    """The release makes the planet's file, so that both can read it."""
    planet, own_model, other_model = (folder / name for name in ("e.toml", "own.glb", "other.glb"))
    output_of(released, "new", "earth", "-o", planet)
    ours: list[float] = []
    others: list[float] = []
    for _ in range(ROUNDS):
        others.append(cpu_seconds(released, "export", planet, "-o", other_model))
        ours.append(cpu_seconds(program, "export", planet, "-o", own_model))
    low, ratio, high = statistics.quantiles(
        (other / own for own, other in zip(ours, others)), method="inclusive")
    return (f"| {TITLE} | {summary(ours, own_model)} "
            f"| {OTHER_NAME}: {summary(others, other_model)} | {ratio:.2f} "
            f"| {low:.2f} to {high:.2f} |")


def row(build: Path) -> str:
    released = shutil.which(os.environ.get("NEBULA_RELEASED", ""))
    if released is None:
        return f"| {TITLE} | | {OTHER_NAME}: missing | | |"
    with tempfile.TemporaryDirectory() as folder:
        try:
            return compare_exports(build.resolve() / "nebula", released, Path(folder))
        except subprocess.TimeoutExpired:
            return f"| {TITLE} | | {OTHER_NAME}: a run took over {TIMEOUT} s | | |"


def main(build: str, word: str = "") -> None:
    if word.lower() in f"{TITLE} {OTHER_NAME}".lower():
        print(row(Path(build)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
