#!/bin/bash
# The published figures, each from its one command. The sources are
#   classic:      Baird-Smith, Epstein, Flint and Miller; for the longest game, Cusenza et al.
#   accelerated:  Garcia-Fernandezsesma, Miller, Rascon, Vandegrift and Yamin
#   reversed:     Batterman, Jambhale, Miller, Narayanan, Sharma, Yang and Yao
# Figures without a source came from a separate plain solver.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# column K: that column of ./out, without its header, on one line.
column() {
    tail -n +2 out | cut -f "$1" | paste -s -d ' '
}

# rounded DIGITS NUMBER...
rounded() {
    LC_ALL=C printf "%.$1f\n" "${@:2}" | paste -s -d ' '
}

# won_by PLAYER: the n of ./out that this player wins.
won_by() {
    awk -v player="$1" '$2 == player { print $1 }' out | paste -s -d ' '
}

test_reversed_winners_sizes_and_share() {
    expect 0 zeck-build -g reversed 2..129 --store summary
    expect 0 zeck-study winners -g reversed 2 10 50 100 129
    equal "$(column 2)" "1 1 1 1 2"
    equal "$(column 6)" "2 22 3697 97075 384715" # OEIS A003107
    equal "$(column 7)" "1 45 19119 674725 2945040"
    equal "$(rounded 3 "$(tail -1 out | cut -f 3)")" 0.617
}

test_the_combine_wins_a_reversed_n_of_two_terms() {
    local i=3 n
    for n in 6 10 16 26 42 68 110 178; do
        expect 0 zeck-build -g reversed $n --store summary
        expect 0 zeck-study winners -g reversed $n
        [[ ,$(column 5), == *,C$((i++)),* ]] || fail "n=$n is won by $(column 5)"
    done
}

test_accelerated_winners_and_their_first_moves() {
    expect 0 zeck-build -g accelerated 1..140 --store summary
    expect 0 zeck-study winners -g accelerated 1..140
    equal "$(won_by 2)" "1 3 4 5 9"
    expect 0 zeck-study winners -g accelerated 10..20
    equal "$(column 4)" "5 1 5 3 2 3 2 3 3 8 9"
}

test_winners_of_the_tribonacci_game_and_the_quilt() {
    expect 0 zeck-build -g c1k2 1..33 --store summary
    expect 0 zeck-study winners -g tribonacci 1..33
    equal "$(won_by 1)" "2 3 6"
    expect 0 zeck-build -g quilt 1..33 --store summary
    expect 0 zeck-study winners -g quilt 1..33
    equal "$(won_by 1)" "2 4"
}

test_longest_classic_games() {
    expect 0 zeck-study lengths -g classic 8 13 21 40
    equal "$(column 3)" "10 20 37 78"
    equal "$(column 4)" "7 12 20 37"
    equal "$(column 5)" "14 26 46 86"
    equal "$(rounded 4 "$(column 6 | cut -d ' ' -f 1)")" 14.3262 # 8 phi^2 - 5 - phi
}

test_both_example_games_replay() {
    expect 0 zeck-study play -g accelerated start:8 --replay '3xC1 C1 2xS2 C1 S3 C2 C4'
    equal "$(tail -1 out)" "$(row 7 1 C4 8 - 1)"
    expect 0 zeck-study play -g accelerated start:11 --replay '4xC1 3xC2 C3 C4'
    equal "$(tail -1 out)" "$(row 4 2 C4 8+3 - 2)"
    expect 0 zeck-study lengths -g accelerated 11 --show shortest
    equal "$(tail -1 out)" "$(row 11 4 4xC1,3xC2,C3,C4)"
}

test_the_shortest_accelerated_game_is_constructed_at_any_n() {
    expect 0 zeck-study lengths -g accelerated 1..60
    local shortest n
    shortest=$(column 2)
    expect 0 zeck-study lengths -g accelerated 1..60 --show shortest --memory 1K
    equal "$(column 2)" "$shortest"
    for n in 1000000000:42 4294967295:45; do
        expect 0 zeck-study lengths -g accelerated "${n%:*}" --show shortest
        expect 0 zeck-study play -g accelerated "start:${n%:*}" --replay "$(column 3)"
        equal "$(tail -1 out | cut -f 1,6)" "$(row "${n#*:}" $((2 - ${n#*:} % 2)))"
    done
}

# shellcheck disable=SC2046  # a column is to be split
test_the_random_accelerated_game_on_100() {
    expect 0 zeck-study random -g accelerated 100
    equal "$(rounded 6 $(column 2-3))" "39.627178 5.850602"

    expect 0 zeck-study random -g accelerated 100 --histogram
    equal "$(awk 'NR > 1 { p += $2; m += $1 * $2; s += $1 * $1 * $2 }
        END { printf "%.6f %.5f %.4f", p, m, sqrt(s - m * m) }' out)" "1.000000 39.62718 5.8506"

    # The paper's 9,999 games gave 39.6 and 5.8, to one decimal.
    expect 0 zeck-study random -g accelerated 100 --games 9999
    equal "$(awk 'NR > 1 { print ($2 - 39.6) ^ 2 < (0.05 + 3 * $7) ^ 2,
        ($3 - 5.8) ^ 2 < (0.05 + 3 * $8) ^ 2, $7 < 0.06, $8 < 0.05 }' out)" "1 1 1 1"
}

test_build_up_goes_to_player_1_when_n_is_odd_or_4() {
    expect 0 zeck-study build-up 1..200
    equal "$(won_by 2)" "2 $(seq -s ' ' 6 2 200)"
}

test_check_refutes_nothing_to_150() {
    expect 3 zeck-study check 1..150 --exact-to 0
    sed 's/.*run: //' err >builds
    expect 0 bash -e builds
    expect 0 zeck-study check 1..150 --exact-to 80
    equal "$(cut -f 2 out | sort | uniq -c | xargs)" "19 holds 8 open 1 status"
    contains out "$(row classic-player-2 holds 148 - -)"
    contains out "$(row accelerated-player-1 holds 141 - -)"
    contains out "$(row accelerated-threes holds 11 - -)"
    contains out "$(row accelerated-threes-lemma holds 5 - -)"
    contains out "$(row classic-longest-attained holds 80 - -)"
    contains out "$(row classic-every-length holds 80 - -)"
    contains out "$(row accelerated-odd-k holds 141 - -)"
    contains out "$(row accelerated-shortest-construction holds 150 - -)"
    # One round from each position of n = 1 to 40, doubled.
    contains out "$(row reversed-repeating-strategy holds "$(zeck-study winners -g reversed 2..40 |
        awk '{ sum += $6 } END { print sum + 1 }')" - -)"
    contains out "$(row reversed-two-terms holds 7 - -)"
    contains out "$(row reversed-player-2-often open 149 54 -)"
    contains out "$(row reversed-golden-share open 149 0.6375838926 -)"
}

run_tests "$@"
