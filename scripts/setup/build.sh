# shellcheck shell=bash
# Sourced by scripts/run, scripts/test and .ci/run: installs what is missing, and builds.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

# Each need is DEBIAN_PACKAGE[:SIGN[:FEDORA_PACKAGE:ARCH_PACKAGE]]. The sign that it is there is a
# command, a header or a file; without one, only dpkg can tell.
# shellcheck disable=SC2034
program_needs=(
    gcc:cc:gcc:gcc
    libc6-dev:stdio.h:glibc-devel:glibc
    make:make:make:make
    cmake:cmake:cmake:cmake
    pkg-config:pkg-config:pkgconf-pkg-config:pkgconf
    mawk:awk:gawk:gawk
    libgmp-dev:gmp.h:gmp-devel:gmp
    libpopt-dev:popt.h:popt-devel:popt
    libcsv-dev:csv.h:libcsv-devel:libcsv
    libjansson-dev:jansson.h:jansson-devel:jansson
    libpng-dev:png.h:libpng-devel:libpng
    libjpeg-dev:jconfig.h:libjpeg-turbo-devel:libjpeg-turbo
    libgif-dev:gif_lib.h:giflib-devel:giflib
    libgsl-dev:gsl/gsl_version.h:gsl-devel:gsl
    libyaml-dev:yaml.h:libyaml-devel:libyaml
    libexif-dev:libexif/exif-data.h:libexif-devel:libexif
    gnuplot-nox:gnuplot:gnuplot:gnuplot
)
# shellcheck disable=SC2034
test_needs=(
    g++:c++:gcc-c++:gcc
    libcmocka-dev:cmocka.h:libcmocka-devel:cmocka
    git:git:git:git
    diffutils:cmp:diffutils:diffutils
    findutils:find:findutils:findutils
    hyperfine:hyperfine:hyperfine:hyperfine
    jq:jq:jq:jq
    python3:python3:python3:python
    locales:/usr/share/i18n/locales/de_DE:glibc-locale-source:glibc
    qemu-user:qemu-x86_64:qemu-user:qemu-user
)

is_met() {
    local package sign
    IFS=: read -r package sign _ <<<"$1"
    case $sign in
    '') [[ $(dpkg-query -W -f '${db:Status-Status}' "$package") == installed ]] ;;
    /*) [[ -e $sign ]] ;;
    *.h) "${CC:-cc}" -E -include "$sign" -x c /dev/null ;;
    *) command -v "$sign" ;;
    esac >/dev/null 2>&1
}

# ask_for NEED...: ends the script with the packages' names on each system.
ask_for() {
    local need debian fedora arch on_debian='' on_fedora='' on_arch=''
    for need; do
        IFS=: read -r debian _ fedora arch <<<"$need"
        on_debian+=" $debian" on_fedora+=" ${fedora:-$debian}" on_arch+=" ${arch:-$debian}"
    done
    cat >&2 <<END
Install these packages, and run this again.
  Debian, Ubuntu:$on_debian
  Fedora:$on_fedora
  Arch:${on_arch/libcsv/libcsv (from the AUR)}
END
    exit 2
}

install_missing() {
    local need missing=() as_root=()
    for need; do is_met "$need" || missing+=("$need"); done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
        ask_for "${missing[@]}"
    fi
    missing=("${missing[@]%%:*}")
    echo "Installing with apt: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the package lists at hand." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build FOLDER [CMAKE_OPTION...]
build() {
    echo "Building in $1" >&2
    cmake -S "$root" -B "$@" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
        -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
    cmake --build "$1" --parallel "$(nproc)" >&2
}
