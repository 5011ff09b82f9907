#!/bin/bash
# zeck-study play: against the table, and with --replay.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# The positions that the player was shown, on one line.
shown() {
    grep '^[0-9]' out | paste -s -d ' '
}

test_the_bins_and_the_legal_moves_are_drawn() {
    expect 0 zeck-build -g accelerated 65
    expect 0 zeck-study play -g accelerated 5+2+1^58
    contains out "  F4   5 | o"
    contains out "  F1   1 | $(printf 'o%.0s' {1..50})... 58"
    equal "$(sed -n '/^Legal/,/^>/p' out)" "Legal moves:
  C1  turns 1^2 into 2, up to 29xC1
  C2  turns 2+1 into 3
> "
}

test_a_mistyped_move_costs_nothing() {
    expect 0 zeck-build -g reversed 12 --store depth
    expect 0 zeck-study play -g reversed start:12 < <(printf '%s\r\n' undo S9 'what?' 2xS2 '' Hint ' s4 ' quit S2)
    equal "$(grep -c 'Try again' out)" 4
    contains out "S9 is not a legal move in 8+3+1"
    contains out "C2 wins in 15 turns."
    contains out "The table plays C3."
    equal "$(shown)" "8+3+1 3^4"
}

test_undo_takes_back_a_move_and_its_reply() {
    expect 0 zeck-build -g classic 4
    expect 0 zeck-study play -g classic start:4 <<<$'hint\nC1\nhint\nundo\nundo'
    contains out "Every move loses. The table would play C1."
    contains out "the table wins"
    contains out "the game is over"
    contains out "no move to undo"
    equal "$(shown)" "1^4 3+1 1^4"

    expect 0 zeck-study play -g classic start:4 --second <<<$'u\nC2\nu'
    contains out "you win"
    equal "$(shown)" "2+1^2 3+1 2+1^2"
}

# The hints come from zeck-query, whose line is the table's too.
test_best_play_wins_when_it_should_in_every_family() {
    local game outcome
    for game in reversed reversed-misere accelerated-c2k1 quilt accelerated-quilt-misere; do
        expect 0 zeck-build -g $game 20 --store depth
        outcome=$(zeck-query -g $game -o outcome start:20)
        zeck-query -g $game --line -o move start:20 | grep -vx -e - >line
        expect 0 zeck-study play -g $game start:20 < <(sed -n '1~2p' line)
        contains out "$([ "$outcome" = win ] && echo "you win" || echo "the table wins")"
        equal "$(grep -c 'Try again' out)" 0

        expect 0 zeck-study play -g $game start:20 --replay "$(<line)"
        equal "$(awk '$2 == 1 { print $5 }' out | uniq)" "$outcome"
        equal "$(tail -1 out | cut -f 6)" "$([ "$outcome" = win ] && echo 1 || echo 2)"
    done
}

# The keys are Left, and Up twice. They wait for the prompt, before which the terminal edits lines.
test_a_line_can_be_edited_and_recalled_on_a_terminal() {
    [ -e /dev/pts/ptmx ] || skip "this machine has no pseudo-terminals"
    expect 0 zeck-build -g classic 9
    : >screen
    LC_ALL=C TERM=xterm SHELL=/bin/sh expect 0 timeout 120 \
        script -qfe screen -c "zeck-study play -g classic start:9" < <(
            for _ in {1..1200}; do
                grep -q '> ' screen && break
                sleep 0.05
            done
            printf '1 ∧ 1 2\e[D→\nundo\n\e[A\e[A\nquit\n'
        )
    equal "$(grep -c 'The table plays' out) $(grep -c 'Try again' out)" "2 0"
}

test_play_needs_more_than_a_summary() {
    expect 0 zeck-build -g reversed 12 --store summary
    expect 3 zeck-study play -g reversed start:12
    contains err "run: zeck-build -g reversed 12"
    equal "$(<out)" ""
}

test_a_game_is_read_as_people_write_it() {
    local written clean
    clean=$(zeck-study play -g accelerated start:11 --replay '4xC1 3xC2 C3 C4')
    for written in '4*C1, 3·C_2, c3, C4,' $' 4 x C1\r\n3c2;C3\tC_4\r\n' \
        '4 x 1+1=2 3F_1 + 3F_2 = 3F_3 F_2 ∧ F_3 → F_4, 5 + 3 = 8'; do
        expect 0 zeck-study play -g accelerated 11,0 --list low-first --replay "$written"
        equal "$(<out)" "$clean"
    done
    expect 0 zeck-study play -g quilt start:5 --replay '1 + 1 = 2 1+1=2, 2+2=4 1+4=5' --json
    equal "$(tail -1 out)" '{"turn":4,"player":2,"move":"4+1=5","next":"5","outcome":null,"winner":2}'
}

test_a_wrong_turn_is_named() {
    expect 2 zeck-study play -g reversed 8 --replay 'S4 S4'
    contains err "turn 2: S4 is not a legal move in 5+3"
    equal "$(tail -1 out)" "$(row 1 1 S4 5+3 - -)"
    expect 2 zeck-study play -g reversed 8 --replay 'S4 X3 S3'
    contains err "turn 2: cannot read 'X3'"
    expect 2 zeck-study play -g reversed 8 --replay '8 = 5 + 3 2 + 3 = 5 S2'
    contains err "turn 2: cannot read '2 + 3 = 5': reversed has that move only the other way round"
}

run_tests "$@"
