#!/bin/bash
# zeck-study strategy, graph --best-only and grundy.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# replies GAME: where each move leads from the positions on standard input.
replies() {
    zeck-query -g "$1" --moves -o next | { grep -vx -e - || true; }
}

# is_closed GAME ROOT: ./out lists once each position that the winner can meet, and no other.
is_closed() {
    equal "$(head -1 out)" "$(row position move next)"
    tail -n +2 out >rows
    awk '$2 != "-"' rows >moves
    equal "$(cut -f 3 moves | zeck-query -g "$1" -o outcome | { grep -vx loss || true; })" ""
    equal "$(cut -f 1 rows | zeck-query -g "$1" -o position,move,next)" "$(<rows)"
    {
        if [ "$(zeck-query -g "$1" -o outcome "$2")" = win ]; then
            zeck-query -g "$1" -o position "$2"
        else
            replies "$1" <<<"$2"
        fi
        cut -f 3 moves | replies "$1"
    } | sort -u >met
    equal "$(cut -f 1 rows | sort)" "$(<met)"
}

test_a_strategy_answers_every_reply_with_a_move_to_a_loss() {
    local game n store=outcome
    for game in classic reversed accelerated reversed-accelerated-misere classic-misere c1k2 \
        quilt accelerated-quilt-misere reversed-bins3; do
        [ $store = depth ] && store=outcome || store=depth
        expect 0 zeck-build -g $game 1 2 7 30 --store $store
        for n in 1 2 7 30; do
            expect 0 zeck-study strategy -g $game $n
            is_closed $game start:$n
        done
    done
}

# From 5+1, the quilt's last resort leads to 4+2, against the order of the index.
test_a_strategy_from_any_position_is_closed() {
    local game position
    for game in quilt quilt-misere reversed; do
        expect 0 zeck-build -g $game 6 18
        for position in $(zeck-db export -g $game 6 | tail -n +2 | cut -f 1) 5^3+1^3 3^6; do
            expect 0 zeck-study strategy -g $game --from "$position"
            is_closed $game "$position"
        done
    done
}

test_the_strategy_of_a_small_game() {
    expect 3 zeck-study strategy -g classic 4
    contains err "run: zeck-build -g classic 4"
    equal "$(<out)" ""
    expect 0 zeck-build -g classic 4
    expect 0 zeck-study strategy -g classic 4 --json
    equal "$(<out)" '{"position":"2+1^2","move":"C2","next":"3+1"}'
}

test_best_only_draws_the_strategy() {
    local game
    for game in classic reversed accelerated-misere quilt; do
        expect 0 zeck-build -g $game 14 --store depth
        expect 0 zeck-study strategy -g $game 14
        awk 'NR > 1 && $2 != "-" { print $1 "\t" $3 }' out | sort >listed
        expect 0 zeck-study graph -g $game 14 --best-only
        equal "$(gvpr 'E [$.style == "bold"] { printf("%s\t%s\n", $.tail.name, $.head.name) }' out | sort)" "$(<listed)"
        gvpr 'N [$.class == "loss"] { print($.name) }' out >losses
        equal "$(grep -e '->' out | grep -vc bold)" "$(replies $game <losses | wc -l)"
        equal "$(gvpr 'N [$.class != "win" && $.class != "loss"] { print($.name) }' out)" ""
    done
}

test_grundy_values_of_small_games() {
    # 3+1 ends the game, 2^2 leads to it, 2+1^2 to both, and 1^4 only to that.
    expect 0 zeck-study grundy -g classic 1..4
    equal "$(<out)" "$(row n grundy largest && row 1 0 0 && row 2 1 1 && row 3 0 1 && row 4 0 2)"
    expect 0 zeck-study grundy -g classic --from 2+1+1 --json
    equal "$(<out)" '{"n":4,"grundy":2,"largest":2}'
    # This one is Nim with a single heap.
    expect 0 zeck-study grundy -g reversed-accelerated-bins2 200..201 --bfile grundy
    equal "$(<out)" $'200 100\n201 100'
}

test_an_opening_has_grundy_value_0_when_player_2_wins() {
    expect 0 zeck-study grundy -g reversed 1..90
    equal "$(awk '$2 == 0 { print $1 }' out)" "$(awk '$2 <= 90 && $3 == 2 { print $2 }' "$ROOT/docs/results/reversed.tsv")"
}

test_refusals_come_before_any_work() {
    expect 2 zeck-study grundy -g reversed-misere 5
    contains err "leave out misere"
    expect 2 zeck-study grundy -g classic 5 --from 2+1
    expect 2 zeck-study strategy -g classic 5..6
    contains err "one n at a time"
    local command
    for command in grundy strategy; do
        expect 5 zeck-study $command -g accelerated 900 --memory 1M
        contains err "the largest n that fits is"
        equal "$(<out)" ""
    done
}

run_tests "$@"
