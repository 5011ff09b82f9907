#!/bin/bash
# What make prints, and what make setup installs.
source "$(dirname "$0")/../support/cli.sh"
source "$ROOT/tests/support/installed.sh"

# installs GOAL...: the packages that `make setup GOAL...` asks for on a Debian that has only gcc.
installs() {
    mkdir -p bin
    printf '#!/bin/sh\necho "installed gcc "\n' | install /dev/stdin bin/dpkg-query
    printf '#!/bin/sh\necho "$@" >%q/asked\n' "$PWD" | install /dev/stdin bin/apt-get
    printf '#!/bin/sh\nexec "$@"\n' | install /dev/stdin bin/sudo
    make -C "$ROOT" --dry-run BUILD="$PWD/build" setup "$@" 2>/dev/null | grep setup.sh >recipe
    PATH=$PWD/bin:$PATH expect 0 env -C "$ROOT" bash "$PWD/recipe"
    sed 's/.*--no-remove //' asked | tr ' ' '\n'
}

test_setup_installs_what_the_named_goals_need() {
    local some='gcc|libzstd-dev|libedit-dev|check|clang-tidy|dpkg-dev'
    equal "$(installs demo | grep -xE "$some" | xargs)" libzstd-dev
    equal "$(installs all | grep -xE "$some" | xargs)" "libedit-dev libzstd-dev"
    equal "$(installs demo test | grep -xE "$some" | xargs)" "check libedit-dev libzstd-dev"
    equal "$(installs | grep -xE "$some" | xargs)" "check clang-tidy dpkg-dev libedit-dev libzstd-dev"
}

test_only_tests_and_lint_need_a_browser_or_node() {
    local some='chromium|eslint|libmicrohttpd-dev'
    equal "$(installs demo | grep -xE "$some" | xargs)" ""
    equal "$(installs explore install deb | grep -xE "$some" | xargs)" libmicrohttpd-dev
    equal "$(installs | grep -xE "$some" | xargs)" "chromium eslint libmicrohttpd-dev"
}

test_the_demo_compiles_nothing_that_needs_libedit() {
    expect 0 make -C "$ROOT" --dry-run BUILD="$PWD/build" demo
    contains out format/codec/encoder.c
    equal "$(grep -e tools/study -e -ledit out)" ""
}

test_a_file_gets_one_short_line_unless_more_or_less_is_asked_for() {
    local make=(make -C "$ROOT" --no-print-directory --always-make BUILD="$PWD" "$PWD/obj/format/base/error.o")
    equal "$("${make[@]}")" "compile format/base/error.c"
    equal "$("${make[@]}" --silent)" ""
    expect 0 "${make[@]}" V=1
    contains out "-c format/base/error.c -o"
}

run_tests "$@"
