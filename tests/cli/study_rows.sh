#!/bin/bash
# The rows of zeck-study's commands, in every kind of game, and their refusals.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

test_the_share_is_unknown_past_a_missing_table() {
    expect 0 zeck-build -g reversed 1..4 6
    expect 0 zeck-study winners -g reversed 1 4 6
    equal "$(<out)" "$(
        row n winner share m first_moves positions edges
        row 1 2 - - - 1 0
        row 4 1 0.6666666667 1 C2 4 4
        row 6 1 - 1 C3 8 11
    )"
    expect 0 zeck-study winners -g reversed 6 --json
    equal "$(<out)" '{"n":6,"winner":1,"share":null,"m":1,"first_moves":["C3"],"positions":8,"edges":11}'
}

test_missing_tables_give_a_command_that_builds_them() {
    expect 0 zeck-build -g quilt-misere 1..5 30 -d "it's here"
    expect 3 zeck-study winners -g quilt-misere 1..9 20 30 -d "it's here"
    equal "$(cut -f 1 out | xargs)" "n 1 2 3 4 5 30"
    contains err "5 tables of quilt-misere (396 positions)"
    contains err "zeck-build -g quilt-misere 6..9 20 --store summary"
    eval "$(sed 's/.*run: //' err)" >/dev/null
    expect 0 zeck-study winners -g quilt-misere 1..9 20 30 -d "it's here"
}

test_scattered_tables_are_built_in_a_few_rounds_and_no_other() {
    local ns
    mapfile -t ns < <(seq 1000 3 1300)
    expect 3 zeck-study winners -g c9k9 "${ns[@]}"
    contains err "for the first 74 of them, run: zeck-build -g c9k9 1000 1003 "
    eval "$(sed 's/.*run: //' err)" >/dev/null
    expect 3 zeck-study winners -g c9k9 "${ns[@]}"
    eval "$(sed 's/.*run: //' err)" >/dev/null
    equal "$(zeck-db list | tail -n +2 | cut -f 2 | xargs)" "${ns[*]}"
}

# To look for each file in turn, or to walk the graph, would pass the limit on processor time.
test_huge_input_is_refused_by_counting() {
    expect 3 bash -c 'ulimit -t 2; zeck-study winners -g c9k9 1..1000000'
    contains err "1000000 tables of c9k9 (1.8994211903"
    contains err "run: zeck-build -g c9k9 1..1000000 --store summary"
    expect 2 bash -c 'ulimit -t 2; zeck-study graph -g classic 3000 --most-moves 10000000'
    contains err "has 50184081320722861 positions"
}

# These would compute for hours.
test_check_names_the_missing_tables_before_its_work() {
    local words last line
    while IFS='|' read -r words last; do
        rm -f messages && mkfifo messages
        # shellcheck disable=SC2086  # the words are to be split
        zeck-study check $words --quiet >/dev/null 2>messages &
        line=$(timeout 60 grep -m 1 -o "run: zeck-build -g ${last%% *} .*" messages) || true
        kill $!
        equal "$line" "run: zeck-build -g $last"
    done <<'END'
1..4000|reversed 2..4000
-g c9k9 1..1000000|c9k9 1..1000000 --store summary
END
}

test_a_damaged_table_is_not_taken_for_a_missing_one() {
    expect 0 zeck-build -g reversed 2..9
    echo nonsense >zeck-tables/reversed-8.outcome.zdb
    local words
    for words in "winners 9" "check 8" "graph 8" "play 8" "play 8 --replay S4"; do
        # shellcheck disable=SC2086  # the words are to be split
        expect 4 zeck-study $words -g reversed
        contains err reversed-8.outcome.zdb
    done
}

test_a_b_file_has_two_columns_no_header_and_no_gap() {
    expect 0 zeck-build -g accelerated 8..11 13
    expect 0 zeck-study winners -g accelerated 8..11 --bfile m
    equal "$(<out)" $'8 3\n9 0\n10 5\n11 1'
    expect 3 zeck-study winners -g accelerated 10..13 --bfile winner
    equal "$(<out)" $'10 1\n11 1'
    expect 0 zeck-study lengths -g classic 7..8 --bfile longest
    equal "$(<out)" $'7 8\n8 10'
    expect 0 zeck-study build-up 3 4 --bfile winner
    equal "$(<out)" $'3 1\n4 1'
}

test_shown_games_replay_to_the_end_in_every_family() {
    local game which column
    for game in reversed-accelerated c2k1-misere reversed-c1k2 accelerated-quilt; do
        column=2
        for which in shortest longest; do
            expect 0 zeck-study lengths -g $game 40 --show $which
            expect 0 zeck-study play -g $game start:40 --replay "$(tail -1 out | cut -f 3)"
            equal "$(tail -1 out | awk '$6 != "-" { print $1 }')" \
                "$(zeck-study lengths -g $game 40 | tail -1 | cut -f $column)"
            column=3
        done
    done
}

