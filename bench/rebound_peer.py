"""Times REBOUND on a system of gravity_bench.cpp or crowd_bench.cpp, and prints the result as JSON.

Usage: rebound_peer.py NAME, which is that of one of the cases at the end.
"""
import csv
import json
import math
import random
import statistics
import sys
import time
from pathlib import Path

import rebound

DAY = 86400.0
AU = 149597870700.0


def sun_and_planets(integrator: str, step: float) -> rebound.Simulation:
    simulation = rebound.Simulation()
    table = Path(__file__).resolve().parent.parent / "tests" / "data" / "de405-2000.csv"
    for row in csv.DictReader(table.read_text().splitlines()):
        if row["name"] not in ("Moon", "Pluto"):
            state = {key: float(row[key]) for key in ("x", "y", "z", "vx", "vy", "vz")}
            simulation.add(m=float(row["gm"]), **state)
    simulation.integrator = integrator
    simulation.dt = step
    return simulation


def take_steps(simulation: rebound.Simulation, steps: int) -> dict[str, float]:
    simulation.steps(1)
    start = time.perf_counter()
    simulation.steps(steps)
    return {"items_per_second": steps / (time.perf_counter() - start)}


def thousand_years(simulation: rebound.Simulation, exact: int) -> dict[str, float]:
    first, error = simulation.energy(), 0.0
    start = time.perf_counter()
    for reading in range(1, 101):
        simulation.integrate(reading * 3652 * DAY, exact_finish_time=exact)
        error = max(error, abs(simulation.energy() / first - 1))
    return {"items_per_second": 1 / (time.perf_counter() - start), "energy_error": error}


def leapfrog() -> dict[str, float]:
    return take_steps(sun_and_planets("leapfrog", DAY), 200_000)


def wisdom_holman() -> dict[str, float]:
    simulation = sun_and_planets("whfast", 4 * DAY)
    simulation.integrator.safe_mode = 0
    simulation.integrator.corrector = 11
    return thousand_years(simulation, 0)


def adaptive() -> dict[str, float]:
    return thousand_years(sun_and_planets("ias15", DAY), 1)


def direct_sum() -> dict[str, float]:
    simulation = rebound.Simulation()
    for _ in range(4096):
        simulation.add(m=1 / 4096, x=random.random(), y=random.random(), z=random.random())
    simulation.integrator = "leapfrog"
    simulation.dt = 1e-3
    return take_steps(simulation, 6)


def particles() -> dict[str, float]:
    simulation = sun_and_planets("leapfrog", DAY)
    simulation.N_active = simulation.N
    gm = simulation.particles[0].m
    for _ in range(100_000):
        radius, angle = random.uniform(2.1, 3.3) * AU, random.uniform(0, math.tau)
        speed, x, y = math.sqrt(gm / radius), math.cos(angle), math.sin(angle)
        simulation.add(x=radius * x, y=radius * y, vx=-speed * y, vy=speed * x)
    return take_steps(simulation, 80)


def whfast_step() -> dict[str, float]:
    simulation = sun_and_planets("whfast", 4 * DAY)
    simulation.integrator.safe_mode = 0
    return take_steps(simulation, 100_000)


def force_error(simulation: rebound.Simulation) -> float:
    """The median over 200 bodies. Leapfrog found its forces half a step ago."""
    places = [[x - v * simulation.dt / 2 for x, v in zip(body.xyz, body.vxyz)]
              for body in simulation.particles]
    errors = []
    for place, body in zip(places[:200], simulation.particles):
        weights = [body.m / math.dist(place, other) ** 3 if other is not place else 0
                   for other in places]
        exact = [sum(pull * (other[axis] - place[axis]) for pull, other in zip(weights, places))
                 for axis in range(3)]
        errors.append(math.dist(exact, (body.ax, body.ay, body.az)) / math.hypot(*exact))
    return statistics.median(errors)


def plummer_sphere(count: int) -> dict[str, float]:
    simulation = rebound.Simulation()
    simulation.root_size = 100
    simulation.gravity = "tree"
    simulation.opening_angle2 = 0.5 ** 2
    simulation.integrator = "leapfrog"
    simulation.dt = 1e-3
    for _ in range(count):
        radius = (random.uniform(1e-9, 0.999) ** (-2 / 3) - 1) ** -0.5
        z, angle = random.uniform(-1, 1), random.uniform(0, math.tau)
        across = radius * math.sqrt(1 - z * z)
        x, y = across * math.cos(angle), across * math.sin(angle)
        simulation.add(m=1 / count, x=x, y=y, z=radius * z)
    return take_steps(simulation, 1) | {"force_error": force_error(simulation)}


def tree_30000() -> dict[str, float]:
    return plummer_sphere(30_000)


def tree_100000() -> dict[str, float]:
    return plummer_sphere(100_000)


if __name__ == "__main__":
    cases = (leapfrog, wisdom_holman, adaptive, direct_sum, particles, whfast_step,
             tree_30000, tree_100000)
    print(json.dumps({case.__name__: case for case in cases}[sys.argv[1]]()))
