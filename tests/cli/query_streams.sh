#!/bin/bash
# zeck-query between pipes: files as people save them, long batches, coprocesses and failed writes.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

export ZECK_GAME=classic

prepare() {
    expect 0 zeck-build --store depth 1..8
}

test_saved_files_read_as_clean_ones() {
    prepare
    printf '3+2+1\n1^4\n5+2\n' | zeck-query >clean
    local format
    for format in '%s\r\n%s\r\n%s\r\n' '%s\r%s\r%s' '\xEF\xBB\xBF%s\n%s\n%s' ' %s \n\t%s\n%s\t\n' \
        '\xEF\xBB\xBF"%s"\r\n"%s"\r\n"%s"\r\n' "'%s'\n'%s'\n'%s'\n" '%s,,\n,,\n%s;\n"%s",""\n""\n' \
        '\xEF\xBB\xBF# mine\n\n%s # first\n \r\n  # more\n%s\n%s\n\n'; do
        # shellcheck disable=SC2059
        printf "$format" 3+2+1 1^4 5+2 >saved
        expect 0 zeck-query <saved
        cmp out clean || fail "misread: $format"
    done
}

test_a_bad_line_gets_an_error_row_and_its_number() {
    prepare
    expect 3 zeck-query -o position,depth <<<$'Positions\r\n\r\n1^2\r\nstart:9\r\n2,win\r\n2'
    equal "$(paste -sd ' ' out | tr '\t' :)" "error:error 1^2:1 error:error error:error 2:0"
    equal "$(cut -d: -f2 err | paste -sd '')" " line 1 line 4 line 5"
    contains err "cannot read 'Positions'"
    contains err "run: zeck-build -g classic 9"
}

test_a_spreadsheets_error_is_no_comment() {
    prepare
    expect 2 zeck-query --list low-first -o position <<<$'#REF!\t1\n2\t#N/A\t1\n2\t1\t#good'
    equal "$(paste -sd ' ' out)" "error error 2+1^2"
}

test_messages_fall_between_rows() {
    prepare
    zeck-query -o outcome <<<$'1^2\n4\n2' >both 2>&1 || true
    equal "$(cut -c1-10 both | paste -sd ' ')" "win error zeck-query loss"
}

test_utf16_is_refused_with_the_mend() {
    prepare
    printf '2\r\n1^2\r\n' | iconv -t UTF-16 >saved
    expect 2 zeck-query -o outcome <saved
    equal "$(sort -u out)" error
    contains err "iconv -f UTF-16"
}

test_a_line_may_have_64_kib() {
    prepare
    printf '%65536s\r\n%65537s\n2\n%3000000s\n1^2\n%70000s' 1^2 1^2 1^2 2 >long
    expect 2 zeck-query -o outcome <long
    equal "$(paste -sd ' ' out)" "win error loss error win error"
    equal "$(grep 'longer than 64 KiB' err | cut -d: -f2 | paste -sd '')" " line 2 line 4 line 6"
    dd bs=4099 status=none <long | zeck-query -o outcome 2>/dev/null | cmp - out
}

test_an_end_mark_follows_every_line() {
    prepare
    expect 2 zeck-query --end-mark --moves -o move <<<$'2+1^2\n\n# none\n3+1\n4'
    equal "$(paste -sd / out)" "C2/C1/////error/"
}

# replies LINE ROWS: the coprocess answers while its input is still open.
replies() {
    local reply rows=()
    printf '%s\r\n' "$1" >&"${COPROC[1]}"
    while read -r -t 30 reply <&"${COPROC[0]}" || fail "no end to the reply to '$1'"; do
        [ -n "$reply" ] || break
        rows+=("$reply")
    done
    equal "${rows[*]}" "$2"
}

test_a_coprocess_answers_at_once_and_sees_new_tables() {
    prepare
    coproc zeck-query --end-mark --line -o depth 2>messages
    local process=$COPROC_PID input=${COPROC[1]}
    replies start:4 "2 1 0"
    replies "" ""
    replies 8+1^2 error
    expect 0 zeck-build 10
    replies 8+1^2 "- -"
    expect 0 zeck-build 10 --store depth
    replies 8+1^2 "1 0"
    exec {input}>&-
    expect 3 wait "$process"
    contains messages "line 3: no table"
}

