"""Runs the benchmarks, then ours beside each installed peer, and prints the ratios.

Usage: compare.py BUILD_FOLDER [Google Benchmark flags]
"""
import csv
import importlib.util
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
TEN_YEARS = 10 * 365.25 * 86400
ROUNDS = 3

Positions = list[list[float]]


def positions_in(text: str) -> Positions:
    return [[float(row[key]) for key in "xyz"] for row in csv.DictReader(text.splitlines())]


def compare_noise(build: Path, flags: list[str]) -> None:
    with tempfile.NamedTemporaryFile() as results:
        subprocess.run([build / "nebula_bench", f"--benchmark_out={results.name}", *flags],
                       check=True)
        runs = json.loads(results.read() or '{"benchmarks": []}')["benchmarks"]
    rates = {run["name"].split("/threads")[0]: run["items_per_second"]
             for run in runs if "threads:1" in run["name"]}
    print()
    if "noise/craters_100" in rates and "noise/craters_10000" in rates:
        print(f"10,000 craters cost {rates['noise/craters_100'] / rates['noise/craters_10000']:.1f}"
              " times as much as 100")
    if "libnoise_perlin" not in rates or "noise/fractal" not in rates:
        print("libnoise: missing, or filtered out")
        return
    ours, theirs = rates["noise/fractal"], rates["libnoise_perlin"]
    print(f"8-octave noise: {ours / 1e6:.1f} million points/s, libnoise {theirs / 1e6:.2f}: "
          f"{ours / theirs:.1f}x")


def run_ours(build: Path, integrator: str, step: float) -> Positions:
    """The whole command, with collisions on as they are by default."""
    command = [str(build / "nebula"), "simulate", str(DATA / "de405-2000.csv"), "--until", "10yr",
               "--integrator", integrator, "--step", str(step), "--threads", "1", "--quiet"]
    return positions_in(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def run_rebound(integrator: str, step: float) -> Positions:
    import rebound

    simulation = rebound.Simulation()
    simulation.G = 1
    for row in csv.DictReader((DATA / "de405-2000.csv").read_text().splitlines()):
        state = {key: float(row[key]) for key in ("x", "y", "z", "vx", "vy", "vz")}
        simulation.add(m=float(row["gm"]), **state)
    simulation.integrator = integrator
    simulation.dt = step
    simulation.integrate(TEN_YEARS)
    return [list(particle.xyz) for particle in simulation.particles]


def compare_orbits(build: Path, ours: str, theirs: str, step: float) -> None:
    """Takes turns, and keeps each side's best time."""
    truth = positions_in((DATA / "ias15-2010.csv").read_text())
    seconds = [math.inf, math.inf]
    misses = [0.0, 0.0]
    for side in [0, 1] * ROUNDS:
        start = time.perf_counter()
        reached = run_rebound(theirs, step) if side else run_ours(build, ours, step)
        seconds[side] = min(seconds[side], time.perf_counter() - start)
        misses[side] = max(map(math.dist, reached, truth)) / 1000
    print(f"Solar system, 10 years, {ours}: {seconds[0]:.3f} s and {misses[0]:.3g} km off, "
          f"REBOUND {theirs} {seconds[1]:.3f} s and {misses[1]:.3g} km off: "
          f"{seconds[1] / seconds[0]:.2f}x")


def main() -> None:
    build = Path(sys.argv[1])
    compare_noise(build, sys.argv[2:])
    if importlib.util.find_spec("rebound") is None:
        print("REBOUND: missing; set PYTHON to an interpreter that has it")
        return
    compare_orbits(build, "leapfrog", "leapfrog", 60)
    compare_orbits(build, "adaptive", "ias15", 86400)


if __name__ == "__main__":
    main()
