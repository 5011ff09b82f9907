#!/bin/bash
# make install and make uninstall, and libzeck as its users link it.
source "$(dirname "$0")/../support/cli.sh"
source "$ROOT/tests/support/installed.sh"

run_make() {
    skip_if_sanitized "a sanitized library needs a sanitized caller"
    expect 0 make -C "$ROOT" BUILD="${ZECK_BUILD:-build}" "$@"
}

install_here() {
    run_make install PREFIX="$PWD/prefix"
    use_prefix "$PWD/prefix"
}

test_everything_works_under_a_prefix_with_a_space() {
    run_make install PREFIX="$PWD/my tools"
    use_prefix "$PWD/my tools"
    pip_install "$ROOT"
    check_installed "$PWD/my tools" venv/bin/python
    equal "zeck-query $(pkg-config --modversion zeck)" "$(zeck-query --version)"
    ls venv/lib/*/site-packages/{zeck/py.typed,"zeck-$(pkg-config --modversion zeck).dist-info"}
}

test_destdir_stages_and_uninstall_removes_only_ours() {
    umask 077
    run_make install DESTDIR="$PWD/stage" PREFIX=/opt/zeck
    equal "$(find stage ! -perm -o=r)" ""
    contains stage/opt/zeck/lib/pkgconfig/zeck.pc prefix=/opt/zeck
    equal "$(grep -rlF "$PWD" stage)" ""
    touch stage/opt/zeck/share/zeck/mine
    run_make uninstall DESTDIR="$PWD/stage" PREFIX=/opt/zeck
    equal "$(find stage ! -type d)" stage/opt/zeck/share/zeck/mine
}

test_a_relative_prefix_is_refused() {
    expect 2 make -C "$ROOT" uninstall PREFIX=nowhere
    contains err "must start with /"
}

test_both_libraries_define_exactly_the_calls_of_the_header() {
    install_here
    local declared
    declared=$(sed -n 's/^ZECK_API [^(]*\(zeck_[a-z_]*\)(.*/\1/p' prefix/include/zeck.h | sort)
    equal "$(nm -Dj --defined-only prefix/lib/libzeck.so | sort)" "$declared"
    equal "$(nm -gj --defined-only prefix/lib/libzeck.a | sort)" "$declared"
    readelf -d prefix/lib/libzeck.so >dynamic
    contains dynamic "soname: [libzeck.so.1]"
}

test_the_library_has_no_globals_and_never_prints_or_exits() {
    install_here
    equal "$(size -A prefix/lib/libzeck.a | awk '/^\.t?(data|bss)/ && !/rel\.ro/ && $2')" ""
    equal "$(nm -uj prefix/lib/libzeck.a |
        grep -xE 'std(out|err)|(__)?printf(_chk)?|puts|perror|_?exit|signal|sigaction')" ""
}

test_a_static_program_needs_no_library() {
    install_here
    pkg-config --static --cflags --libs zeck |
        xargs cc -static prefix/share/doc/zeck/tools/example/best_line.c -o example
    expect 0 zeck-build -g classic 2
    rm -r prefix
    equal "$(./example zeck-tables classic start:2)" "$(row 1^2 win C1 && row 2 loss -)"
}

test_the_header_works_from_c99_and_cpp() {
    install_here
    printf '%s\n' '#include <zeck.h>' '#include <stdio.h>' \
        'int main(void) { return puts(zeck_version()) < 0; }' | tee version.c >version.cpp
    local strict=(-Wall -Wextra -pedantic -Werror)
    pkg-config --cflags --libs zeck | xargs cc -std=c99 "${strict[@]}" version.c -o from_c
    pkg-config --cflags --libs zeck | xargs c++ -std=c++11 "${strict[@]}" version.cpp -o from_cpp
    equal "$(./from_c)" "$(pkg-config --modversion zeck)"
    equal "$(./from_cpp)" "$(pkg-config --modversion zeck)"
}

run_tests "$@"