# c9k9 has so few positions that thousands of its tables are quickly built. The last n
# share their places in the reader with the first.
test_thousands_of_tables_take_few_descriptors() {
    export ZECK_GAME=c9k9
    expect 0 zeck-build 1..2000 4090..4150
    awk 'NR > 1 { print $3 == 1 ? "win" : "loss" }' out >winners
    awk 'NR > 1 { print "start:" $2 }' out >positions
    ulimit -n 256
    expect 0 zeck-query -o outcome < <(cat positions positions)
    cat winners winners | cmp - out
}

# With a cache far smaller than the tables, lines are held back and answered frame by frame.
prepare_shuffled() {
    expect 0 zeck-build --store depth 119..120
    zeck-db export 119..120 | tail -n +2 | cut -f 1 | shuf -n 12000 --random-source=<(seq 1000000) >shuffled
}

test_held_lines_get_the_same_replies_in_order() {
    prepare_shuffled
    awk 'NR % 1000 == 0 { print "\n# note\nstart:9\nwhat"; $0 = $0 " # why" }
         NR == 5500 { printf "%70000s\n", 2 } 1' shuffled >lines
    local options threads
    for options in --end-mark '-o outcome' '--json -o next,depth'; do
        # shellcheck disable=SC2086
        zeck-query $options <lines >right 2>&1 || equal $? 3
        for threads in 1 3; do
            # shellcheck disable=SC2086
            zeck-query $options --cache 100K -j $threads <lines >both 2>&1 || equal $? 3
            cmp both right
        done
    done
}

test_held_lines_are_answered_when_input_pauses() {
    prepare_shuffled
    mkfifo questions answers
    zeck-query --cache 100K -o position <questions >answers &
    exec 3>questions 4<answers
    head -n 1000 shuffled | tee right >&3
    timeout 60 head -n 1000 <&4 | cmp - right
    echo 1^120 >&3
    equal "$(timeout 60 head -n 1 <&4)" 1^120
    exec 3>&-
    wait $!
}

test_memory_does_not_grow_with_the_input() {
    skip_if_sanitized
    prepare
    local lines
    for lines in 100000 2000000; do
        yes $'3+2+1\nF2 + 5F1' | head -n "$lines" |
            /usr/bin/time -f %M -o "peak-$lines" zeck-query | wc -l >rows
        equal "$(<rows)" "$lines"
    done
    (($(<peak-2000000) < $(<peak-100000) + 1024)) || fail "the peak grew: $(cat peak-*)"
}

test_a_reader_that_leaves_ends_it_quietly() {
    prepare
    local disposition
    for disposition in --default-signal=PIPE --ignore-signal=PIPE; do
        yes 1^2 2>/dev/null | timeout 60 env "$disposition" zeck-query -o outcome 2>err | head -1 >out
        equal "${PIPESTATUS[1]} $(<out) $(<err)" "141 win "
    done
}

test_a_failed_write_gives_exit_5() {
    prepare
    expect 5 bash -c 'zeck-query 1^2 >/dev/full'
    contains err "cannot write to standard output: No space left"
    expect 5 bash -c 'zeck-query 1^2 start:9 >/dev/full'
    contains err "cannot write to standard output: No space left"
    expect 5 bash -c 'yes 1^2 | timeout 60 zeck-query >/dev/full'
    expect 5 bash -c 'zeck-query --help >/dev/full'
    expect 5 bash -c 'zeck-query 1^2 >&-'
    expect 5 bash -c 'ulimit -f 8; yes 1^2 | timeout 60 zeck-query >rows'
    contains err "File too large"
}

test_a_failed_read_gives_exit_5() {
    expect 5 zeck-query <.
    contains err "cannot read standard input"
}

run_tests "$@"
