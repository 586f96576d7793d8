#!/usr/bin/env bash
# Checks the code that the browser runs, linked as the command line for Node.js. scripts/test web
# runs this. No pin of tests/compatibility needs a format that the browser leaves out; one that did
# would fail here, naming the format.
set -euo pipefail
# shellcheck source=tests/platforms/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

web=$root/build/web
use_nebula node "$web/nebula.js"

# CMake has built them already.
build_c_program() {
    linked=$web/tests/platforms/$(basename "$1" .c).js
    if grep -q _Static_assert "$1"; then echo "not checked: the 64-bit struct layouts in ${1##*/}"; fi
}

run_c_program() {
    timeout 900 node "$linked"
}

left_out_formats_are_named() {
    "$native" new moon --seed 1 -o moon.toml -q
    "$native" maps moon.toml --maps height --height-format exr --width 64 -o . -q
    "$native" export moon.toml --style flat --triangles 200 -o moon.fbx -q
    cp "$here"/data/{jpeg.tif,draco.gltf} .
    refuses() {
        echo "$2" >refused.toml
        fails_saying 2 "$1 are left out in the browser" nebula props refused.toml -o props.csv -q
    }
    refuses 'EXR pictures' "layer = [{kind = 'image', image = 'height.exr'}]"
    refuses 'TIFF pictures' "layer = [{kind = 'image', image = 'jpeg.tif'}]"
    refuses 'FBX models' "population.group = [{element = [{name = 'a', mesh = [{file = 'moon.fbx'}]}]}]"
    refuses 'glTF 1 models' "population.group = [{element = [{name = 'a', mesh = [{file = 'draco.gltf'}]}]}]"
}

write_with_other_libraries() {
    local file=$root/tests/compatibility/format-1/moon.toml
    nebula maps "$file" --maps height --height-format exr --width 64 -o . -q
    nebula export "$root/examples/village/spring.toml" --resolution 9 --texture-size 32 -o village.obj -q
    nebula atlas "$file" --width 800 -o atlas -q
}

# The browser writes EXR, reads OBJ and measures the atlas's words by other code than the desktop's.
other_libraries_agree_with_the_desktop() {
    local folder
    on_both write_with_other_libraries
    for folder in . native; do
        echo "layer = [{kind = 'image', image = 'height.exr'}]" >"$folder/read.toml"
        "$native" sample "$folder/read.toml" --directions "$root/tests/compatibility/directions.csv" >"$folder/read.csv"
        grep -E '^(v|usemtl) ' "$folder/village.obj" >"$folder/village.txt"
        grep '^<text' "$folder/atlas/physical.svg" | sed 's/<[^>]*>//g' >"$folder/words.txt"
    done
    cmp read.csv native/read.csv
    cmp village.txt native/village.txt
    cmp words.txt native/words.txt
}

run_checks released_flags_are_there pinned_programs_work pinned_planets_give_their_bits \
    pinned_systems_give_the_bits_of_this_machine pinned_runs_give_their_bits left_out_formats_are_named \
    other_libraries_agree_with_the_desktop
