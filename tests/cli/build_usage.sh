#!/bin/bash
# What users type at zeck-build, and what they get back.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

# refuses REASON ARGUMENT...
refuses() {
    expect 2 zeck-build "${@:2}"
    contains err "$1"
    equal "$(<out)" ""
}

test_bad_arguments_are_refused_before_any_work() {
    refuses "starts at 1" -g reversed 5 0
    refuses "negative" -g reversed -5
    refuses "3..9" -g reversed 9..3
    refuses "1e3" -g reversed 1e3
    refuses "10^18" -g reversed 10^18
    refuses "limit" -g reversed 1000000000000000000
    refuses "2^63" -g reversed 1..100000
    refuses "2^63" -g reversed --plan 100000
    refuses " n" -g reversed
    refuses "ZECK_GAME" 5
    refuses "unknown game 'chess'" -g chess 5
    refuses "several final positions" -g reversed-quilt 5
    refuses "everything" -g reversed 5 --store everything
    refuses "--threads" -g reversed 5 -j 0
    refuses "--memory" -g reversed 5 --memory lots
    refuses "--level" -g reversed 5 --level 3
    refuses "mmx" -g reversed 5 --simd mmx
    refuses "--colour" -g reversed 5 --colour
    touch file
    refuses "file" -g reversed 5 -d file
    equal "$(echo *)" "err file out"
}

test_help_and_version() {
    expect 0 zeck-build --help
    for option in --db --game --store --threads --memory --plan --quiet --json "zeck-build -g"; do
        contains out "$option"
    done
    expect 0 zeck-build --version
    contains out zeck-build
}

test_rows_come_once_each_in_order_under_a_header() {
    expect 0 zeck-build -g Accelerated-Classic 12 9-10 10
    equal "$(<out)" "$(
        row game n winner positions losses first_moves
        zeck-reference accelerated 9 10
        zeck-reference accelerated 12 12
    )"
    equal "$(<err)" ""
    equal "$(echo zeck-tables/*)" "$(echo zeck-tables/accelerated-{10,12,9}.outcome.zdb)"
}

test_json_has_the_same_fields() {
    expect 0 zeck-build -g accelerated 10 --json
    equal "$(jq -c '[.game, .n, .winner, .positions, .first_moves]' out)" \
        '["accelerated",10,1,22,["5xC1"]]'
    expect 0 zeck-build -g accelerated 10 --json --plan
    equal "$(jq -r 'keys_unsorted | join(" ")' out)" \
        "game n positions memory_bytes disk_bytes seconds"
}

test_options_outrank_the_environment() {
    export ZECK_DB="deep/folder with spaces" ZECK_GAME=reversed
    expect 0 zeck-build 5
    expect 0 zeck-build -d db -g classic 6
    equal "$(find . -name '*.zdb' | sort)" \
        "./db/classic-6.outcome.zdb"$'\n'"./$ZECK_DB/reversed-5.outcome.zdb"
}

