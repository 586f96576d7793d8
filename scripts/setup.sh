# shellcheck shell=bash
# Sourced by the other scripts: the Debian 12 packages that each job needs, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # The scripts that source this use them.
{
    build_packages=(g++ cmake ninja-build pkgconf ccache)
    library_packages=(
        libhwy-dev libtbb-dev libglm-dev libfmt-dev libcli11-dev libtomlplusplus-dev
        nlohmann-json3-dev libcsv-dev libpng-dev zlib1g-dev libtinygltf-dev libmeshoptimizer-dev
        libopenexr-dev libtiff-dev libstb-dev libyaml-cpp-dev libassimp-dev
        libepoxy-dev libegl-dev libpugixml-dev libcairo2-dev
    )
    run_packages=(
        "${build_packages[@]}" "${library_packages[@]}"
        fonts-dejavu-core libegl-mesa0 libopengl0 libgl1-mesa-dri
    )
    editor_packages=(
        qt6-base-dev qt6-base-private-dev libqt6opengl6-dev qt6-qpa-plugins qt6-wayland
        libwayland-dev wayland-protocols
    )
    bench_packages=(libbenchmark-dev libnoise-dev python3)
    test_packages=(
        libgtest-dev libgmock-dev blender python3-numpy ca-certificates chromium ffmpeg xvfb xauth
        weston xdotool libsdl2-dev mono-mcs mono-runtime
    )
    deb_packages=(dpkg-dev file)
    windows_packages=(g++-mingw-w64-x86-64-posix llvm-19 make meson zip)
    wine_packages=(wine wine64 unzip xvfb xauth libgl1 libglx-mesa0)
    arm_packages=(g++-aarch64-linux-gnu qemu-user)
    browser_packages=(chromium firefox-esr xvfb xauth)
    clang_packages=(clang-19 libclang-rt-19-dev llvm-19)
    lint_packages=(git jq clang-format-19 clang-tidy-19 shellcheck flake8 mypy)
}

# Installs those of the named packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian; the build needs the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_node() {
    command -v npm >/dev/null || install_packages nodejs npm
}

# build PRESET [TARGETS]: says nothing when all is up to date, and never writes to standard output.
build() {
    local folder=$root/build/$1
    [[ -f $folder/build.ninja ]] || cmake -S "$root" --preset "$1" --log-level=WARNING >&2
    (($# > 1)) || set -- "$1" all
    cmake --build "$folder" --target "${@:2}" |
        { grep --line-buffered -vE 'no work to do|Re-checking globbed' || true; } >&2
}
