#!/bin/bash
# Installs whichever Debian packages are missing for building, testing, linting and packaging.
set -euo pipefail

packages=(
    gcc libc6-dev binutils pkgconf liblmdb-dev libzstd-dev scdoc # to build and install
    zlib1g-dev libedit-dev
    gnuplot-nox graphviz                                         # for zeck-study's pictures
    check g++ git jq lmdb-utils parallel procps sqlite3 time     # to test
    python3 python3-lmdb python3-zstandard python3-pip python3-setuptools python3-venv
    python3-wheel
    clang-format clang-tidy libomp-dev shellcheck flake8 mypy # to lint
    dpkg-dev                                                  # for make deb
)

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Install its equivalents of these Debian packages:"
    echo "${packages[*]}" | fold -s
    exit 0
fi

# A package also counts as installed when another provides it, as gnuplot-qt does gnuplot.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed //p' | tr -s ', ' '\n')
missing=()
for package in "${packages[@]}"; do
    grep -qxF -- "$package" <<<"$installed" || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

echo "Installing ${missing[*]}"
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
[ "$EUID" = 0 ] || apt=(sudo "${apt[@]}")
"${apt[@]}" update
"${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}"
