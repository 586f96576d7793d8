#!/usr/bin/env bash
# Checks the archive for Windows under Wine. scripts/test windows runs this, on a display of its own.
set -euo pipefail
# shellcheck source=tests/platforms/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

unzip -q "$root/out/nebula-forge-windows.zip" -d "$work"
package=$work/nebula-forge
# Without this machine's fonts, which Wine would offer, and Windows does not have.
echo '<fontconfig/>' >"$scratch/fonts.conf"
wine=(env "FONTCONFIG_FILE=$scratch/fonts.conf" wine)
use_nebula "${wine[@]}" "$package/nebula.exe"

# A new Windows, which is to fetch neither .NET nor a browser.
export WINEPREFIX=$scratch/wine WINEDEBUG=-all,err+all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
mkdir "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT
timeout 600 "${wine[@]}" wineboot --init >/dev/null 2>&1

mingw() {
    x86_64-w64-mingw32-gcc-posix -std=c11 -Wall -Werror -I"$package/include" "$@"
}

build_c_program() {
    mingw "$1" -L"$package/lib" -lnebula -o program.exe
    cp "$package/nebula.dll" .
}

run_c_program() {
    timeout 900 "${wine[@]}" program.exe | tr -d '\r'
}

package_needs_only_windows() {
    x86_64-w64-mingw32-objdump -p "$package"/nebula.{exe,dll} | sed -n 's/.*DLL Name: //p' | sort -u >needed
    grep -qix kernel32.dll needed
    if grep -ivxE '(advapi32|gdi32|kernel32|msimg32|msvcrt|opengl32|shell32|user32)\.dll' needed; then return 1; fi
    ls "$package"/{README.md,LICENSE,docs/platforms.md,examples/home/system.toml,licenses/assimp.txt} >/dev/null
}

library_exports_its_headers_alone() {
    declared_functions "$package/include" >declared
    llvm-readobj-19 --coff-exports "$package/nebula.dll" | sed -n 's/^ *Name: //p' | sort | diff declared -
    tail -n +3 "$package/lib/nebula.def" | tr -d ' ' | sort | diff declared -
}

lander_plays_as_it_does_here() {
    local lander=$package/examples/library/lander
    cmake -S "$package/examples/library" -B . -G Ninja --toolchain "$root/cmake/toolchains/windows.cmake" \
        -DNEBULA_LIBRARIES="$package" -DCMAKE_EXE_LINKER_FLAGS=-static >/dev/null
    cmake --build . --target lander_unattended >/dev/null
    mv lander_unattended.exe program.exe
    cp "$package/nebula.dll" .
    g++ -I"$root/include" "$lander"/{lander,unattended}.cpp "$built/libnebula.so" "-Wl,-rpath,$built" -o expected
    ./expected >wanted
    run_c_program | diff -u wanted -
}

library_unloads_and_exits() {
    mingw "$here/windows_unload.c" -o program.exe
    cp "$package/nebula.dll" .
    [[ $(run_c_program) == 'done' ]]
}

draw_pictures() {
    nebula render "$root/examples/home/terra.toml" --size 320x180 -o "$awkward.png" -q
    nebula render "$root/examples/home/system.toml" --orbits --labels --size 480x270 -o system.png -q
    nebula batch moon --seed 1 --count 2 -o batch -q
}

pictures_look_as_they_do_here() {
    local picture
    on_both draw_pictures
    for picture in "$awkward.png" system.png batch/sheet.png; do looks_the_same "$picture" 50; done
    nebula devices -q >listed
    grep -q 'software  llvmpipe' listed
    cp "$awkward.png" "$root/out/windows-planet.png"
    cp system.png "$root/out/windows-system.png"
}

