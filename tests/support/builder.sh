# shellcheck shell=bash
# What the tests of zeck-build share. The table under test is "$game" "$n" "$store", in ./db.

# shellcheck source=tests/support/cli.sh
. "$(dirname "${BASH_SOURCE[0]}")/cli.sh"
set -o pipefail

# shellcheck disable=SC2034  # used by the scripts that source this one
FIBONACCI_GAMES=({classic,reversed,accelerated,reversed-accelerated}{,-misere})

# matches_reference GAME FROM TO STORE [OPTION...]: builds the range afresh, and compares every
# position of every table with the reference solver's.
matches_reference() {
    local game=$1 from=$2 to=$3 store=$4 n
    shift 4
    rm -rf db
    expect 0 zeck-build -d db -g "$game" "$from..$to" --store "$store" "$@"
    zeck-db export -d db -g "$game" "$from..$to" | tail -n +2 |
        cmp - <(zeck-reference "$game" "$from" "$to" "$store") ||
        fail "$store of $game $from..$to differs from the reference, with: $*"
}

# decoded GAME N...: a checksum of the tables' decoded values, of which a summary has none.
decoded() {
    local n
    [ "${store:-}" != summary ] || return 0
    for n in "${@:2}"; do
        zeck-db export -d db -g "$1" "$n" --format raw
    done | cksum
}

# Call it once, before run_tests. "${faulty[@]}" SETTING... COMMAND then runs with shims/faults.c.
# shellcheck disable=SC2034  # used by the scripts that source this one
build_shims() {
    shims=$(mktemp -d)
    trap 'rm -r "$shims"' EXIT
    "${CC:-cc}" -shared -fPIC -o "$shims/faults.so" "$ROOT/tests/support/shims/faults.c" || exit
    faulty=(env "LD_PRELOAD=$shims/faults.so" "ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0")
}

# The n for a test that needs a build to last a while. Sanitized ones are twenty times as slow.
lasting() {
    if [ -n "${ZECK_SANITIZED:-}" ]; then echo $(($1 * 7 / 10)); else echo "$1"; fi
}

microseconds() {
    echo "${EPOCHREALTIME//[!0-9]/}"
}

# choose_table GAME N STORE: builds it unbroken, to learn what every other build must end in.
choose_table() {
    game=$1 n=$2 store=$3
    table=db/$game-$n.$store.zdb
    build=(zeck-build -d db -g "$game" "$n" --store "$store")
    rm -rf db
    local began
    began=$(microseconds)
    expect 0 "${build[@]}"
    whole_time=$(($(microseconds) - began))
    whole_bytes=$(stat -c %s "$table")
    whole_summary=$(<out)
    whole_values=$(decoded "$game" "$n")
    rm -r db
}

# The last build ended as the unbroken one did, and left nothing else behind.
is_whole() {
    equal "$(<out)" "$whole_summary"
    equal "$(decoded "$game" "$n")" "$whole_values"
    equal "$(find db -mindepth 1)" "$table"
}

# A kill may come after the table has its name, and before the builder has tidied up.
start_over_if_finished() {
    [ -e "$table" ] || return 0
    expect 0 "${build[@]}"
    is_whole
    rm "$table"
}

# start_builder [OPTION...]: builds the table in the background, as $builder. A shell would have
# it ignore SIGINT. This shell makes the two files, as a signal may come before the child runs.
start_builder() {
    { env --default-signal "${build[@]}" "$@" & } >builder.out 2>builder.err
    builder=$!
    trap 'kill -KILL $(jobs -p) 2>/dev/null || true' EXIT
}

# Waits for $builder, and leaves its exit code in $ended and its output in ./out and ./err.
await_builder() {
    ended=0
    wait "$builder" 2>/dev/null || ended=$?
    mv builder.out out
    mv builder.err err
}

# signal_after SIGNAL MICROSECONDS [OPTION...]: $ended is 0 if the build finished first.
signal_after() {
    local signal=$1 delay=$2
    shift 2
    start_builder "$@"
    sleep "${delay}e-6"
    kill "-$signal" "$builder" 2>/dev/null || true
    await_builder
    [ "$ended" = 0 ] || equal "exit $ended $(<err)" "exit $((128 + $(kill -l "$signal"))) $(<err)"
}

# overwrite FILE OFFSET COUNT: changes each of those bytes.
overwrite() {
    dd if="$1" skip="$2" count="$3" iflag=skip_bytes,count_bytes status=none |
        LC_ALL=C tr '\0-\377' '\1-\377\0' |
        dd of="$1" seek="$2" oflag=seek_bytes conv=notrunc status=none
}

part_bytes() {
    stat -c %s "$table.part" 2>/dev/null || echo 0
}

