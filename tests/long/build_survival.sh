#!/bin/bash
# Builds long enough to commit on their own, and to reach a line of progress.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

build_shims

test_50_kills_end_in_the_unbroken_table() {
    RANDOM=2
    choose_table reversed 520 outcome
    survives_kills 14
    choose_table accelerated 500 outcome
    survives_kills 12
    choose_table classic 360 depth
    survives_kills 12
    choose_table reversed-accelerated 360 depth
    survives_kills 12
}

test_a_kill_keeps_what_was_committed() {
    for game in reversed accelerated; do
        choose_table "$game" 560 outcome
        stop_midway KILL
        resumes -j 1
    done
}

# The table is several times the size of the address space.
test_a_large_table_outlives_kills_under_a_small_address_space() {
    skip_if_sanitized
    table=db/reversed-700.outcome.zdb
    build=(bash -c 'ulimit -v 409600; exec zeck-build -d db -g reversed 700')
    for megabytes in 100 400 800 1100; do
        start_builder
        until [ "$(part_bytes)" -gt $((megabytes << 20)) ]; do
            kill -0 "$builder" || fail "the build ended early: $(<builder.err)"
            sleep 0.01
        done
        kill -KILL "$builder"
        await_builder
        equal "$ended $(<err)" "137 "
    done
    expect 0 "${build[@]}"
    mv out row
    expect 0 zeck-db verify -d db
    expect 0 zeck-build -d summaries -g reversed 700 --store summary
    equal "$(<row)" "$(<out)"
}

# Nine minutes pass in a tenth of a second, which no disk can keep up with.
test_a_checkpoint_that_would_take_too_long_is_put_off() {
    choose_table reversed 780 summary
    expect 0 "${faulty[@]}" CLOCK_FACTOR=5000 "${build[@]}" --quiet
    equal "$(grep -c 'so to keep them within 5% of the time' err)" 1
    is_whole
}

test_eight_builders_many_times_over() {
    build_together 100 1 170
}

test_a_log_gets_a_plain_line_after_30_seconds() {
    choose_table reversed 400 outcome
    freeze_builder
    sleep 31
    thaw_builder
    is_whole
    grep -qxE 'zeck-build: n=400, [0-9]+%, [ .0-9a-z]+/s, [0-9a-z ]+ left' err ||
        fail "no line of progress: $(<err)"
}

run_tests "$@"
