# shellcheck shell=bash
# Sourced by each platform's script: a folder to work in, and the checks that they share.
# Those scripts take this machine's own build folder, to compare with, and a pattern for the checks'
# names. Each gives two functions: build_c_program FILE, against its library, and run_c_program.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
built=$1
native=$built/nebula
pattern=${2:-.}

# No code page of Windows can spell this, and its last character takes two units of UTF-16.
awkward='Zoë Ёлка 惑星 🪐'
scratch=$(mktemp -d)
work=$scratch/$awkward
mkdir -p "$work"/{temporary,programs}
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C.UTF-8 TMPDIR=$work/temporary NEBULA_CACHE=$work/cache

# use_nebula COMMAND...: makes that the `nebula` on the PATH, which the recording scripts call.
use_nebula() {
    printf '#!/usr/bin/env bash\nexec timeout --foreground 900 %s"$@"\n' "$(printf '%q ' "$@")" >"$work/programs/nebula"
    chmod +x "$work/programs/nebula"
    PATH=$work/programs:$PATH
}

# run_checks CHECK...: runs those of the functions that match the pattern, each in an empty folder.
run_checks() {
    local check began status ran=0 failed=0
    for check in "$@"; do
        [[ $check =~ $pattern ]] || continue
        mkdir "$work/$check"
        began=$SECONDS
        # Not in a condition, where bash would go on after a command that fails.
        set +e
        (
            set -eE
            trap 'echo "failed: $BASH_COMMAND" >&2' ERR
            cd "$work/$check"
            "$check"
        ) </dev/null
        status=$?
        set -e
        ((++ran, status == 0)) || ((++failed))
        echo "$( ((status == 0)) && echo passed || echo FAILED): ${check//_/ } ($((SECONDS - began)) s)"
    done
    echo "$failed of $ran checks failed"
    ((ran > 0 && failed == 0))
}

# fails_saying STATUS TEXT COMMAND...
fails_saying() {
    local status=0
    "${@:3}" >/dev/null 2>complaint || status=$?
    [[ $status == "$1" ]] && grep -qF -- "$2" complaint && return
    echo "${*:3} ended with $status, saying: $(<complaint)" >&2
    return 1
}

# The functions that the headers in a folder declare, sorted.
declared_functions() {
    cat "$1"/nebula/*.h | grep -v '^#' | cpp -P | grep -oP '\bnebula_\w+(?=\()' | sort -u
}

is_system() {
    grep -q '^\[\[body' "$1"
}

pinned_planets_give_their_bits() {
    local file planets=0
    cp -r "$root/tests/compatibility" .
    for file in "$PWD"/compatibility/*/*.expected; do
        if is_system "${file%.*}.toml"; then continue; fi
        bash "$PWD/compatibility/record.sh" "${file%.*}.toml" | diff -u "$file" -
        ((++planets))
    done
    ((planets >= 11))
}

# A system's .expected holds only to 1e-8, as the usual tests check. Here every digit must agree.
pinned_systems_give_the_bits_of_this_machine() {
    local file systems=0
    cp -r "$root/tests/compatibility" .
    for file in "$PWD"/compatibility/*/*.expected; do
        is_system "${file%.*}.toml" || continue
        PATH=$built:$PATH NEBULA_CACHE=off bash "$PWD/compatibility/record.sh" "${file%.*}.toml" >wanted
        bash "$PWD/compatibility/record.sh" "${file%.*}.toml" | diff -u wanted -
        ((++systems))
    done
    ((systems > 0))
}

pinned_runs_give_their_bits() {
    local file
    cp -r "$root/tests/compatibility" .
    for file in "$PWD"/compatibility/*/expected.txt; do
        bash "${file%/*}/record.sh" | diff -u "$file" -
    done
}

released_flags_are_there() {
    local command flags flag
    while read -r command flags; do
        nebula "$command" --help >help </dev/null
        for flag in $flags; do grep -qE -- "[ ,]$flag([ ,]|$)" help; done
    done <"$root/tests/compatibility/flags.txt"
}