video_is_piped_to_ffmpeg() {
    local render=(nebula render "$root/examples/home/luna.toml" --size 64x36 --quality low --turntable --frames 2 -q)
    fails_saying 1 'needs ffmpeg' "${render[@]}" -o a.mp4
    mkdir tools
    mingw -municode "$here/windows_ffmpeg.c" -o tools/ffmpeg.exe
    WINEPATH=Z:$PWD/tools "${render[@]}" -o "$awkward.mp4"
    "${render[@]}" -o frame.png
    ffmpeg -nostdin -v error -pattern_type glob -i 'frame-*.png' -f rawvideo -pix_fmt rgb24 - | cmp - "$awkward.mp4"
}

paths_may_be_written_as_on_windows() {
    local drive="C:\\$awkward" share="\\\\server\\share\\$awkward" folder
    mkdir -p "$WINEPREFIX/dosdevices/unc/server/share"
    for folder in "$drive" "$share"; do
        nebula new system --seed 3 -o "$folder" -q
        nebula simulate "$folder\\system.toml" --until 1 --save "$folder\\saved.toml" -o NUL -q
        nebula info "$folder\\saved.toml" >/dev/null
        nebula simulate "$folder\\system.toml" --until 0 -o "$folder\\a.csv" -q
        fails_saying 2 'would replace a file' nebula simulate "$folder\\a.csv" --until 1 -o "$folder\\A.csv"
        fails_saying 2 "$folder\\none.toml: cannot read this file" nebula info "$folder\\none.toml"
        if grep 'drive letter' complaint; then return 1; fi
    done
    diff -r "$WINEPREFIX/drive_c/$awkward" "$WINEPREFIX/dosdevices/unc/server/share/$awkward"
}

cache_is_in_the_local_application_data() {
    nebula new tectonic --seed 1 -o world.toml -q
    NEBULA_CACHE='' nebula info world.toml >/dev/null
    ls "$WINEPREFIX"/drive_c/users/*/AppData/Local/nebula-forge/*.nebula-cache >/dev/null
    NEBULA_CACHE=$PWD/chosen nebula info world.toml >/dev/null
    ls chosen/*.nebula-cache >/dev/null
}

console_shows_any_letters() {
    local name='Zoë Ёлка'
    script --quiet --command "nebula new moon -o '$name.toml'" /dev/null >shown
    [[ -f $name.toml ]]
    sed 's/\x1b\[1C/ /g' shown | grep -qF "$name.toml"
}

failures_leave_the_old_file() {
    local run=(nebula simulate "$root/examples/solar-system.toml" --every 1d -q) status=0
    mkdir out
    echo old >out/a.csv
    fails_saying 1 'its folder does not exist' "${run[@]}" --until 1d -o none/a.csv
    fails_saying 1 'Is a directory' "${run[@]}" --until 1d -o out
    fails_saying 1 'not in the Windows package' nebula edit
    # Wine makes Ctrl-C of this signal.
    "${run[@]}" --until 100000yr -o out/a.csv &
    timeout 60 bash -c 'until ls out/.nebula-*.tmp >/dev/null 2>&1; do sleep 0.1; done'
    kill -INT $!
    wait $! || status=$?
    ((status == 0x3A)) # The low byte of STATUS_CONTROL_C_EXIT.
    [[ $(ls -A out) == a.csv && $(<out/a.csv) == old ]]
    "${run[@]}" --until 1d -o out/a.csv
    [[ $(ls -A out) == a.csv && $(<out/a.csv) == time,* ]]
}

run_checks package_needs_only_windows library_exports_its_headers_alone released_flags_are_there pinned_programs_work \
    pinned_planets_give_their_bits pinned_systems_give_the_bits_of_this_machine pinned_runs_give_their_bits \
    library_reads_every_format library_unloads_and_exits lander_plays_as_it_does_here \
    commands_write_what_they_do_here pictures_look_as_they_do_here video_is_piped_to_ffmpeg \
    paths_may_be_written_as_on_windows cache_is_in_the_local_application_data console_shows_any_letters \
    failures_leave_the_old_file