test_only_the_fibonacci_games_have_published_lengths() {
    expect 0 zeck-study lengths -g quilt 4
    equal "$(tail -1 out)" "$(row 4 3 3 - - -)"
    expect 0 zeck-study lengths -g reversed-misere 1..60
    equal "$(<out)" "$(zeck-study lengths -g classic 1..60)"
}

test_tables_are_read_from_every_folder() {
    expect 0 zeck-build -d whole -g reversed 1..12 --store depth
    expect 0 zeck-build -d a -g reversed 1..4 12 --store summary
    expect 0 zeck-build -d b -g reversed 5..8
    expect 0 zeck-build -d c -g reversed 9..12 --store depth
    ZECK_PATH=:c expect 0 zeck-study winners -d a -d b -g reversed 1..12
    equal "$(<out)" "$(zeck-study winners -d whole -g reversed 1..12)"
    ZECK_DB=a ZECK_PATH=b:c expect 0 zeck-study graph -g reversed 12
    equal "$(<out)" "$(zeck-study graph -d whole -g reversed 12)"
    expect 3 zeck-study winners -d a -d b -g reversed 1..12
    contains err "are missing in a or b; run: zeck-build -g reversed 9..11 --store summary -d a"
}

test_a_misnamed_table_is_not_to_be_built_again() {
    expect 0 zeck-build -d db -g reversed 1..6
    mv db/reversed-6.outcome.zdb 'db/reversed-6.outcome (1).zdb'
    expect 3 zeck-study winners -d db -g reversed 1..9
    contains err 'reversed-6.outcome (1).zdb'
}

test_threads_change_no_row() {
    local words
    for words in "lengths -g quilt 1..30 40" "random -g c1k2 1..60" "triples 1..30" "build-up 1..60" \
        "random -g accelerated-quilt 10 1000000 --games 300 --seed 5"; do
        # shellcheck disable=SC2086  # the words are to be split
        equal "$(zeck-study $words -j 7)" "$(zeck-study $words -j 1)"
    done
}

# On 4, the first turn is C1, and half of the games then end after one more, C2.
test_a_random_game_worked_by_hand() {
    expect 0 zeck-study random -g classic 4 --histogram
    equal "$(<out)" "$(row length probability && row 2 0.5 && row 3 0.5)"
    expect 0 zeck-study random -g classic 2 4
    equal "$(tail -2 out)" "$(row 2 1 0 - - 1 && row 4 2.5 0.5 0 1 0.5)"
    expect 0 zeck-study random -g classic-misere 2
    equal "$(tail -1 out)" "$(row 2 1 0 - - 0)"
    expect 0 zeck-study random -g classic 3 --games 5 --histogram --json
    equal "$(<out)" '{"length":2,"probability":1,"error":0}'
}

# The figures are from a separate recursion in 28-digit decimals. Doubles, scaled, reach the first.
test_a_histogram_goes_on_to_the_longest_game() {
    expect 0 zeck-study random -g accelerated-c9k9 2000 --histogram
    equal "$(tail -1 out)" "$(row 222 6.027407416e-390)"
    expect 0 zeck-study random -g accelerated-c9k9 3000 --histogram
    equal "$(tail -1 out)" "$(row 333 2.389207055e-640)"
    equal "$(tail -n +2 out | cut -f 1)" "$(seq 3 333)"
    expect 5 zeck-study random -g accelerated-c9k9 3000 --histogram --memory 32M
    contains err "the rarest lengths of accelerated-c9k9 n=3000 need"
    equal "$(<out)" ""
}

test_the_classic_mean_fits_a_power_near_1() {
    expect 0 zeck-study random -g classic 1000 3000 10000 --games 50 --fit
    equal "$(awk 'NR > 1 { printf "%s %.1f %d ", $1, $3, $4 < 0.01 }' out | cut -d ' ' -f 1-4,6)" \
        "power 1.0 1 polylog 0"
}

test_triples_agree_with_the_table() {
    local game
    for game in reversed reversed-accelerated-misere; do
        expect 0 zeck-build -g $game 31
        expect 0 zeck-study triples 31 -g $game
        equal "$(tail -n +2 out | cut -f 4-5 | sed 's/loss.*/loss/')" "$(tail -n +2 out | cut -f 1-3 |
            zeck-query -g $game --list low-first -o outcome,move | sed 's/loss.*/loss/')"
        equal "$(wc -l <out)" 97
    done
    equal "$(ZECK_GAME=quilt zeck-study triples 3)" "$(
        row a b c outcome move && row 3 0 0 loss - && row 1 1 0 win S1 && row 0 0 1 loss -
    )"
}

test_build_up_in_mid_game() {
    expect 0 zeck-study build-up 7..9 --from 2,1,1 --json
    equal "$(<out)" '{"n":7,"winner":1,"first_moves":["S2"],"mover":1}
{"n":8,"winner":2,"first_moves":[],"mover":1}
{"n":9,"winner":1,"first_moves":[1],"mover":1}'
    expect 0 zeck-study build-up 4 --from '(0, 0, 1)'
    equal "$(tail -1 out)" "$(row 4 1 - 2)"
    equal "$(zeck-study build-up 4 --from 0,0,0 | cut -f 1-3)" "$(zeck-study build-up 4)"
}

