#!/bin/bash
# setup.sh GOAL...: installs whichever Debian packages those goals of make need and lack.
# With no goal, it is those for building, testing, linting and packaging.
set -euo pipefail

core=(gcc libc6-dev binutils pkgconf libzstd-dev zlib1g-dev)
build=("${core[@]}" libedit-dev libmicrohttpd-dev)
pictures=(gnuplot-nox graphviz)
mpi=(libopenmpi-dev openmpi-bin)
tests=("${build[@]}" "${pictures[@]}" "${mpi[@]}" scdoc check g++ git jq lmdb-utils parallel procps sqlite3 time
    python3 python3-{lmdb,zstandard,numpy,pip,setuptools,venv,wheel} chromium chromium-driver python3-selenium)
lint=("${build[@]}" libopenmpi-dev check clang-format clang-tidy shellcheck flake8 mypy python3-numpy
    eslint node-{chalk,js-yaml,strip-ansi,text-table,typescript})

needed_by() {
    case $1 in
    clean | uninstall) ;;
    demo) echo "${core[@]}" ;;
    install) echo "${build[@]}" "${pictures[@]}" scdoc ;;
    deb) echo "${build[@]}" scdoc dpkg-dev ;;
    dist) echo git ;;
    bench) echo "${build[@]}" "${mpi[@]}" git wrk python3 python3-numpy liblmdb-dev libomp-dev ;; # the last two for old commits
    fuzz | fuzz-*) echo "${core[@]}" clang libclang-rt-dev ;;
    lint | */lint/*) echo "${lint[@]}" ;;
    test-long) echo "${tests[@]}" dpkg-dev ;;
    test-slurm) echo "${build[@]}" "${mpi[@]}" procps slurm-wlm munge iproute2 ;;
    test-fresh) echo "${build[@]}" git debootstrap ;;
    test | test-* | */tests/*) echo "${tests[@]}" ;;
    */zeck-build-mpi) echo "${core[@]}" "${mpi[@]}" ;;
    */man/*) echo scdoc ;;
    *) echo "${build[@]}" ;;
    esac
}

[ $# -gt 0 ] || set -- test lint deb
mapfile -t packages < <(for goal; do needed_by "$goal"; done | tr ' ' '\n' | sort -u)
[ ${#packages[@]} -gt 0 ] || exit 0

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
