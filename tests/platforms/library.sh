#!/usr/bin/env bash
# Checks the archive of the library for Linux. scripts/test library runs this.
set -euo pipefail
# shellcheck source=tests/platforms/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

# pkg-config cannot cope with spaces.
tar -xf "$root/out/nebula-forge-library-$(uname -m).tar.gz" -C "$scratch"
package=$scratch/nebula-forge

build_c_program() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$package/lib/pkgconfig pkg-config --cflags --libs nebula)
    cc -std=c11 -Wall -Werror "$1" "${flags[@]}" "-Wl,-rpath,$package/lib" -o program
}

run_c_program() {
    timeout 900 ./program
}

library_needs_only_the_c_library() {
    readelf --dynamic "$package/lib/libnebula.so" >dynamic
    grep -q 'NEEDED.*\[libc\.so' dynamic
    if grep -E 'NEEDED|PATH' dynamic | grep -vE '\[(libc\.so|libm\.so|ld-linux)'; then return 1; fi
    # The manual names this version.
    objdump -T "$package/lib/libnebula.so" | grep -oP 'GLIBC_\K[\d.]+' | sort -V | tail -n 1 >newest
    grep -qF "glibc $(<newest)" "$root/docs/platforms.md"
}

library_exports_its_headers_alone() {
    nm --dynamic --defined-only --just-symbols "$package/lib/libnebula.so" | sort >exported
    declared_functions "$package/include" | diff - exported
}

cmake_finds_the_library() {
    cmake -S "$package/examples/library" -B . -G Ninja -DCMAKE_PREFIX_PATH="$package" >/dev/null
    cmake --build . --target flight >/dev/null
    ./flight >output
    grep -q apoapsis output
}

run_checks library_needs_only_the_c_library library_exports_its_headers_alone pinned_programs_work \
    library_reads_every_format cmake_finds_the_library
