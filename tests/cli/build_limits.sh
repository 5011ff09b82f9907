#!/bin/bash
# Builds that run short of memory, disk or threads, and the plan that foretells it.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

# limited OPTION VALUE COMMAND...: runs the command under a ulimit.
limited() (
    ulimit "$1" "$2"
    exec "${@:3}"
)

# Reads "the largest n that fits is N" from the last message.
n_that_fits() {
    grep -oP 'largest n that fits is \K\d+' err || fail "no n that fits is named in: $(<err)"
}

test_the_plan_builds_nothing_and_answers_for_what_cannot_fit() {
    expect 0 zeck-build -d db -g reversed --plan 100 3000
    equal "$(head -1 out)" "$(row game n positions memory_bytes disk_bytes seconds)"
    contains out "$(row reversed 100 97075 '')"
    contains out "$(row reversed 3000 '')"
    [ ! -e db ] || fail "--plan made the folder"
}

test_the_plan_says_which_n_do_not_fit() {
    expect 0 zeck-build -g reversed --plan 1..50
    equal "$(<err)" ""
    expect 5 zeck-build -g reversed --memory 40M -j 2 600
    local fits
    fits=$(n_that_fits)
    expect 0 zeck-build -g reversed --memory 40M -j 2 --plan "$((fits - 2))..$((fits + 2))"
    equal "$(wc -l <out) $(wc -l <err)" "6 1"
    contains err "n=$((fits + 1)) and above do not fit the memory"
    expect 0 zeck-build -g reversed --plan 100 3000
    contains err "n=3000 and above do not fit the memory"
    contains err "n=3000 and above do not fit the disk"
}

test_largest_is_the_last_n_that_a_build_accepts() {
    for game in reversed accelerated-quilt reversed-bins3; do
        local options=(-g "$game" --store summary --memory 40M -j 2) n
        expect 0 zeck-build "${options[@]}" --largest
        n=$(tail -n +2 out | cut -f2)
        equal "$(cut -f1-4 out)" "$(zeck-build "${options[@]}" --plan "$n" | cut -f1-4)"
        [ ! -e zeck-tables ] || fail "--largest made the folder"
        expect 5 zeck-build "${options[@]}" $((n + 1))
        equal "$(n_that_fits)" "$n"
    done
    expect 5 zeck-build -g reversed --largest --memory 1M
    contains err "not even n=1 fits"
}

test_largest_keeps_to_the_hours_the_disk_and_the_limit_on_n() {
    expect 0 zeck-build -g reversed --largest --memory 1T --hours 0.01 --json
    jq -e '.seconds <= 36 and .seconds >= 18' out >/dev/null || fail "$(<out)"
    expect 0 zeck-build -g c1k2 --largest --store depth
    equal "$(<err)" ""
    expect 0 zeck-build -g reversed-bins2 --largest --memory 1G
    contains out "$(row reversed-bins2 1000000 500001)"
}

test_largest_and_hours_refuse_what_makes_no_sense() {
    expect 2 zeck-build -g reversed --largest 100
    expect 2 zeck-build -g reversed --hours 1 100
    for hours in 0 -1 '' . 1h 1,5 inf 1.2.3; do
        expect 2 zeck-build -g reversed --largest --hours "$hours"
        contains err "--hours takes a number"
    done
}

test_the_plan_bounds_memory_and_foretells_disk() {
    skip_if_sanitized
    for choice in "reversed "{330,331}" outcome" "accelerated 300 outcome -j 7" "classic 300 depth"; do
        # shellcheck disable=SC2086  # several words
        meets_plan $choice
        within_a_quarter "disk for $choice" "$disk_percent"
    done
    meets_plan reversed 1 depth
    meets_plan accelerated-quilt 120 summary
}

test_a_range_stays_within_its_memory() {
    skip_if_sanitized
    options=(-d db -g reversed -j 2)
    memory=$(planned memory_bytes "${options[@]}" 330)
    takes_at_most "$memory" "${options[@]}" 280..330 --memory "$memory"
}

test_the_plan_counts_tables_built_side_by_side() {
    skip_if_sanitized
    options=(-d db -g accelerated 270..285 -j 8)
    takes_at_most "$(planned memory_bytes "${options[@]}" | sort -n | tail -1)" "${options[@]}"
}

