#!/bin/bash
# zeck-build-mpi against zeck-build, in every kind of game and store, and through many deaths.
# shellcheck source=tests/support/mpi.sh
. "$(dirname "$0")/../support/mpi.sh"

# The small n have fewer blocks than ranks.
test_1_2_3_and_8_ranks_give_the_rows_and_values_of_zeck_build() {
    needs_mpi
    local choice store
    for choice in "classic 200" "reversed-misere 200" "accelerated-misere 200" \
        "reversed-accelerated 200" "quilt 100" "accelerated-quilt-misere 100" "c1k2 350" \
        "reversed-accelerated-c2k1 1500" "reversed-bins6 250"; do
        for store in summary outcome depth; do
            same_on_ranks "1 2 3 8" "${choice% *}" "$store" 1 4 30 "${choice#* }"
        done
    done
}

test_20_kills_of_a_rank_end_in_the_unbroken_table() {
    needs_mpi
    RANDOM=1
    local choice words
    for choice in "2 reversed 520 summary" "3 accelerated 460 summary" "8 classic 420 outcome" \
        "3 reversed-accelerated 250 depth"; do
        read -ra words <<<"$choice"
        choose_table "${words[@]:1}"
        build_on "${words[0]}"
        [ "$store" != summary ] || build+=(--checkpoint 0.02)
        survives_rank_kills 5
    done
}

# Single slabs make more runs than are sorted in memory.
test_a_table_of_very_many_runs_is_resumed_and_finished() {
    needs_mpi
    choose_table reversed 590 outcome
    stop_midway TERM --level 4
    build_on 2
    expect 0 "${build[@]}"
    is_whole
    expect 0 zeck-db verify -d db
}

run_tests "$@"