pinned_programs_work() {
    local program
    for program in "$root"/tests/compatibility/*.c; do
        build_c_program "$program"
        run_c_program </dev/null | diff -u "${program%.c}.expected" -
    done
}

# Runs a function here with `nebula`, and in native/ with this machine's own build.
on_both() {
    mkdir native
    (
        cd native
        # shellcheck disable=SC2317  # The function calls it.
        nebula() { NEBULA_CACHE=off "$native" "$@"; }
        "$1"
    )
    "$1"
}

# looks_the_same PICTURE DECIBELS: as the one in native/, by the ratio of signal to noise.
looks_the_same() {
    local ratio
    ratio=$(ffmpeg -nostdin -i "$1" -i "native/$1" -lavfi psnr -f null - 2>&1 | grep -oP 'average:\K\w+')
    echo "$1: $ratio dB"
    [[ $ratio == inf ]] || ((ratio >= $2))
}

library_reads_every_format() {
    local file name
    cp "$here"/data/* "$root/examples/village/lamp.obj" .
    "$native" new moon --seed 1 -o moon.toml -q
    "$native" maps moon.toml --maps height --height-format exr --width 64 -o . -q
    for file in moon.fbx moon.glb; do "$native" export moon.toml --style flat --triangles 200 -o "$file" -q; done
    for file in lzw deflate; do
        ffmpeg -nostdin -v error -i "$root/tests/compatibility/format-1/image-gray16.png" \
            -compression_algo "$file" "$file.tif"
    done
    build_c_program "$here/open_planet.c"
    cc -I"$root/include" "$here/open_planet.c" "$built/libnebula.so" "-Wl,-rpath,$built" -o expected
    for file in height.exr lzw.tif deflate.tif jpeg.tif lamp.obj moon.fbx moon.glb draco.gltf; do
        name=$awkward.${file#*.}
        mv "$file" "$name"
        case $file in
        *.exr | *.tif) echo "layer = [{kind = 'image', image = '$name'}]" ;;
        *) echo "population.group = [{element = [{name = 'a', count = 5, mesh = [{file = '$name'}]}]}]" ;;
        esac >"$file.toml"
        printf %s "$PWD/$file.toml" | ./expected >wanted
        printf %s "$PWD/$file.toml" | run_c_program | diff -u wanted -
    done
}

# One of each command that needs no OpenGL.
write_with_each_command() {
    local file=$awkward.toml system=$awkward/system.toml format
    nebula new earth --seed 7 -o "$file" -q
    nebula new system --seed 3 -o "$awkward" -q
    nebula info "$system" >info.txt
    nebula sample "$file" --directions - <"$root/tests/compatibility/directions.csv" >sample.csv
    nebula props "$file" -o props.csv -q >/dev/null
    mkdir saved
    nebula simulate "$system" --until 60 --every 20 -o orbits.csv --plot orbits.svg --save "saved/$file" -q
    nebula simulate "saved/$file" --until 90 -o /dev/stdout -q >resumed.csv
    nebula stability "$system" --until 500 -q >stability.txt
    nebula almanac "$root/examples/solar-system.toml" --from Earth --until 90d -o almanac.csv -q
    cp -r "$root/examples" .
    nebula transfer examples/flight/earth-orbit.toml --ship Pioneer --to Moon --periapsis-altitude 100km \
        -o moon.toml -q >transfer.txt
    for format in png exr; do
        nebula maps "$file" --maps height,color --height-format "$format" --width 64 -o "maps/$awkward" -q
    done
    for format in glb fbx obj; do
        nebula export "$file" --triangles 500 --texture-size 32 -o "$awkward/$awkward.$format" -q
    done
    # An even grid: Debian's meshoptimizer for arm64 fuses multiply-adds, and so picks other triangles.
    nebula export "$file" --resolution 9 -o "$awkward/$awkward.stl" -q
    nebula atlas "$file" --width 800 -o atlas -q
}

commands_write_what_they_do_here() {
    local file
    on_both write_with_each_command
    diff <(cd native && find . -type f | sort) <(find . -path ./native -prune -o -type f -print | sort)
    for file in ./*.toml ./*.csv ./*.txt ./*.svg saved/*.toml "$awkward"/*.{toml,mtl,stl} maps/*/height.*; do
        cmp "$file" "native/$file"
    done
    # Colors pass through the C library's pow(), whose last digits vary.
    looks_the_same "maps/$awkward/color.png" 50
    # Each system shapes the letters itself.
    looks_the_same atlas/physical.png 30
}