test_a_range_needs_few_open_files() {
    expect 0 limited -n 24 zeck-build -d db -g reversed 1..100 -j 4
}

test_an_address_space_limit_is_met_up_front() {
    skip_if_sanitized
    expect 5 limited -v 150000 zeck-build -d db -g accelerated 100 600 --store summary -j 2
    [ "$(n_that_fits)" -lt 600 ] || fail "$(<err)"
    equal "$(find . -name '*.zdb*')" ""
}

test_too_little_memory_is_refused_up_front_with_what_fits() {
    options=(-d db -g reversed --store summary -j 2 --memory 64M)
    expect 5 zeck-build "${options[@]}" 1..900
    contains err "of memory"
    contains err "64.0 MiB"
    equal "$(find . -name '*.zdb*')" ""
    fits=$(n_that_fits)
    [ "$(planned memory_bytes "${options[@]}" "$fits")" -le $((64 << 20)) ] || fail "$fits is over"
    expect 5 zeck-build "${options[@]}" $((fits + 1))
}

test_a_table_takes_finer_blocks_and_fewer_threads_to_fit() {
    skip_if_sanitized
    choose_table accelerated 350 depth
    options=(-d db -g accelerated 350 --store depth)
    for threads in 8 1; do
        memory=$(planned memory_bytes "${options[@]}" -j "$threads" --level 4)
        [ "$(planned memory_bytes "${options[@]}" -j "$threads")" -gt "$memory" ] ||
            fail "the usual level fits too"
        equal "$(planned memory_bytes "${options[@]}" -j "$threads" --memory "$memory")" "$memory"
        takes_at_most "$memory" "${options[@]}" -j "$threads" --memory "$memory"
        is_whole
        rm -r db
    done
    expect 5 zeck-build "${options[@]}" --memory "$memory" -j 8
    contains err "fits with fewer --threads"
    expect 5 zeck-build "${options[@]}" --memory "$memory" --level 6
    contains err "fits without --level"
    takes_at_most "$memory" "${options[@]}" --memory "$memory"
    is_whole
}

test_no_n_past_the_largest_that_fits_does_fit() {
    options=(-d db -g accelerated --store depth --memory 40M)
    expect 5 zeck-build "${options[@]}" 500
    fits=$(n_that_fits)
    for n in $((fits + 1)) $(seq $((fits + 2)) 17 450); do
        expect 5 zeck-build "${options[@]}" "$n"
        equal "$(n_that_fits)" "$fits"
    done
    expect 0 zeck-build "${options[@]}" "$fits"
}

# Each n is planned alone, as a range reports its peak so far.
test_planned_memory_does_not_fall_as_n_grows() {
    while read -r game store threads ns; do
        most=0
        # shellcheck disable=SC2086  # three numbers
        for n in $(seq $ns); do
            memory=$(planned memory_bytes -g "$game" --store "$store" -j "$threads" "$n")
            ((10 * memory > 9 * most)) || fail "$game $store falls to $memory at n=$n from $most"
            ((memory < most)) || most=$memory
        done
    done <<'END'
accelerated depth 64 140 40 380
reversed summary 2 290 15 380
c2k1 summary 2 4000 100 4300
END
}

test_a_resumed_table_is_held_to_the_memory_at_its_own_level() {
    choose_table quilt 165 outcome
    options=(-d db -g quilt -j 1)
    memory=$(planned memory_bytes "${options[@]}" 166)
    [ "$(planned memory_bytes "${options[@]}" 165 --level 4)" -gt "$memory" ] || fail "level 4 fits"
    stop_midway TERM --level 4
    saved=$(cksum <"$table.part")
    expect 5 zeck-build "${options[@]}" 165..166 --memory "$memory"
    contains err "n=165 needs"
    contains err "begun at level 4"
    equal "$(cksum <"$table.part")" "$saved"
}

# The least limit that the builder accepts must do, whatever the threads' stacks and buffers take.
test_an_address_space_that_is_accepted_is_enough() {
    skip_if_sanitized
    for choice in "330 -j 8" "250..260 -j 8" "330 -j 1"; do
        for ((kib = 12000; ; kib += 500)); do
            rm -rf db
            # shellcheck disable=SC2086  # several words
            limited -v "$kib" zeck-build -d db -g reversed $choice >out 2>err && break
            contains err "is available"
        done
    done
}

