# shellcheck shell=bash
# Adds to setup.sh the builds for other platforms, and the libraries that those need. Libraries come
# from Debian, and are kept outside the checkout so that every checkout shares them.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/nebula-build

# Makes apt use lists of its own for an architecture, from the same mirrors, so that the system stays
# as it is. Call it in a subshell.
use_private_apt() {
    local state=$cache/apt/$1
    mkdir -p "$state"/{none,lists/partial,archives/partial}
    touch "$state/status"
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
        sort -u | sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
    cat >"$state/apt.conf" <<CONFIG
Dir::Etc { SourceList "$state/sources.list"; SourceParts "$state/none"; };
Dir::State { Lists "$state/lists"; Status "$state/status"; };
Dir::Cache "$state";
APT { Architecture "$1"; Architectures { "$1"; }; Sandbox::User "$(id -un)"; };
Debug::NoLocking "true";
CONFIG
    export APT_CONFIG=$state/apt.conf
    apt-get -qq update >&2
}

# fetch_source NAME: unpacks a source package, with Debian's patches, in the current folder.
fetch_source() {
    local version
    # A mirror may lack some files of a source that it lists.
    for version in $(apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -ruV); do
        if apt-get -qq source --only-source "$1=$version" >/dev/null; then
            mv "$1"-*/ "$1"
            return
        fi
        echo "warning: the mirror lacks the source of $1 $version" >&2
    done
    echo "warning: taking $1 without Debian's patches" >&2
    apt-get -qq source --only-source --tar-only "$1" >/dev/null
    mkdir "$1"
    tar -xf "$1"_*.orig.tar.*z -C "$1" --strip-components=1
}

# once FOLDER COMMAND...: runs the command in that folder, made anew, unless it has been already.
once() {
    local folder=$1
    shift
    [[ ! -f $folder/.made || $(<"$folder/.made") != "$*" ]] || return 0
    rm -rf "$folder"
    mkdir -p "$folder"
    (cd "$folder" && "$@")
    echo "$*" >"$folder/.made"
}

# fetch_libraries SOURCE_PACKAGES... -- BINARY_PACKAGES...
fetch_libraries() {
    use_private_apt amd64
    while [[ $1 != -- ]]; do
        fetch_source "$1"
        shift
    done
    apt-get -qq download "${@:2}"
    for package in *.deb; do dpkg-deb --extract "$package" .; done
    find . -maxdepth 1 -type f -delete
}

