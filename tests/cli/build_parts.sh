#!/bin/bash
# Parts of tables that take several chunks, with faults put in at exact moments.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

CHUNK=$((6 << 20))
build_shims

errno() {
    python3 -c "import errno; print(errno.$1)"
}

choose_large_table() {
    choose_table classic 290 depth
    [ "$whole_bytes" -gt $((4 * CHUNK)) ] || fail "$table is too small to test with"
}

# killed SETTING...: builds until the fault strikes.
killed() {
    expect 137 "${faulty[@]}" "$@" "${build[@]}" 2>/dev/null
}

# halted SETTING...: leaves $builder stopped by the fault.
halted() {
    local plain=("${build[@]}")
    build=("${faulty[@]}" "$@" "${plain[@]}")
    start_builder
    build=("${plain[@]}")
    until [[ $(ps -o state= -p "$builder") == T ]]; do kill -0 "$builder"; done
}

test_each_kill_between_or_within_commits_keeps_the_earlier_ones() {
    choose_large_table
    saved=0
    for torn in 0 100 $((CHUNK / 2)); do
        killed KILL_AT_CHUNK=2 TORN_BYTES="$torn"
        equal "$(<err)" ""
        [ "$(part_bytes)" -gt $((saved + CHUNK / 2)) ] || fail "a commit was lost"
        saved=$(($(part_bytes) - torn))
    done
    resumes -j 2
    equal "$(<err)" ""
    expect 0 zeck-db verify -d db
}

test_damage_is_told_at_once_and_only_its_blocks_are_solved_again() {
    choose_large_table
    killed KILL_AT_CHUNK=4
    saved=$(part_bytes)
    mv "$table.part" saved.part
    # In the label, a page's head, a frame, and the last journal.
    for offset in 8190 8192 $((saved / 2)) $((saved - 1)); do
        cp saved.part "$table.part"
        overwrite "$table.part" "$offset" 1
        killed KILL_AT_CHUNK=1
        [ "$offset" = 8192 ] || contains err "$table.part is damaged"
        resumes -j 2
        expect 0 zeck-db verify -d db
        rm "$table"
    done
}

test_a_part_outlives_a_table_that_is_not_sound() {
    choose_large_table
    expect 0 "${build[@]}"
    mv "$table" flipped
    overwrite flipped $((whole_bytes / 2)) 4
    : >empty
    killed KILL_AT_CHUNK=3
    for unsound in empty flipped; do
        cp "$unsound" "$table"
        expect 4 "${build[@]}"
        contains err "$table"
        rm "$table"
    done
    resumes -j 2
}

test_a_table_that_appears_meanwhile_must_be_sound_too() {
    choose_large_table
    halted STOP_AT_CHUNK=2
    : >"$table"
    thaw_builder
    equal "$ended" 4
    rm "$table"
    # With nothing left to solve, no chunk is written.
    expect 0 "${faulty[@]}" KILL_AT_CHUNK=1 "${build[@]}"
    is_whole
}

test_a_file_that_is_no_part_of_ours_is_set_aside_whole() {
    choose_table reversed 60 outcome
    mkdir db
    seq 100000 >text
    echo begun >short
    # The parts of zeck 1.0 were LMDB files, as its tables are.
    cp "$ROOT/tests/golden/reversed-110.outcome.zdb" lmdb
    expect 137 "${faulty[@]}" KILL_AT_LINK=1 zeck-build -d . -g reversed 61 2>/dev/null
    for other in text short lmdb reversed-61.outcome.zdb.part; do
        cp "$other" "$table.part"
        expect 0 "${build[@]}"
        aside=$(echo db/*.aside-*)
        contains err "$aside"
        cmp "$other" "$aside"
        rm "$aside"
        is_whole
        rm "$table"
    done
}

test_a_finished_part_is_never_written_again() {
    choose_large_table
    killed KILL_AT_LINK=1
    ln "$table.part" same_file
    cp same_file before
    expect 0 "${faulty[@]}" KILL_AT_CHUNK=1 "${build[@]}"
    equal "$(<err)" ""
    is_whole
    cmp same_file before
}

test_a_table_that_does_not_read_back_is_not_published() {
    choose_large_table
    expect 4 "${faulty[@]}" LOSE_PAGES=1 "${build[@]}"
    equal "$(echo db/*)" "$table.part"
    expect 0 "${build[@]}"
    is_whole
}

test_removing_one_part_costs_no_other_table() {
    build=(zeck-build -d db -g reversed --store depth 1..60 -j 1)
    expect 0 "${build[@]}"
    mv out rows
    rm -r db
    halted STOP_AT_LINK=1
    rm db/reversed-30.depth.zdb.part
    thaw_builder
    equal "$ended $(<out)" "0 $(<rows)"
    equal "$(find db -type f | wc -l)" 60
    expect 0 zeck-db verify -d db
}

test_it_builds_and_resumes_without_locks_or_links() {
    choose_large_table
    plain=("${build[@]}")
    for code in ENOSYS ENOLCK EOPNOTSUPP; do
        lacks=("FLOCK_ERRNO=$(errno "$code")")
        [ "$code" != ENOSYS ] || lacks+=("LINK_ERRNO=$(errno EPERM)")
        build=("${faulty[@]}" "${lacks[@]}" "${plain[@]}")
        killed KILL_AT_CHUNK=3 TORN_BYTES=5000
        saved=$(($(part_bytes) - 5000))
        cp "$table.part" saved.part
        echo "a copy that a kill cut short" >"$table.copy.part"
        killed KILL_AT_CHUNK=1
        equal "$(part_bytes)" "$saved"
        expect 0 "${build[@]}"
        is_whole
        cmp -i 8192 -n $((saved - 8192)) saved.part "$table"
        rm "$table"
    done
}

# The first builder is about to publish when the second takes the name, with a part that is cut
# short. The first must never give that file the table's name.
test_without_locks_no_builder_publishes_the_file_of_another() {
    choose_large_table
    no_locks=FLOCK_ERRNO=$(errno ENOSYS)
    halted "$no_locks" LINK_ERRNO="$(errno EPERM)" STOP_AT_LINK=1
    killed "$no_locks" KILL_AT_LINK=1
    truncate -s $((2 * CHUNK)) "$table.part"
    thaw_builder
    is_whole
    expect 0 zeck-db verify -d db
}

test_without_locks_a_second_builder_takes_over() {
    choose_large_table
    no_locks=FLOCK_ERRNO=$(errno ENOLCK)
    halted "$no_locks" STOP_AT_CHUNK=2
    expect 0 "${faulty[@]}" "$no_locks" "${build[@]}"
    cp "$table" published
    thaw_builder
    is_whole
    cmp "$table" published
}

test_without_locks_eight_builders_leave_only_whole_tables() {
    export LD_PRELOAD=$shims/faults.so ASAN_OPTIONS=${faulty[2]#*=}
    FLOCK_ERRNO=$(errno EOPNOTSUPP) build_together 3 120 170
}

run_tests "$@"
