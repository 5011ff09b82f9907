#!/bin/bash
# zeck-db verify on sound, missing and golden tables. tests/unit/audit.c gives it wrong values, and
# tests/cli/damage.py damaged files.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

test_built_tables_of_every_kind_keep_the_rules() {
    local family prefix suffix store
    for family in c1k1 c1k2 c3k2 quilt; do
        for prefix in "" accelerated- reversed- reversed-accelerated-; do
            [[ $prefix$family != reversed*quilt ]] || continue
            for suffix in "" -misere; do
                for store in summary outcome depth; do
                    zeck-build -g "$prefix$family$suffix" 1 37 --store "$store" --level 4 -j 1 >/dev/null
                done
            done
        done
    done
    ZECK_GAME=classic expect 0 zeck-db verify --rules
    equal "$(grep -c $'\tok$' out) $(grep -c $'summary\tunchecked$' out) $(wc -l <out)" "112 56 168"
    equal "$(cat err)" ""
}

test_the_rules_of_a_summary_are_unchecked() {
    zeck-build -g reversed 5..8 10 --store summary >/dev/null
    zeck-build -g reversed 8 >/dev/null
    expect 0 zeck-db verify
    expect 0 zeck-db verify --rules 8
    equal "$(cut -f 3,4 out | paste -sd ' ')" $'summary\tunchecked outcome\tok'
    expect 3 zeck-db verify --rules
    equal "$(sed 's/.*run: //' err)" "zeck-build -g reversed 5..7 10"
}

test_threads_share_a_large_table() {
    zeck-build -g reversed 130 --store depth >/dev/null
    zeck-build -g reversed 250 >/dev/null
    OMP_STACKSIZE=16K expect 0 zeck-db verify 130 --rules -j 3
    equal "$(cat out)" "$(row reversed 130 depth ok)"
    expect 0 zeck-db verify 250 --rules --sample 2000 --seed 1 -j 3 --json
    equal "$(cat out)" '{"game":"reversed","n":250,"store":"outcome","status":"ok"}'
}

test_no_table_at_all_is_not_a_pass() {
    expect 3 zeck-db verify
    contains err "no table in ./zeck-tables"
    zeck-build -g classic 5 >/dev/null
    expect 3 zeck-db verify -g reversed
    contains err "no table for reversed"
    expect 3 zeck-db verify 6
    contains err "n=6"
}

test_the_advice_for_missing_n_builds_them() {
    zeck-build -d "my tables" -g reversed 2 5..6 >/dev/null
    expect 3 zeck-db verify -d "my tables" -g reversed 1..7 9
    equal "$(cut -f 2,4 out | paste -sd ' ')" $'2\tok 5\tok 6\tok'
    contains err "zeck-build -g reversed 1 3..4 7 9 "
    bash -c "$(sed 's/.*run: //' err)" >/dev/null
    expect 0 zeck-db verify -d "my tables" -g reversed 1..7 9
}

test_no_advice_leads_nowhere() {
    zeck-build -d db -g reversed 8 --store depth >/dev/null
    expect 3 zeck-db verify -d db 99 --store depth
    contains err "zeck-build -g GAME 99 --store depth -d db"
    expect 3 zeck-db verify -d db -g quilt
    contains err "zeck-build -g quilt N -d db"
    expect 3 zeck-db verify -d db -g reversed 99..100
    contains err "97075 positions"
    expect 3 zeck-db verify -d db -g reversed 8 --store outcome
    contains err "leave out --store"
    expect 3 zeck-db verify -d db -g reversed 1..5000
    contains err "past the limit"
}

test_damage_outranks_absence_and_the_rest_are_still_checked() {
    zeck-build -g classic 1..3 >/dev/null
    truncate -s -1 zeck-tables/classic-2.outcome.zdb
    expect 4 zeck-db verify -g classic 1..4
    equal "$(cut -f 4 out | paste -sd ' ')" "ok damaged ok"
    contains err "classic-2.outcome.zdb is cut short"
    contains err "zeck-build -g classic 4"
}

test_golden_tables_are_read_as_ever() {
    export ZECK_DB=$ROOT/tests/golden
    expect 3 zeck-db verify --rules
    equal "$(grep -c $'\tok$' out) $(grep -c $'summary\tunchecked$' out) $(wc -l <out)" "15 1 16"
    local game n store summary
    while read -r game n store _; do
        summary=$(zeck-db list -g "$game" "$n" | tail -1 | cut -f 1-6)
        equal "$summary" "$(zeck-reference "$game" "$n" "$n")"
        [ "$store" != summary ] || continue
        zeck-reference "$game" "$n" "$n" "$store" | sort >right
        zeck-db export -g "$game" "$n" | tail -n +2 | sort | cmp - right
        awk 'NR % 50 == 1' right >some
        cut -f 1 some | zeck-query -g "$game" -o position,outcome,depth | cmp - some
    done <out
}

# The limits are in hundredths of a bit a position, by the length of the file.
test_files_stay_small() {
    skip_if_sanitized "the files are the same, and slow to build"
    local game n store limit positions bytes
    while read -r game n store limit; do
        zeck-build -g "$game" "$n" --store "$store" >/dev/null
        read -r _ _ _ positions _ _ _ bytes < <(zeck-db list -g "$game" "$n" | tail -1)
        [ $((800 * bytes)) -le $((limit * positions)) ] || fail "$game $store takes $bytes bytes"
    done <<'END'
classic 280 outcome 34
reversed 280 outcome 20
reversed 281 outcome 33
accelerated 280 outcome 12
quilt 140 outcome 52
classic 260 depth 403
reversed 260 depth 250
accelerated 260 depth 397
END
}

run_tests "$@"
