"""Times `nebula simulate` from its start to its end, on the systems of rebound_peer.py."""
import csv
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

TABLE = Path(__file__).resolve().parent.parent / "tests" / "data" / "de405-2000.csv"
LEAPFROG_STEPS = 2_000_000
DIRECT_STEPS = 60


def sun_and_planets(folder: Path) -> tuple[list[str], int]:
    rows = [row for row in csv.DictReader(TABLE.read_text().splitlines())
            if row["name"] not in ("Moon", "Pluto")]
    path = folder / "planets.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return [str(path), "--step", "1d", "--until", f"{LEAPFROG_STEPS}d"], LEAPFROG_STEPS


def cube_of_bodies(folder: Path) -> tuple[list[str], int]:
    path = folder / "cube.csv"
    path.write_text("name,gm,x,y,z,vx,vy,vz\n" + "".join(
        f"b{i},{1 / 4096},{random.random()},{random.random()},{random.random()},0,0,0\n"
        for i in range(4096)))
    return [str(path), "--step", "1e-3", "--until", str(DIRECT_STEPS * 1e-3)], DIRECT_STEPS


def million_stars(folder: Path) -> tuple[list[str], int]:
    path = folder / "cluster.toml"
    path.write_text('[[body]]\nname = "Middle"\nmass = 0\n[[swarm]]\nkind = "cluster"\n'
                    'around = "Middle"\ncount = 1000000\nmass = 100\nradius = 1\n')
    return [str(path), "--step", "0.01", "--until", "0.025"], 3


def run_command(build: Path, name: str) -> dict[str, float]:
    cases = {"leapfrog": sun_and_planets, "direct_sum": cube_of_bodies, "million": million_stars}
    with tempfile.TemporaryDirectory() as folder:
        words, steps = cases[name](Path(folder))
        command = [str(build / "nebula"), "simulate", *words, "--integrator", "leapfrog",
                   "--threads", "1", "--set", "system.collisions=none",
                   "-o", str(Path(folder) / "states.csv")]
        start = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        raise subprocess.CalledProcessError(status, command)
    return {"items_per_second": steps / seconds, "megabytes": usage.ru_maxrss / 1000}
