#!/bin/bash
# The shell recipes of docs/checking.md, shipping.md and clusters.md, as they stand there.
source "$(dirname "$0")/../support/cli.sh"

run_recipes() {
    # shellcheck disable=SC2016  # a fence, not a command
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$ROOT/docs/$1" >recipes
    HOME=$PWD expect 0 bash -e -o pipefail recipes
}

test_tables_that_went_through_tar_or_mdb_load_give_the_same_answers() {
    run_recipes shipping.md
    local folder
    for folder in zeck-tables arrived across; do
        zeck-db list -d $folder | cut -f 1-6 | cmp - summaries.tsv
        zeck-db export -d $folder -g reversed 200 --format raw |
            sha256sum --check --quiet reversed-200.outcome.sha256
        zeck-query -d $folder -g accelerated --line start:100 >$folder.line
        cmp $folder.line zeck-tables.line
    done
    equal "$(wc -l <summaries.tsv)" 23
}

test_no_checksum_is_published_for_a_missing_table() {
    grep -A1 '^sum=' "$ROOT/docs/shipping.md" >recipe
    expect 3 bash recipe
    equal "$(ls)" "$(printf '%s\n' err out recipe)"
}

test_sqlite_compares_numbers_as_numbers_and_has_no_depth_where_there_is_none() {
    local ask='select count(*), max(h1), sum(h1 > 98), count(depth), max(depth) from positions'
    run_recipes checking.md
    equal "$(sqlite3 games.db "$ask")" "97075|100|1|0|"

    # A second run must not add every row again.
    expect 1 bash recipes
    equal "$(sqlite3 games.db "$ask")" "97075|100|1|0|"

    rm games.db
    expect 0 zeck-build -g reversed --store depth 100
    run_recipes checking.md
    equal "$(sqlite3 games.db "$ask")" "97075|100|1|97075|$(cut -d, -f3 table.csv | sort -n | tail -1)"
}

test_gnu_parallel_builds_what_one_builder_does() {
    run_recipes clusters.md
    equal "$(grep -c zeck-build log)" 20
    expect 0 zeck-db verify -g reversed 101..140
    expect 0 zeck-build -d alone -g reversed 101..140
    equal "$(zeck-db list | cut -f 1-6)" "$(cat out)"
    equal "$(ls zeck-tables)" "$(ls alone)"
}

run_tests "$@"
