#!/bin/bash
# Finding tables: in several folders, under wrong names, and behind damaged ones.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
export ZECK_GAME=reversed

follow_advice() {
    bash -c "$(sed -n 's/.*run: //p' err)" >/dev/null
}

test_every_folder_is_verified_and_listed_once() {
    zeck-build -d a 8 >/dev/null
    zeck-build -d c 9 >/dev/null
    ZECK_PATH=:./a/::c expect 0 zeck-db list -d a
    equal "$(cut -f 2 out | paste -sd ' ')" "n 8 9"
    expect 0 zeck-db export -d a -d c 8..9 --store outcome
    equal "$(wc -l <out)" $((1 + 14 + 17))
    truncate -s -1 a/reversed-8.outcome.zdb
    expect 4 zeck-db verify -d a -d c
    equal "$(cut -f 2,4 out | paste -sd ' ')" $'8\tdamaged 9\tok'
    contains err "zeck-build -g reversed 8 -d a"
    ZECK_PATH=a expect 4 zeck-db verify -d c
}

test_the_richest_table_in_any_folder_answers() {
    zeck-build -d a 12 >/dev/null
    zeck-build -d b 12 --store depth >/dev/null
    equal "$(zeck-query -d a -d b -o depth 8+3+1) $(zeck-query -d b -d a -o depth 8+3+1)" "15 15"
    equal "$(ZECK_DB=a ZECK_PATH=nowhere:b zeck-query -o depth 8+3+1)" 15
    equal "$(ZECK_DB=b zeck-query -d a -o depth 8+3+1)" -
    ZECK_PATH=c expect 3 zeck-query -d b -d a 5+2^2
    contains err "in b, a or c; run: zeck-build -g reversed 9 -d b"
    ZECK_PATH=a/reversed-12.outcome.zdb expect 2 zeck-query 8+3+1
    contains err "is not a folder"
    ZECK_PATH=$(seq -s : 256) expect 2 zeck-query 8+3+1
    contains err "more than 256 folders"
}

test_advice_builds_into_the_folder_that_was_asked() {
    export ZECK_DB=elsewhere
    expect 3 zeck-query -d ./zeck-tables 8+3+1
    follow_advice
    expect 0 zeck-query -d ./zeck-tables 8+3+1
}

test_advice_is_the_cheapest_build_that_answers() {
    expect 3 zeck-query -q start:1000
    contains err "run: zeck-build -g reversed 1000 --store summary"
    expect 3 zeck-query --moves start:12
    follow_advice
    expect 0 zeck-query --moves start:12
    equal "$(ls zeck-tables)" reversed-12.summary.zdb
    expect 3 zeck-query --line start:13
    follow_advice
    expect 0 zeck-query --line start:13
}

test_a_misnamed_table_is_named_with_its_mend() {
    zeck-build 20 >/dev/null
    local name command right=zeck-tables/reversed-20.outcome.zdb
    for name in "reversed-20.outcome (1).zdb" Reversed-20.OUTCOME.ZDB reversed-20.outcome.zdb.1 \
        "reversed-20.outcome - Ada's copy.zdb"; do
        mv "$right" "zeck-tables/$name"
        for command in "zeck-db verify" "zeck-db verify -g reversed 20" "zeck-db export 20" "zeck-query 1^20"; do
            # shellcheck disable=SC2086  # the words are a command
            expect 3 $command
            contains err "zeck-tables/$name is not read under that name"
            equal "$(wc -l <err)" 1
        done
        follow_advice
        expect 0 zeck-db verify
    done
    cp "$right" "zeck-tables/$name"
    touch "$right.sha256" "$right.aside"
    expect 0 zeck-db verify
    equal "$(grep -c 'spare copy' err) $(wc -l <err)" "1 1"
}

test_a_broken_link_is_named_and_left_alone() {
    mkdir zeck-tables
    ln -s /nowhere zeck-tables/reversed-20.outcome.zdb
    local command
    for command in "zeck-db verify" "zeck-db list" "zeck-db export 20" "zeck-query 1^20" "zeck-build 20"; do
        # shellcheck disable=SC2086  # the words are a command
        expect 3 $command
        contains err "zeck-tables/reversed-20.outcome.zdb is a broken link"
    done
    equal "$(readlink zeck-tables/reversed-20.outcome.zdb)" /nowhere
}

test_a_damaged_table_says_what_it_hides() {
    zeck-build -d a 12 >/dev/null
    zeck-build -d b 12 --store depth >/dev/null
    truncate -s -1 b/reversed-12.depth.zdb
    expect 4 zeck-query -d a -d b 8+3+1
    contains err "it hides a/reversed-12.outcome.zdb"
    truncate -s -1 a/reversed-12.outcome.zdb
    expect 4 zeck-query -d a -d b 8+3+1
    equal "$(grep -c hides err)" 0
}

run_tests "$@"
