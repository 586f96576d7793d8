"""Prints the ground's distance from the center around a planet's equator.

python3 equator.py terra.toml
"""
import ctypes
import math
import sys

nebula = ctypes.CDLL("libnebula.so.1")


class Call(ctypes.Structure):
    _fields_ = [("threads", ctypes.c_int), ("progress", ctypes.c_void_p),
                ("user", ctypes.c_void_p), ("message", ctypes.c_char * 1024),
                ("reserved", ctypes.c_void_p * 4)]


def run(name: str, *arguments: object) -> None:
    call = Call()
    if nebula[name](*arguments, ctypes.byref(call)) != 0:
        sys.exit(call.message.decode())


def main(path: str) -> None:
    planet = ctypes.c_void_p()
    run("nebula_planet_open", path.encode(), None, ctypes.byref(planet))
    longitudes = range(0, 360, 30)
    numbers = [part for angle in map(math.radians, longitudes)
               for part in (math.cos(angle), math.sin(angle), 0.0)]
    directions = (ctypes.c_double * len(numbers))(*numbers)
    ground = (ctypes.c_double * len(longitudes))()
    run("nebula_planet_sample", planet, directions, ctypes.c_size_t(len(longitudes)),
        ground, None, None, None)
    nebula.nebula_planet_free(planet)
    for longitude, distance in zip(longitudes, ground):
        print(f"{longitude},{distance!r}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "terra.toml")
