#!/bin/bash
# zeck-build-mpi against zeck-build.
# shellcheck source=tests/support/mpi.sh
. "$(dirname "$0")/../support/mpi.sh"

# The smallest n have one block, and so fewer blocks than ranks.
test_any_number_of_ranks_gives_the_rows_and_values_of_one() {
    needs_mpi
    same_on_ranks "1 2 3 8" reversed outcome 1 2 9 60 260
    same_on_ranks "2 8" accelerated summary 1 5 60 300 -j 2
}

test_every_kind_of_game_and_store_is_shared() {
    needs_mpi
    same_on_ranks 3 classic-misere depth 7 150 --level 4
    same_on_ranks 2 reversed-accelerated-misere depth 7 150 --level 4 -j 2
    same_on_ranks 3 accelerated-quilt outcome 4 90 --level 5
    same_on_ranks 2 quilt-misere summary 4 110
    same_on_ranks 3 reversed-accelerated-c1k2 outcome 330 --level 4
    same_on_ranks 2 c2k1 depth 900 --level 4
    same_on_ranks 3 reversed-bins6 outcome 240 --level 4 --simd portable
}

test_a_block_larger_than_a_message_arrives_whole() {
    needs_mpi
    same_on_ranks 2 reversed-bins6 depth 330 --level 5
}

test_stored_values_survive_the_death_of_a_rank() {
    needs_mpi
    RANDOM=1
    choose_table accelerated 220 depth
    build_on 3
    survives_rank_kills 3
}

test_a_summary_survives_the_death_of_a_rank() {
    needs_mpi
    RANDOM=2
    choose_table reversed "$(lasting 430)" summary
    build_on 3 --checkpoint 0.01
    survives_rank_kills 3
}

test_a_part_is_resumed_by_any_number_of_ranks() {
    needs_mpi
    for game in reversed reversed-accelerated; do
        choose_table "$game" 210 depth
        stop_midway TERM --level 5
        build_on 3
        resumes --level 4
    done
}

# stop_ranks SIGNAL FILE: stops the build by one rank, until that leaves the file.
stop_ranks() {
    local delay
    for ((delay = whole_time / 4; delay > 0; delay /= 2)); do
        signal_a_rank "$1" "$delay"
        [ -e "$table" ] || [ ! -s "$2" ] || return 0
        rm -rf db
    done
    fail "SIG$1 never left $2"
}

test_a_signal_to_one_rank_stops_them_all_with_the_work_saved() {
    needs_mpi
    RANDOM=3
    choose_table reversed "$(lasting 380)" outcome
    build_on 3
    stop_ranks TERM "$table.part"
    equal "$ended" 143
    build_on 2
    expect 0 "${build[@]}"
    is_whole
}

test_the_checkpoint_of_other_ranks_is_refused_and_kept() {
    needs_mpi
    RANDOM=4
    choose_table accelerated "$(lasting 480)" summary
    build_on 2
    stop_ranks USR1 "$table.checkpoint.part"
    cp "$table.checkpoint.part" saved
    expect 2 zeck-build -d db -g "$game" "$n" --store summary
    contains err "was saved by 2 ranks, and cannot be resumed by 1; run with 2"
    cmp saved "$table.checkpoint.part"
    expect 0 "${build[@]}" -j 2
    equal "$(own_messages)" ""
    is_whole
}

test_ranks_and_checkpoint_are_refused_where_they_mean_nothing() {
    expect 2 zeck-build -g reversed --ranks 4 9
    contains err "mpirun -n 4 --map-by node --bind-to none zeck-build-mpi"
    expect 2 zeck-build -g reversed --plan --ranks 0 9
    expect 2 zeck-build -g reversed --checkpoint 5 9
    expect 2 zeck-build -g reversed --store summary --checkpoint 5m 9
}

test_the_plan_shares_the_work_and_keeps_to_the_speed_of_memory() {
    skip_if_sanitized "the threads would be slower than the memory"
    local options=(-g reversed --store summary 1200) alone
    local largest=(-g reversed --store summary --largest --memory 300M -j 1)
    alone=$(planned seconds "${options[@]}" -j 512)
    equal "$(planned seconds "${options[@]}" -j 1024)" "$alone"
    ((4 * $(planned seconds "${options[@]}" -j 1024 --ranks 8) < alone)) || fail "8 ranks gain little"
    (($(planned n "${largest[@]}" --ranks 8) > $(planned n "${largest[@]}"))) || fail "no larger n"
}

test_a_failure_to_write_ends_every_rank_and_is_told_once() {
    needs_mpi
    choose_table classic 250 depth
    build_on 3
    expect 5 "${MPIRUN[@]}" -n 3 prlimit --fsize=$((7 << 20)) zeck-build-mpi -d db -g "$game" "$n" --store depth
    equal "$(grep -c '^zeck-build-mpi: cannot write.*raise the file-size limit' err)" 1
    resumes -j 2
}

test_usage_and_refusals_are_told_once() {
    needs_mpi
    expect 0 on_ranks 2 --version
    equal "$(<out)" "$(zeck-build --version | sed 's/ /-mpi /')"
    expect 2 on_ranks 2 -g chess 5
    equal "$(own_messages | wc -l)" 1
    expect 5 on_ranks 2 -g reversed --store summary --memory 100M 900
    contains err "of memory for each rank and 100 MiB is available"
}

test_only_rank_0_needs_the_environment_and_the_working_folder() {
    needs_mpi
    mkdir elsewhere
    choose_table reversed 210 depth
    stop_midway TERM
    expect 0 "${MPIRUN[@]}" -n 1 env ZECK_GAME=reversed ZECK_DB=db zeck-build-mpi --store depth 210 \
        : -n 1 env -C elsewhere ZECK_GAME=classic zeck-build-mpi
    is_whole
}

test_the_plan_bounds_each_ranks_memory() {
    needs_mpi
    skip_if_sanitized
    local options=(-d db -g reversed --store summary -j 1 620)
    expect 0 "${MPIRUN[@]}" -n 3 /usr/bin/time -a -o peaks -f %M zeck-build-mpi "${options[@]}"
    equal "$(wc -l <peaks)" 3
    local peak=$((1024 * $(sort -n peaks | tail -1))) planned
    planned=$(planned memory_bytes --ranks 3 "${options[@]}")
    ((peak <= planned)) || fail "planned $planned bytes, and took $peak"
}

run_tests "$@"