test_check_never_says_holds_without_a_case() {
    expect 0 zeck-build -g accelerated 2..8 12
    expect 0 zeck-study check -g accelerated 2..8
    contains out "$(row accelerated-player-1 vacuous 0 - -)"
    expect 0 zeck-study check -g accelerated 12 --exact-to 11
    contains out "$(row accelerated-threes vacuous 0 - -)"
    contains out "$(row accelerated-shortest vacuous 0 - -)"
    equal "$(awk '$2 == "holds" && $3 == 0' out)" ""
}

test_check_uses_a_summary_where_it_is_enough() {
    expect 0 zeck-build -g reversed 9..12 --store summary
    expect 3 zeck-study check -g reversed 9..12
    contains out "$(row reversed-two-terms holds 1 - -)"
    contains out "$(row reversed-even-heights untested 0 - -)"
    equal "$(sed 's/.*run: //' err)" "zeck-build -g reversed 10 12"
}

test_check_asks_for_outcomes_only_where_they_are_missing() {
    expect 0 zeck-build -g reversed 1..20 23..25 --store summary
    expect 3 zeck-study check -g reversed 1..25
    contains err "13 tables"
    # shellcheck disable=SC2016  # the advice is for a shell
    equal "$(sed 's/.*run: //' err)" 'zeck-build -g reversed $(seq 2 2 20) 21..22 24'
    eval "$(sed 's/.*run: //' err)" >/dev/null
    expect 0 zeck-study check -g reversed 1..25
}

test_check_says_where_it_stops_measuring() {
    expect 3 zeck-study check -g classic 5 201
    contains err "stop at n=200; --exact-to"
    contains out "$(row classic-shortest holds 1 - -)"
}

test_check_of_a_generalized_game() {
    expect 0 zeck-build -g c1k2 1..33 --store summary
    expect 0 zeck-study check -g c1k2 1..33
    equal "$(tail -2 out)" "$(row generalized-ends holds 33 - - && row generalized-winner open 33 6 -)"
}

test_what_cannot_fit_is_refused_with_what_would() {
    local words largest
    for words in "random -g accelerated" "random -g quilt --histogram" "lengths -g c1k2" \
        "lengths -g reversed --show longest" triples build-up; do
        # shellcheck disable=SC2086  # the words are to be split
        {
            expect 5 zeck-study $words 900 --memory 100K
            equal "$(<out)" ""
            [[ $words == triples || $words == build-up ]] || contains err --games
            largest=$(sed 's/.*fits is \([0-9]*\).*/\1/' err)
            expect 0 zeck-study $words "$largest" --memory 100K
            expect 5 zeck-study $words $((largest + 1)) --memory 100K
        }
    done
}

test_a_failed_allocation_or_write_gives_5() {
    expect 5 bash -c 'zeck-study triples 100 >/dev/full'
    [ -z "${ZECK_SANITIZED-}" ] || return 0 # a sanitizer needs more address space
    expect 5 bash -c 'ulimit -v 100000; zeck-study random -g accelerated 200 -j 1 --memory 1G'
    contains err "out of memory"
}

test_bad_usage_names_the_cause() {
    local words cause
    while IFS='|' read -r words cause; do
        # shellcheck disable=SC2086  # the words are to be split
        expect 2 zeck-study $words
        contains err "$cause"
    done <<'END'
|name a command
solve 5|unknown command 'solve'
winners 5|no game given
winners -g classic|needs an n
winners -g classic 9..3|runs backwards
winners -g classic 1000000|past the limit
winners -g classic 5 --games 3|winners does not take --games
winners -g classic 5 --y m|add --plot
winners -g classic 5 --bfile share|one of: winner m positions edges
winners -g classic 5 7 --bfile m|no gaps
winners -g classic 5 --bfile m --json|do not go together
lengths -g classic 5 --show best|shortest or longest
lengths -g quilt 5 --bfile longest_bound|for the Fibonacci games
random -g accelerated 1000000000|add --games
random -g classic 5 --seed 1|add --games
random -g classic 5 --games 0|--games takes a whole number
random -g classic 5 6 --histogram|a single n
random -g classic 1..3 --fit|three n or more
triples -g accelerated 5|name a reversed game
build-up -g quilt 5|name a reversed game
build-up 5 --from 1,1,1|add up to 6
build-up 9 --from 1,1,1,1|three lowest bins
build-up 9 --from 3|three lowest bins
build-up 9 --from 0]]|three lowest bins
build-up 9 --from 3+2+1|three lowest bins
graph -g classic 5 --list pieces|add --from
graph -g classic 5 6|a single n
graph -g classic 9 --from 8|n=8, not of n=9
check 5 -g quilt|no published claim
check 5 -g classic-misere|no published claim
play -g classic|one position
play -g classic 100|start:100
play -g classic 8 --json|--replay
END
}

run_tests "$@"
