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

# build_libraries library|windows: builds cmake/third_party into $cache/NAME/prefix.
build_libraries() {
    local folder=$cache/$1 toolchain=()
    once "$cache/sources" fetch_libraries \
        assimp cairo fmtlib highway imath libcsv libepoxy libjpeg-turbo libpng1.6 meshoptimizer \
        openexr pixman pugixml tiff yaml-cpp -- \
        fonts-dejavu-core fonts-dejavu-extra libcli11-dev libglm-dev libstb-dev libtinygltf-dev \
        libtomlplusplus-dev libutfcpp-dev libz-mingw-w64-dev nlohmann-json3-dev zlib1g-dev
    # It is built from a copy, which stays as it is when another checkout has the same recipes.
    mkdir -p "$folder/recipes"
    cmake -E copy_if_different "$root"/cmake/third_party/* "$root/cmake/toolchains/windows.cmake" "$folder/recipes"
    [[ $1 != windows ]] || toolchain=(--toolchain "$folder/recipes/windows.cmake")
    [[ -f $folder/build/build.ninja ]] ||
        cmake -S "$folder/recipes" -B "$folder/build" -G Ninja "${toolchain[@]}" --log-level=WARNING \
            -DSOURCES="$cache/sources" -DNEBULA_LIBRARIES="$folder/prefix" >&2
    cmake --build "$folder/build" >&2
    cmake --install "$folder/build" >/dev/null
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

# build_for library|windows|arm [TARGETS]: installs and builds what that preset needs, and then builds it.
build_for() {
    local setting=NEBULA_LIBRARIES=$cache/$1/prefix
    case $1 in
    library) install_packages "${build_packages[@]}" "${library_packages[@]}" "${deb_packages[@]}" ;;
    windows) install_packages "${build_packages[@]}" "${windows_packages[@]}" "${deb_packages[@]}" ;;
    arm) install_packages "${build_packages[@]}" "${arm_packages[@]}" ;;
    esac
    mkdir -p "$cache"
    (
        flock 9 # Against another checkout.
        if [[ $1 == arm ]]; then
            once "$cache/arm" fetch_arm_packages libstdc++-12-dev "${library_packages[@]}"
        else
            build_libraries "$1"
        fi
    ) 9>"$cache/lock"
    [[ $1 != arm ]] || setting=CMAKE_SYSROOT=$cache/arm
    [[ -f $root/build/$1/build.ninja ]] || cmake -S "$root" --preset "$1" "-D$setting" --log-level=WARNING >&2
    build "$@"
}
