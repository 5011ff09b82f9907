# shellcheck shell=bash
# What every installed copy must do, however it was installed. Source cli.sh first.

# The tests' own make must not inherit the jobs and variables of the make that runs them.
unset MAKEFLAGS MAKELEVEL V BUILD PREFIX LIBDIR DESTDIR LD_LIBRARY_PATH PYTHONPATH

# use_prefix PREFIX: from here on, the commands and zeck.pc come from there alone.
use_prefix() {
    export PATH=$1/bin:/usr/bin:/bin PKG_CONFIG_PATH=$1/lib/pkgconfig
}

# pip_install SOURCE: installs its Python package, offline, for ./venv/bin/python.
pip_install() {
    cp -r "$1/tools/python" package
    /usr/bin/python3 -m venv --system-site-packages --without-pip venv
    expect 0 venv/bin/python -m pip install --no-index --no-build-isolation ./package
    rm -r package
}

# check_installed PREFIX PYTHON: the commands, the example and Python give one line of play.
check_installed() {
    local prefix=$1 python=$2
    equal "$(realpath "$(command -v zeck-build)")" "$(realpath "$prefix/bin/zeck-build")"
    expect 0 zeck-build -g reversed --store depth 100
    expect 0 zeck-db verify --rules
    zeck-query -g reversed --line -o position,outcome,move 89+8+3 >line
    equal "$(head -1 line | cut -f1,2)" "$(row 89+8+3 win)"

    expect 0 "$prefix/share/doc/zeck/tools/checker/repeat.sh" 100
    equal "$(wc -l <out)" 4

    pkg-config --cflags --libs zeck | xargs cc "$prefix/share/doc/zeck/tools/example/best_line.c" -o example
    equal "$(./example zeck-tables reversed 89+8+3)" "$(cat line)"

    equal "$(cut -f1 line | "$python" -c '
import sys, zeck
for row in zeck.Database("zeck-tables", "reversed").batch(sys.stdin.read().split()):
    print(row.position, row.outcome, row.move or "-", sep="\t")')" "$(cat line)"
}