test_a_table_that_exists_is_reported_and_left_alone() {
    expect 0 zeck-build -d db -g reversed 40 --store depth
    mv out first
    before=$(stat -c '%n %i %y' db/*)
    for store in summary outcome depth; do
        expect 0 zeck-build -d db -g reversed 40 --store "$store"
        equal "$(<out)" "$(<first)"
    done
    equal "$(stat -c '%n %i %y' db/*)" "$before"
}

test_a_richer_build_keeps_the_poorer_tables() {
    for store in summary outcome depth; do
        expect 0 zeck-build -d db -g reversed 40 --store "$store"
    done
    equal "$(echo db/*)" "$(echo db/reversed-40.{depth,outcome,summary}.zdb)"
}

test_a_part_that_a_richer_table_made_needless_is_cleared() {
    expect 0 zeck-build -d db -g reversed 40 --store depth
    echo begun >db/reversed-40.outcome.zdb.part
    expect 0 zeck-build -d db -g reversed 40
    equal "$(ls db)" reversed-40.depth.zdb
}

test_a_damaged_table_is_named_and_not_taken_for_finished() {
    expect 0 zeck-build -d db -g reversed 40
    truncate -s 5000 db/reversed-40.outcome.zdb
    expect 4 zeck-build -d db -g reversed 40
    contains err db/reversed-40.outcome.zdb
}

test_a_table_in_any_folder_is_not_solved_again() {
    expect 0 zeck-build -d second -g reversed 6 --store depth
    expect 0 zeck-build -d listed -g reversed 7
    expect 0 zeck-build -d poorer -g reversed 8 --store summary
    ZECK_PATH=absent:listed:poorer expect 0 zeck-build -d first -d second -g reversed 5..8
    equal "$(cut -f 2 out | xargs)" "n 5 6 7 8"
    equal "$(echo first/*)" "$(echo first/reversed-{5,8}.outcome.zdb)"
    equal "$(find . -name '*.zdb*' | wc -l)" 5
}

# A folder in the place of a part cannot be opened, even by root.
test_a_failure_loses_no_other_table_or_row() {
    mkdir -p db/reversed-{3,70,299}.outcome.zdb.part
    expect 5 zeck-build -d db -g reversed 1..100 299..300
    equal "$(tail -n +2 out | cut -f 2 | xargs)" "$(echo 1 2 {4..69} {71..100} 300)"
    equal "$(grep -oP 'reversed-\K\d+' err | uniq | xargs)" "3 70 299"
    equal "$(find db -name '*.zdb' | wc -l)" 99
}

test_failures_in_a_row_end_the_command() {
    mkdir -p db/reversed-{2..9}.outcome.zdb.part
    expect 5 zeck-build -d db -g reversed 1..200
    contains err "giving up after n=4"
    equal "$(wc -l <err)" 4
    equal "$(tail -n +2 out | wc -l)" "$(find db -name '*.zdb' | wc -l)"
    [ ! -e db/reversed-200.outcome.zdb ] || fail "it went on"
}

test_a_broken_link_is_named_and_left_alone() {
    mkdir db
    ln -s /unmounted/table db/reversed-20.outcome.zdb
    expect 3 zeck-build -d db -g reversed 19..21
    contains err db/reversed-20.outcome.zdb
    equal "$(cut -f 2 out | xargs)" "n 19 21"
    equal "$(readlink db/reversed-20.outcome.zdb)" /unmounted/table
}

test_a_misnamed_file_is_named_and_left_alone() {
    mkdir db
    echo kept | tee "db/reversed-20.outcome (1).zdb" db/Reversed-21.outcome.zdb >db/Reversed-9.outcome.zdb
    expect 0 zeck-build -d db -g reversed 20..21
    contains err "reversed-20.outcome (1).zdb"
    contains err Reversed-21.outcome.zdb
    equal "$(wc -l <err)" 2
    equal "$(cat db/*1\).zdb db/R* | xargs)" "kept kept kept"
}

test_files_follow_the_umask() {
    umask 027
    expect 0 zeck-build -d private -g reversed 5
    umask 002
    expect 0 zeck-build -d group -g reversed 5
    equal "$(stat -c %a private private/* group group/* | xargs)" "750 640 775 664"
}

test_a_failed_write_of_the_rows_gives_exit_5() {
    expect 5 bash -c 'zeck-build -g reversed 5 >/dev/full'
    contains err "No space left"
}

test_no_part_takes_the_place_of_a_closed_stream() {
    choose_table reversed 330 outcome
    build=(bash -c 'exec "$@" 2>&-' - "${build[@]}")
    freeze_builder
    equal "$(readlink "/proc/$builder/fd/2")" /dev/null
    thaw_builder
    is_whole
    expect 5 bash -c 'zeck-build -g reversed 5 --json >&-'
}

# on_a_terminal OPTIONS: ./out is the screen of a build that lasts several times as long as the
# first bar takes to fall due.
on_a_terminal() {
    rm -rf db
    SHELL=/bin/sh expect 0 script -qe /dev/null -c "zeck-build -d db -g reversed 330 --store depth $1"
}

test_a_terminal_gets_a_bar_unless_quiet() {
    [ -e /dev/pts/ptmx ] || skip "this machine has no pseudo-terminals"
    on_a_terminal "-j 1"
    grep -qE $'\rn=330 \\[#* *\\] [0-9]+%, .* positions/s, .* left' out || fail "no bar: $(<out)"
    contains out $'\r\e[Kreversed\t330'
    on_a_terminal "-j 1 --quiet"
    equal "$(cut -f 1,2 out | xargs)" "game n reversed 330"
}

run_tests "$@"
