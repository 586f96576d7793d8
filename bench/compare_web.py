"""Runs portable_bench.cpp natively and as WebAssembly by turns, and prints the ratios.

Usage: compare_web.py NATIVE_BUILD_FOLDER WEB_BUILD_FOLDER
"""
import subprocess
import sys

ROUNDS = 3
TARGET = 2.5


def note_least_times(command: list[str], least: dict[str, float]) -> None:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    for line in output.splitlines():
        seconds, title = line.split("\t")
        least[title] = min(float(seconds), least.get(title, float("inf")))


def main() -> None:
    native: dict[str, float] = {}
    avx2: dict[str, float] = {}
    web: dict[str, float] = {}
    for _ in range(ROUNDS):
        note_least_times([f"{sys.argv[1]}/nebula_portable_bench"], native)
        note_least_times([f"{sys.argv[1]}/nebula_portable_bench", "AVX2"], avx2)
        note_least_times(["node", f"{sys.argv[2]}/nebula_portable_bench.js"], web)
    print("| On one thread | Native | WebAssembly | Ratio | Ratio to native with AVX2 at most |")
    print("|---|---|---|---|---|")
    for title, seconds in native.items():
        ratio = web[title] / seconds
        remark = f", over the target of {TARGET}" if ratio > TARGET else ""
        print(f"| {title} | {1e3 * seconds:.2f} ms | {1e3 * web[title]:.2f} ms "
              f"| {ratio:.2f}{remark} | {web[title] / avx2[title]:.2f} |")


if __name__ == "__main__":
    main()
