# shellcheck shell=bash
# Sourced by scripts/run, scripts/test and .ci/run: installs what is missing, and builds.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

# Each need is DEBIAN_PACKAGE, DEBIAN_PACKAGE:COMMAND or DEBIAN_PACKAGE:HEADER.h.
# shellcheck disable=SC2034
program_needs=(gcc:cc libc6-dev:stdio.h make:make cmake:cmake pkg-config:pkg-config
    libgmp-dev:gmp.h libpopt-dev:popt.h libcsv-dev:csv.h libjansson-dev:jansson.h libpng-dev:png.h
    libjpeg-dev:jconfig.h libgif-dev:gif_lib.h libgsl-dev:gsl/gsl_version.h libyaml-dev:yaml.h
    gnuplot-nox:gnuplot)
# shellcheck disable=SC2034
test_needs=(g++:c++ libcmocka-dev:cmocka.h git:git hyperfine:hyperfine jq:jq python3:python3 locales qemu-user:qemu-x86_64)

is_met() {
    case $1 in
    *.h) "${CC:-cc}" -E -include "${1#*:}" -x c /dev/null ;;
    *:*) command -v "${1#*:}" ;;
    *) [[ $(dpkg-query -W -f '${db:Status-Status}' "$1") == installed ]] ;;
    esac >/dev/null 2>&1
}

install_missing() {
    local need missing=() as_root=()
    for need; do is_met "$need" || missing+=("${need%%:*}"); done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
        echo "Install these, as Debian names them, and run this again: ${missing[*]}" >&2
        exit 2
    fi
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