test_the_first_row_of_a_long_range_needs_no_plan_for_the_rest() {
    first=$(limited -t 20 zeck-build -d db -g c9k9 --store summary 1..100000 --memory 1T |
        head -2 | tail -1) || true
    equal "$first" "$(row c9k9 1 2 1 1 -)"
}

test_far_more_threads_than_processors_give_the_same_table() {
    choose_table reversed 300 outcome
    OMP_PROC_BIND=true OMP_STACKSIZE=16K expect 0 "${build[@]}" -j 1000
    is_whole
}

# No disk holds these tables, and planning each of them would take many minutes.
test_a_long_range_is_refused_without_planning_it_all() {
    expect 5 timeout 60 zeck-build -d db -g c9k9 1..300000 --store depth --memory 1T
    contains err "of disk"
}

test_a_file_size_limit_gives_exit_5_and_loses_nothing() {
    choose_table reversed 330 outcome
    stop_midway TERM
    expect 0 zeck-build -d db -g reversed 11
    expect 5 limited -f $(($(part_bytes) / 1024 + 16)) "${build[@]}"
    contains err "$table"
    contains err "file-size limit"
    expect 0 zeck-db verify -d db -g reversed 11
    rm db/reversed-11.outcome.zdb
    resumes -j 2
}

# Runs a function of this script where ./db can be a small tmpfs that no other process sees.
with_private_mounts() {
    unshare -rm true 2>/dev/null || skip "this machine allows no private mounts"
    expect 0 unshare -rm "$ROOT/tests/cli/build_limits.sh" "$1"
}

mount_db() {
    mkdir db
    mount -t tmpfs -o "size=$1" tmpfs db
}

refuses_a_small_disk() {
    mount_db 3m
    expect 5 zeck-build -d db -g reversed 400
    contains err "3.0 MiB"
    contains err "--store summary"
    expect 0 zeck-build -d db -g reversed "$(n_that_fits)"
    rm db/*
    # Each of these fits alone.
    expect 5 zeck-build -d db -g reversed 240..250
    equal "$(ls db)" ""
    umount db
}

test_too_little_disk_is_refused_up_front_with_what_fits() {
    with_private_mounts refuses_a_small_disk
}

outlives_a_full_disk() {
    choose_table reversed 330 outcome
    mount_db 32m
    expect 0 zeck-build -d db -g reversed 11
    freeze_builder
    cat /dev/zero >db/filler 2>/dev/null || true
    thaw_builder
    equal "$ended" 5
    contains err "No space left"
    expect 0 zeck-db verify -d db -g reversed 11
    rm db/filler db/reversed-11.outcome.zdb
    expect 0 "${build[@]}"
    is_whole
    umount db
}

test_a_disk_that_fills_gives_exit_5_and_loses_nothing() {
    with_private_mounts outlives_a_full_disk
}

# The address space grows until the build fits, so that it fails at one allocation after another.
test_a_failed_allocation_gives_exit_5_and_loses_nothing() {
    skip_if_sanitized
    choose_table accelerated 300 outcome
    stop_midway TERM
    saved=$(part_bytes) refusals=0
    for ((kib = 8000; ; kib += kib / 8)); do
        limited -v "$kib" "${build[@]}" -j 2 >out 2>err && break
        equal "exit $? under $kib KiB" "exit 5 under $kib KiB"
        grep -qE 'memory|thread' err || fail "under $kib KiB: $(<err)"
        [ "$(part_bytes)" -ge "$saved" ] || fail "the saved part shrank under $kib KiB"
        [ $((++refusals)) -lt 60 ] || fail "no limit is enough"
    done
    [ "$refusals" -gt 0 ] || fail "no allocation failed"
    is_whole
}

test_refused_threads_give_exit_5() {
    skip_if_sanitized
    expect 5 limited -v 1000000 zeck-build -d db -g reversed 200 -j 1000
    contains err "fewer --threads"
    equal "$(find . -name '*.zdb*')" ""
}

run_tests "$@"
