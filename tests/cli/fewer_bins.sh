#!/bin/bash
# Games of the lowest bins only, through every command.
source "$(dirname "$0")/../support/cli.sh"
set -o pipefail

GAMES=(reversed-{,accelerated-}bins{2,3,4,5}{,-misere} reversed-c1k2-bins{2,3} reversed-c2k2-bins{2,3}
    reversed-accelerated-c9k9-bins10-misere)

test_tables_agree_with_the_reference() {
    for game in "${GAMES[@]}"; do
        for store in outcome depth; do
            export ZECK_GAME=$game ZECK_DB=$game-$store
            expect 0 zeck-build --store $store 1..9 45
            tail -n +2 out | cmp - <(zeck-reference "$game" 1 9 && zeck-reference "$game" 45 45)
            zeck-reference "$game" 45 45 $store >truth
            cut -f1 truth | zeck-query | cut -f1-3 | cmp - truth
            expect 0 zeck-db verify --rules
        done
    done
}

# Two bins make one row, and three make one plane, each far longer than a frame.
test_long_rows_and_planes() {
    for table in reversed-{,accelerated-}bins{'2 300001','3 3001'} 'reversed-c2k1-bins2 1000000'; do
        read -r game n <<<"$table"
        expect 0 zeck-build -d "$game" -g "$game" "$n"
        expect 0 zeck-db verify -d "$game" --rules
    done
    expect 0 zeck-build -g reversed-bins2 --store depth 40001
    equal "$(zeck-query -g reversed-bins2 2^20000+1 2^9001+1^21999 | cut -f2,3 | xargs)" "loss 20000 win 9001"
}

test_the_full_game_is_answered_from_fewer_bins() {
    for kind in reversed{,-accelerated}.{outcome,depth}; do
        export ZECK_GAME=${kind%.*} ZECK_DB=$kind
        rm -rf full
        zeck-reference "$ZECK_GAME-bins4" 30 31 depth | cut -f1 | shuf --random-source=<(seq 99999) >positions
        expect 0 zeck-build -d full --store "${kind#*.}" 30 31
        expect 0 zeck-build --store summary 30
        expect 0 zeck-build -g "$ZECK_GAME-bins4" --store "${kind#*.}" 30 31
        for options in --header --moves --line; do
            zeck-query $options <positions | cmp - <(zeck-query -d full $options <positions)
        done
        expect 0 zeck-query 5^6 start:30 5^6
        expect 3 zeck-query 5^6 8+5^4+2
        contains err "zeck-build -g $ZECK_GAME 30"
        expect 3 zeck-query -g "$ZECK_GAME-misere" 5^6
    done
}

test_the_richest_table_that_holds_a_position_answers_in_any_order() {
    expect 0 zeck-build -g reversed-bins2 --store depth 20
    expect 0 zeck-build -g reversed-bins3 --store summary 20
    expect 0 zeck-build -g reversed-bins4 20
    expect 0 zeck-query -g reversed 2^10 5^4 2^10 3^6+2 2^10
    equal "$(cut -f3 out | xargs)" "10 - 10 - 10"
}

test_an_n_too_large_for_the_full_game() {
    expect 0 zeck-build -g reversed-bins3 6000
    equal "$(zeck-query -g reversed 3^2000 | cut -f2)" loss
}

test_a_damaged_table_of_fewer_bins_is_named() {
    expect 0 zeck-build -g reversed-bins3 30
    truncate -s 5000 zeck-tables/*.zdb
    expect 4 zeck-query -g reversed 3^10
    contains err reversed-bins3-30.outcome.zdb
}

test_the_opening_is_greedy_within_the_bins() {
    expect 0 zeck-build -g reversed-bins4 23
    equal "$(zeck-query -g reversed-bins4 start:23 | cut -f1)" 5^4+3
}

test_a_higher_piece_is_refused() {
    for position in 8+1 F5+F1 1+13; do
        expect 2 zeck-query -g reversed-bins4 $position
        contains err "reversed-bins4 has no piece above 5, which is in bin 4"
    done
    expect 2 zeck-query -g reversed-bins4 --list low-first 1,0,0,0,1
    contains err "no piece above 5"
    expect 2 zeck-query -g reversed-bins4 4+1
    grep -q 'whose pieces are 1, 2, 3, 5$' err
}

test_planes_past_the_limit_are_refused_at_once() {
    expect 2 zeck-build -g reversed-bins3 --plan 1000000
    contains err "past the builder's limit"
}

test_studies_keep_to_the_bins() {
    expect 0 zeck-study lengths -g reversed-bins2 11
    equal "$(tail -1 out)" "$(row 11 5 5 - - -)"
    expect 2 zeck-study triples -g reversed-bins2 11
    contains err "no third bin"
    equal "$(zeck-study triples -g reversed-bins3 30)" "$(zeck-study triples -g reversed 30)"
}

test_studies_from_a_position_are_answered_from_fewer_bins() {
    export ZECK_GAME=reversed
    expect 0 zeck-build -d full 30
    expect 0 zeck-build -g reversed-bins4 30
    for command in 'strategy --from' 'graph --turns 3 --from' 'graph --best-only --from' 'play --second'; do
        read -ra words <<<"$command"
        expect 0 zeck-study "${words[@]}" 5^5+3+2 </dev/null
        zeck-study "${words[@]}" 5^5+3+2 -d full </dev/null | cmp - out
        expect 3 zeck-study "${words[@]}" 8+5^4+2 </dev/null
        contains err "zeck-build -g reversed 30"
    done
}

run_tests "$@"
