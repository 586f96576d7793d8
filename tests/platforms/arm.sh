#!/usr/bin/env bash
# Checks the build for arm64 under qemu. scripts/test arm runs this, with QEMU_LD_PREFIX naming the
# folder of Debian's arm64 packages.
set -euo pipefail
# shellcheck source=tests/platforms/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

arm=$root/build/arm
# The oldest kind of core, so that a newer instruction fails.
emulate=(qemu-aarch64 -cpu cortex-a53)
use_nebula "${emulate[@]}" "$arm/nebula"

build_c_program() {
    aarch64-linux-gnu-gcc --sysroot="$QEMU_LD_PREFIX" -std=c11 -Wall -Werror -I"$root/include" "$1" \
        "$arm/libnebula.so" "-Wl,-rpath,$arm" -o program
}

run_c_program() {
    timeout 900 "${emulate[@]}" ./program
}

# Highway has us build with the cryptographic instructions allowed, and a Raspberry Pi 4 lacks them.
no_instruction_is_cryptographic() {
    aarch64-linux-gnu-objdump -d --no-show-raw-insn "$arm/nebula" "$arm/libnebula.so" | cut -f 2 | sort -u >used
    grep -qx fmla used
    if grep -E '^(aes|sha1|sha256|pmull)' used; then return 1; fi
}

run_checks no_instruction_is_cryptographic released_flags_are_there pinned_programs_work \
    pinned_planets_give_their_bits pinned_systems_give_the_bits_of_this_machine pinned_runs_give_their_bits \
    library_reads_every_format commands_write_what_they_do_here