# stop_midway SIGNAL [OPTION...]: leaves at least a third of the table in its .part file. The
# machine's pace is unknown, so it takes ever longer steps, and starts over if one overshoots.
stop_midway() {
    local signal=$1 delay=$((whole_time / 3)) _
    shift
    for _ in {1..40}; do
        signal_after "$signal" "$delay" "$@"
        if [ -e "$table" ]; then
            rm "$table"
            delay=$((delay / 2))
        elif [ "$(part_bytes)" -ge $((whole_bytes / 3)) ]; then
            return
        else
            delay=$((delay * 5 / 4))
        fi
    done
    fail "SIG$signal never left part of $table saved"
}

# Leaves $builder stopped, with the table in its hands.
freeze_builder() {
    local _
    for _ in {1..20}; do
        start_builder
        while [ ! -s "$table.part" ] && kill -0 "$builder" 2>/dev/null; do :; done
        kill -STOP "$builder" 2>/dev/null || true
        while [[ $(ps -o state= -p "$builder") == [RSD] ]]; do :; done
        [ "$(part_bytes)" = 0 ] || [ "$(part_bytes)" -gt $((whole_bytes / 2)) ] || return 0
        thaw_builder
        rm -f "$table"
    done
    fail "never caught a builder at work on $table"
}

thaw_builder() {
    kill -CONT "$builder" 2>/dev/null || true
    await_builder
}

# resumes [OPTION...]: the build finishes the table, without writing the saved part again.
resumes() {
    local saved written
    saved=$(part_bytes)
    written=$(
        expect 0 "${build[@]}" "$@"
        io=/proc/$BASHPID/io
        awk '$1 == "wchar:" { print $2 }' "$io"
    )
    is_whole
    [ "$written" -lt $(($(stat -c %s "$table") - saved / 2)) ] ||
        fail "$written bytes were written for $table, though $saved of $whole_bytes were saved"
}

# survives_kills COUNT [OPTION...]: lands so many SIGKILLs, at moments drawn from $RANDOM, each
# followed by the same command. A short build may be killed before its first commit, so every
# other table starts from a part that a SIGTERM saved.
survives_kills() {
    local kills=$1 tables=0
    shift
    stop_midway TERM "$@"
    cp "$table.part" saved.part
    while [ "$kills" -gt 0 ]; do
        signal_after KILL $((whole_time * RANDOM / 32768)) "$@"
        if [ "$ended" != 0 ]; then
            kills=$((kills - 1))
            continue
        fi
        is_whole
        rm "$table"
        [ $((++tables % 2)) = 1 ] || cp saved.part "$table.part"
    done
    expect 0 "${build[@]}" "$@"
    is_whole
}

# build_together ROUNDS FROM TO: eight builders at once on one range of reversed.
build_together() {
    local rounds=$1 from=$2 to=$3 round i code builders ns
    mapfile -t ns < <(seq "$from" "$to")
    local range=(-d db -g reversed "$from..$to")
    expect 0 zeck-build "${range[@]}"
    mv out rows
    find db | sort >files
    decoded reversed "${ns[@]}" >values
    for ((round = 0; round < rounds; round++)); do
        rm -r db
        for i in {0..7}; do
            zeck-build "${range[@]}" -j $((1 + i % 2)) >"out$i" 2>"err$i" &
            builders[i]=$!
        done
        for i in {0..7}; do
            wait "${builders[i]}" && code=0 || code=$?
            case $code in
            0) equal "$(<"out$i")" "$(<rows)" ;;
            6) equal "$(grep -vxFf rows "out$i")" "" ;;
            *) fail "a builder gave exit $code: $(<"err$i")" ;;
            esac
        done
        equal "$(find db | sort)" "$(<files)"
        equal "$(decoded reversed "${ns[@]}")" "$(<values)"
        expect 0 zeck-db verify -d db
    done
}

# planned FIELD OPTION...: one column of zeck-build --plan, for one n.
planned() {
    local field=$1
    shift
    zeck-build --plan "$@" | awk -F '\t' -v field="$field" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        { print $column[field] }'
}

# takes_at_most BYTES OPTION...: builds, and leaves the peak resident bytes in $peak.
takes_at_most() {
    expect 0 /usr/bin/time -f %M -o peak zeck-build "${@:2}"
    peak=$((1024 * $(<peak)))
    [ "$peak" -le "$1" ] || fail "${*:2}: planned $1 bytes of memory, and took $peak"
}

# meets_plan GAME N STORE [OPTION...]: builds it, within the planned memory. Leaves the planned and
# the real figures, as percentages of the real ones, in $memory_percent and $disk_percent.
# shellcheck disable=SC2034  # used by the scripts that source this one
meets_plan() {
    local options=(-d db -g "$1" "$2" --store "$3" "${@:4}") memory disk
    rm -rf db
    memory=$(planned memory_bytes "${options[@]}")
    disk=$(planned disk_bytes "${options[@]}")
    takes_at_most "$memory" "${options[@]}"
    memory_percent=$((100 * memory / peak))
    disk_percent=$((100 * disk / $(stat -c %s db/*)))
}

# within_a_quarter WHAT PERCENT
within_a_quarter() {
    (($2 >= 75 && $2 <= 125)) || fail "$1: the plan is $2% of the real figure"
}