# build_libraries library|windows|web: builds cmake/third_party into $cache/NAME/prefix.
build_libraries() {
    local folder=$cache/$1 sources=$cache/sources settings=()
    if [[ $1 == web ]]; then
        sources=$folder/sources
        # Binutils is only for its copy of zlib, whose own source some mirrors lack.
        once "$sources" fetch_libraries fmtlib libcsv libpng1.6 meshoptimizer pugixml yaml-cpp -- binutils-source \
            fonts-dejavu-core fonts-dejavu-extra libcli11-dev libfast-float-dev libglm-dev libhwy-dev \
            libstb-dev libtinygltf-dev libtinyobjloader-dev libtomlplusplus-dev nlohmann-json3-dev
        # Debian's Highway cannot use WebAssembly's vectors for doubles, and so is slower.
        if command -v micromamba >/dev/null; then
            once "$cache/highway" fetch_from_conda_forge libhwy=1.4.0
            settings+=("-DNEWER_HIGHWAY=$cache/highway/conda/include/hwy")
        fi
    else
        once "$sources" fetch_libraries \
            assimp cairo fmtlib highway imath libcsv libepoxy libjpeg-turbo libpng1.6 meshoptimizer \
            openexr pixman pugixml tiff yaml-cpp -- \
            fonts-dejavu-core fonts-dejavu-extra libcli11-dev libglm-dev libstb-dev libtinygltf-dev \
            libtomlplusplus-dev libutfcpp-dev libz-mingw-w64-dev nlohmann-json3-dev zlib1g-dev
    fi
    # It is built from a copy, which stays as it is when another checkout has the same recipes.
    mkdir -p "$folder/recipes"
    cmake -E copy_if_different "$root"/cmake/third_party/* "$root"/cmake/toolchains/* "$folder/recipes"
    [[ $1 == library ]] || settings+=(--toolchain "$folder/recipes/$1.cmake")
    [[ -f $folder/build/build.ninja ]] ||
        cmake -S "$folder/recipes" -B "$folder/build" -G Ninja "${settings[@]}" --log-level=WARNING \
            -DSOURCES="$sources" -DNEBULA_LIBRARIES="$folder/prefix" >&2
    cmake --build "$folder/build" >&2
    cmake --install "$folder/build" >/dev/null
}

# fetch_from_conda_forge PACKAGES...: installs them in conda/, in the current folder.
fetch_from_conda_forge() {
    micromamba create --yes --quiet --prefix "$PWD/conda" --override-channels --channel conda-forge "$@" >&2
}

# Puts a Node.js on the path that is new enough for the page's tools, and installs those. Debian's is not.
install_page_modules() {
    local page=$root/apps/web
    if ! node -e 'const [a, b] = process.versions.node.split("."); process.exit(Number(a * 100 + +b < 2019))' 2>/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "The page needs Node.js 20.19 or later, or micromamba to fetch it with (https://mamba.readthedocs.io)." >&2
            return 1
        fi
        once "$cache/node" fetch_from_conda_forge nodejs=22
        PATH=$cache/node/conda/bin:$PATH
    fi
    [[ $page/node_modules/.package-lock.json -nt $page/package-lock.json ]] ||
        (cd "$page" && npm ci --no-audit --no-fund --loglevel=error >&2)
}

# Puts Emscripten on the path, unless one is there that is new enough. Debian's is not.
find_emscripten() {
    [[ ! $(emcc -dumpversion 2>/dev/null) =~ ^[4-9]\. ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "The build for browsers needs Emscripten 4 on the path (https://emscripten.org/docs/getting_started)," \
            "or micromamba to fetch it with (https://mamba.readthedocs.io)." >&2
        return 1
    fi
    local folder=$cache/emscripten/conda/lib/emscripten-4.0.9
    once "$cache/emscripten" fetch_from_conda_forge emscripten=4.0.9
    # The Binaryen that comes with it is too old to optimize what it links.
    once "$cache/binaryen" fetch_from_conda_forge binaryen=121
    local setting="BINARYEN_ROOT = '$cache/binaryen/conda'"
    grep -qxF "$setting" "$folder/.emscripten" || printf '\n%s\n' "$setting" >>"$folder/.emscripten"
    # Not conda/bin, whose linker would hide this machine's own.
    PATH=$folder:$PATH
}

# fetch_arm_packages PACKAGES...: unpacks them, and all that they depend on, in the current folder.
fetch_arm_packages() {
    use_private_apt arm64
    apt-get -qq install --download-only --no-install-recommends -o "Dir::Cache::Archives=$PWD" "$@" >&2
    for package in *.deb; do dpkg-deb --extract "$package" .; done
    rm ./*.deb
    # A link from the root would lead to this machine's files.
    find . -type l -lname '/*' -print0 | while read -rd '' link; do
        ln -sfnr ".$(readlink "$link")" "$link"
    done
}

# build_for library|windows|arm|web [TARGETS]: installs and builds what that preset needs, and then builds it.
build_for() {
    local setting=NEBULA_LIBRARIES=$cache/$1/prefix
    case $1 in
    library) install_packages "${build_packages[@]}" "${library_packages[@]}" "${deb_packages[@]}" ;;
    windows) install_packages "${build_packages[@]}" "${windows_packages[@]}" "${deb_packages[@]}" ;;
    arm) install_packages "${build_packages[@]}" "${arm_packages[@]}" ;;
    web) install_packages "${build_packages[@]}" "${deb_packages[@]}" python3 ;;
    esac
    mkdir -p "$cache"
    {
        flock 9 # Against another checkout.
        [[ $1 != web ]] || find_emscripten
        if [[ $1 == arm ]]; then
            once "$cache/arm" fetch_arm_packages libstdc++-12-dev "${library_packages[@]}"
        else
            build_libraries "$1"
        fi
    } 9>"$cache/lock"
    [[ $1 != arm ]] || setting=CMAKE_SYSROOT=$cache/arm
    [[ -f $root/build/$1/build.ninja ]] || cmake -S "$root" --preset "$1" "-D$setting" --log-level=WARNING >&2
    build "$@"
}
