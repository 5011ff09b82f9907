#!/bin/bash
# Builds that are stopped, killed or damaged, and then run again.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

test_50_kills_end_in_the_unbroken_table() {
    RANDOM=1
    choose_table reversed 300 outcome
    survives_kills 14
    choose_table accelerated 300 outcome
    survives_kills 12
    choose_table classic 190 depth
    survives_kills 12
    choose_table reversed-accelerated 190 depth
    survives_kills 12
}

test_sigint_and_sigterm_save_the_work() {
    choose_table reversed 330 outcome
    for signal in INT TERM; do
        stop_midway "$signal"
        resumes -j 2
        rm "$table"
    done
}

test_every_kind_of_table_resumes_with_other_options() {
    for choice in "classic-misere 320 outcome" "accelerated 320 outcome" "reversed 210 depth" \
        "reversed-accelerated 210 depth" "reversed-accelerated-c1k2 480 outcome" \
        "accelerated-quilt 120 outcome" "quilt-misere 95 depth"; do
        # shellcheck disable=SC2086  # three words
        choose_table $choice
        stop_midway TERM -j 1 --level 4
        resumes -j 3 --level 6 --memory 200M --simd portable
    done
}

test_a_stopped_summary_range_keeps_the_rows_that_it_printed() {
    build=(zeck-build -d db -g reversed 1..30 700 --store summary)
    start_builder
    until grep -qs "^$(row reversed 30 '')" builder.out; do kill -0 "$builder"; done
    kill -KILL "$builder"
    await_builder
    equal "$(zeck-db list -d db | cut -f 1-6)" "$(<out)"
}

test_a_damaged_part_never_reaches_the_table() {
    choose_table accelerated 300 outcome
    stop_midway TERM
    saved=$(part_bytes)
    mv "$table.part" saved.part
    for damage in empty cut cut_in_a_page meta_pages values last_page; do
        cp saved.part "$table.part"
        case $damage in
        empty) : >"$table.part" ;;
        cut) truncate -s $((saved / 2 & -4096)) "$table.part" ;;
        cut_in_a_page) truncate -s $((saved / 2 + 1)) "$table.part" ;;
        meta_pages) overwrite "$table.part" 0 8192 ;;
        values) overwrite "$table.part" $((saved / 2)) 1 ;;
        last_page) overwrite "$table.part" $((saved - 4096)) 4096 ;;
        esac
        expect 0 "${build[@]}"
        is_whole
        expect 0 zeck-db verify -d db
        rm "$table"
    done
}

test_the_part_of_another_table_is_not_resumed() {
    choose_table classic 300 outcome
    stop_midway TERM
    mv "$table.part" other.part
    choose_table classic-misere 300 outcome
    mkdir db
    cp other.part "$table.part"
    expect 0 "${build[@]}"
    cmp other.part db/*.aside-*
    rm db/*.aside-*
    is_whole
}

run_tests "$@"
