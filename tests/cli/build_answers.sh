#!/bin/bash
# What zeck-build stores, read back from real files and held against independent answers.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

test_fibonacci_games_to_60_match_the_reference() {
    for game in "${FIBONACCI_GAMES[@]}"; do
        for store in outcome depth; do
            matches_reference "$game" 1 60 "$store"
            matches_reference "$game" 1 60 "$store" --level 4 -j 3
        done
    done
}

test_depths_past_255_match_the_reference() {
    matches_reference classic 145 145 depth
    deepest=$(zeck-db export -d db -g classic 145 | awk '$3 + 0 > most { most = $3 + 0 } END { print most }')
    [ "$deepest" -gt 255 ] || fail "the depths stop at $deepest"
}

test_generalized_games_match_the_reference() {
    while read -r game n; do
        for store in outcome depth; do
            matches_reference "$game" $((n - 1)) "$n" "$store" --level 4
        done
    done <<'END'
c1k2 82
reversed-c1k2-misere 81
accelerated-c1k3 80
reversed-accelerated-c1k9 70
c2k1 200
reversed-c2k1 170
accelerated-c2k1-misere 165
reversed-accelerated-c2k2 225
c3k2-misere 300
accelerated-c4k5 400
reversed-c7k1 600
c9k9 1001
reversed-accelerated-c9k1-misere 500
END
}

test_quilt_to_45_matches_the_reference() {
    for game in {quilt,accelerated-quilt}{,-misere}; do
        matches_reference "$game" 1 45 outcome
        matches_reference "$game" 1 45 depth --level 4
    done
}

# matches_results SIMD GAME STORE: n = 600, where a row has up to five words.
matches_results() {
    rm -rf db
    expect 0 zeck-build -d db -g "$2" 600 --store "$3" --simd "$1"
    equal "$(tail -n +2 out)" "$(awk '$2 == 600' "$ROOT/docs/results/$2.tsv")"
    [ "$3" = summary ] || expect 0 zeck-db verify -d db --rules --sample 5000 --seed 600
}

# kernels_agree SIMD: rows of two words against the reference, of three against the default, and
# longer ones against the known results and the rules.
kernels_agree() {
    zeck-build -d db -g classic 1 --simd "$1" >out 2>err || contains err "does not run"
    [ ! -s err ] || skip "$(<err)"
    for store in outcome depth; do
        for game in "${FIBONACCI_GAMES[@]}" accelerated-quilt; do
            matches_reference "$game" 45 45 "$store" --simd "$1" --level 4
        done
        matches_reference reversed-c2k1 200 200 "$store" --simd "$1"
    done
    for game in classic reversed accelerated reversed-accelerated; do
        choose_table "$game" 270 outcome
        expect 0 "${build[@]}" --simd "$1"
        is_whole
    done
    matches_results "$1" c1k2 outcome
    [ -z "${ZECK_SANITIZED:-}" ] || return 0 # the rest would take many minutes
    matches_results "$1" c1k2 depth
    matches_results "$1" reversed outcome
    matches_results "$1" accelerated outcome
    matches_results "$1" reversed-accelerated summary
}

test_portable_kernels() {
    kernels_agree portable
}

test_avx2_kernels() {
    kernels_agree avx2
}

test_avx512_kernels() {
    kernels_agree avx512
}

# Lists each winning first move on a line of its own, as the reference has its own order.
split_first_moves() {
    awk '{ for (i = split($6, moves, ","); i; i--) print $1, $2, $3, $4, $5, moves[i] }' | sort
}

test_summary_rows_match_the_reference() {
    for game in "${FIBONACCI_GAMES[@]}" accelerated-quilt reversed-c2k1; do
        expect 0 zeck-build -d db -g "$game" 1..40 --store summary
        equal "$(tail -n +2 out | split_first_moves)" \
            "$(zeck-reference "$game" 1 40 | split_first_moves)"
    done
}

# To 129 from Batterman, Jambhale, Miller, Narayanan, Sharma, Yang and Yao; beyond, from RainRat.
test_published_winners_of_reversed() {
    local player_2=(
        3 5 8 9 11 13 14 19 20 23 31 34 37 39 47 49 52 53 55 56 60 61 64 66 70 73 74 76 79 81 84 88
        89 90 92 97 98 102 103 108 109 112 113 114 120 121 124 128 129 131 136 137 142 146 152 156
        157 165 166 167 173 174 175 190 197
    )
    expect 0 zeck-build -d db -g reversed 2..200 --store summary
    equal "$(awk '$3 == 2 { print $2 }' out | xargs)" "${player_2[*]}"
    equal "$(awk '$3 == 1' out | wc -l)" $((199 - ${#player_2[@]}))
}

# known_summaries N POSITIONS: each line of standard input is a game, its winner and its losses.
known_summaries() {
    local game winner losses
    while read -r game winner losses; do
        expect 0 zeck-build -d db -g "$game" "$1" --store summary
        contains out "$(row "$game" "$1" "$winner" "$2" "$losses" '')"
    done
}

# The positions are OEIS A003107. The rest is from a separate solver that shares no code with zeck.
test_known_summaries_at_300() {
    known_summaries 300 75209095 <<'END'
classic 2 18711179
reversed 2 17040023
accelerated 1 2386645
reversed-accelerated 1 2308462
END
}

# Rows of four words, from the same solver.
test_known_summaries_at_421() {
    known_summaries 421 858982668 <<'END'
classic 2 223868491
reversed 1 199345436
accelerated 1 21145802
reversed-accelerated 1 20495919
END
}

test_threads_change_no_value() {
    for choice in "classic 230 outcome" "reversed-accelerated 230 outcome" "reversed 150 depth" \
        "accelerated 150 depth" "quilt 80 outcome"; do
        # shellcheck disable=SC2086  # three words
        choose_table $choice
        for threads in 1 2 7; do
            expect 0 "${build[@]}" -j "$threads" --level 4
            is_whole
            rm -r db
        done
    done
}

run_tests "$@"
