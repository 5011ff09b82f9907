#!/bin/bash
# Summaries that are stopped, killed or damaged, and then run again.
# shellcheck source=tests/support/builder.sh
. "$(dirname "$0")/../support/builder.sh"

build_shims

choose_summary() {
    choose_table "$1" "$(lasting "$2")" summary
    checkpoint=$table.checkpoint.part
}

# leave_checkpoint SIGNAL [OPTION...]: the machine's pace is unknown, so it tries several moments.
leave_checkpoint() {
    local delay=$((whole_time / 2)) _
    for _ in {1..20}; do
        signal_after "$1" "$delay" "${@:2}"
        if [ -e "$table" ]; then
            rm "$table"
            delay=$((delay / 2))
        elif [ "$(stat -c %s "$checkpoint" 2>/dev/null || echo 0)" -gt $((256 << 10)) ]; then
            return
        else
            delay=$((delay * 3 / 2))
        fi
    done
    fail "SIG$1 never left a checkpoint"
}

# The layer at which the checkpoint goes on.
saved_layer() {
    od -An -j 71 -N 4 -t u4 --endian=big "$checkpoint" | tr -d ' '
}

test_a_signal_saves_a_summary_and_other_options_resume_it() {
    local choice words
    for choice in "INT reversed 420" "TERM accelerated-misere 400" "HUP quilt 160" \
        "USR1 reversed-accelerated-c1k2 680"; do
        read -ra words <<<"$choice"
        choose_summary "${words[@]:1}"
        leave_checkpoint "${words[0]}" -j 1
        equal "$(ls db)" "${checkpoint#db/}"
        expect 0 "${build[@]}" -j 3 --level 7 --simd portable
        equal "$(<err)" ""
        is_whole
    done
}

test_a_resumed_summary_goes_on_from_its_checkpoint() {
    choose_summary reversed 440
    leave_checkpoint TERM
    local first
    first=$(saved_layer)
    cp "$checkpoint" saved
    start_builder --checkpoint 0.0001
    while cmp -s saved "$checkpoint" && kill -0 "$builder"; do :; done
    kill -KILL "$builder"
    await_builder
    (($(saved_layer) > first)) || fail "it went from layer $first to $(saved_layer)"
}

test_checkpoints_come_by_themselves_in_a_long_run() {
    choose_summary reversed 480
    build=("${faulty[@]}" CLOCK_FACTOR=100000 "${build[@]}")
    start_builder
    until [ -e "$checkpoint" ]; do kill -0 "$builder"; done
    await_builder
    is_whole
}

test_kills_between_and_during_checkpoints_lose_nothing_else() {
    RANDOM=1
    choose_summary reversed-accelerated 400
    local kills=0 saved=0
    while ((kills < 12 || saved == 0)); do
        signal_after KILL $((whole_time * RANDOM / 32768)) --checkpoint 0.005
        equal "$(<err)" ""
        kills=$((kills + (ended != 0)))
        [ ! -e "$checkpoint" ] || saved=$((saved + 1))
        ((kills < 200)) || fail "no kill left a checkpoint"
        start_over_if_finished
    done
    expect 0 "${build[@]}"
    is_whole
}

test_a_damaged_checkpoint_is_told_of_and_never_used() {
    choose_summary accelerated 400
    leave_checkpoint TERM
    mv "$checkpoint" saved
    local size damage
    size=$(stat -c %s saved)
    for damage in empty cut head layer sums window checksum; do
        cp saved "$checkpoint"
        case $damage in
        empty) : >"$checkpoint" ;;
        cut) truncate -s -1 "$checkpoint" ;;
        head) overwrite "$checkpoint" 3 1 ;;
        layer) overwrite "$checkpoint" 74 1 ;;
        sums) overwrite "$checkpoint" $((65536 + 8)) 1 ;;
        window) overwrite "$checkpoint" $((size - 1000)) 1 ;;
        checksum) overwrite "$checkpoint" $((size - 1)) 1 ;;
        esac
        expect 0 "${build[@]}"
        equal "$(<err)" "zeck-build: $checkpoint is damaged; the table is started afresh"
        is_whole
        rm "$table"
    done
}

test_the_checkpoint_of_another_table_is_refused_and_kept() {
    choose_summary classic 420
    leave_checkpoint TERM
    mv "$checkpoint" "db/classic-misere-$n.summary.zdb.checkpoint.part"
    expect 2 zeck-build -d db -g classic-misere --store summary "$n" 5
    contains err "is the checkpoint of another table"
    equal "$(ls db)" "$(printf '%s\n' classic-misere-{"$n".summary.zdb.checkpoint.part,5.summary.zdb})"
}

test_a_checkpoint_goes_once_a_richer_table_answers() {
    choose_summary reversed 400
    leave_checkpoint TERM
    expect 0 zeck-build -d db -g reversed "$n"
    expect 0 "${build[@]}"
    equal "$(ls db)" "reversed-$n.outcome.zdb"
}

test_a_checkpoint_that_cannot_be_written_costs_only_a_warning() {
    choose_summary reversed 420
    expect 0 prlimit --fsize=$((100 << 10)) "${build[@]}" --checkpoint 0.01
    contains err "draft.part: File too large; the work since the"
    is_whole
}

test_a_disk_too_small_for_a_checkpoint_is_told_of_at_the_start() {
    choose_summary reversed 420
    expect 0 "${faulty[@]}" FREE_BYTES=$((20 << 10)) "${build[@]}" --checkpoint 0.01
    equal "$(sed -E 's/up to [0-9]+ MiB/up to N MiB/' err)" "zeck-build: a checkpoint of reversed n=$n takes up to N MiB, \
and twice that while it is replaced, but 0 MiB is free in db; going on without any that does not fit"
    is_whole
}

test_a_builder_whose_part_is_taken_writes_no_more_checkpoints() {
    choose_summary reversed 480
    start_builder --checkpoint 0.001
    until [ -e "$checkpoint" ]; do kill -0 "$builder"; done
    kill -STOP "$builder"
    while [[ $(ps -o state= -p "$builder") == [RSD] ]]; do :; done
    rm -f "$table".*
    echo "another builder's" >"$checkpoint"
    exec 9>"$table.part"
    flock 9
    thaw_builder
    equal "$ended $(<"$checkpoint")" "6 another builder's"
}

run_tests "$@"
