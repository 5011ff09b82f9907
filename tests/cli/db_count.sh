#!/bin/bash
# zeck-db count and export --where. tests/unit/scan_threads.c holds what expressions come to.
source "$(dirname "$0")/../support/cli.sh"

export ZECK_GAME=reversed

build() {
    zeck-build "$@" >/dev/null
}

# value EXPRESSION: at the one position of n = 1.
value() {
    zeck-db count 1 --by="$1" | sed -n 2p | cut -f 1
}

test_classes_are_counted_over_all_the_n_and_sorted_as_numbers() {
    build 38..40
    expect 0 zeck-db count 38..40 --where 'top <= 5' --by 'h2 - 9,h1 % 2'
    equal "$(head -1 out)" "$(row 'h2 - 9' 'h1 % 2' positions losses)"
    zeck-db export 38..40 --heights | awk -v OFS='\t' '
        NR > 1 && $9 + $10 + $11 == 0 { k = $5 - 9 OFS $4 % 2; all[k]++; lost[k] += $2 == "loss" }
        END { for (k in all) print k, all[k], lost[k] }' | sort -k 1,1n -k 2,2n >right
    equal "$(tail -n +2 out)" "$(<right)"
    contains right "$(row -9 0)"
}

test_without_keys_it_gives_the_summary_on_any_number_of_threads() {
    zeck-build 150 | tail -1 | cut -f 4,5 >summary
    local threads
    for threads in 1 2 7; do
        expect 0 zeck-db count 150 -j $threads
        equal "$(<out)" "$(row positions losses && cat summary)"
    done
    expect 0 zeck-db count 150 --where 'h1 > n'
    equal "$(<out)" "$(row positions losses)"
}

# These keys are too wide for a grid, and fill each thread's hash table more than once.
test_a_class_for_each_position() {
    build 135
    expect 0 zeck-db count 135 -j 2 --by "$(echo h{10..2} | tr ' ' ,)"
    zeck-db export 135 --heights | awk -v OFS='\t' \
        'NR > 1 { print $13, $12, $11, $10, $9, $8, $7, $6, $5, 1, $2 == "loss" }' | tac >right
    tail -n +2 out | cmp - right
}

test_arithmetic_is_that_of_python() {
    build 1
    equal "$(value '-7 / 2') $(value '-7 % 2') $(value '7 / -2') $(value '7 % -2')" "-4 1 -4 -1"
    equal "$(value '-9223372036854775807 - 1')" -9223372036854775808
    equal "$(value '3 > 2 > 1') $(value '2 and 3') $(value 'not 2 == 3') $(value '010')" "1 1 1 10"
    equal "$(value '0 implies 0 implies 0') $(value '1 or 1 implies 0')" "1 0"
    equal "$(value 'max(1, 5, 3) + h81 + h99999999999999999999')" 5
    equal "$(value $'\xef\xbb\xbfH_1 ≥ 1\xc2\xa0AND 2 × 3 − 1 ≠ 4\r')" 1
}

test_a_mistake_is_marked_and_mended_before_any_table_is_looked_for() {
    expect 2 zeck-db count 10 --where 'h1 ≥ 1 and h2 = 2'
    equal "$(tail -n +2 err)" "$(printf '    %s\n' 'h1 ≥ 1 and h2 = 2' '              ^')"
    local text mend
    while IFS=@ read -r text mend; do
        expect 2 zeck-db export 10 --where="$text"
        contains err "$mend"
        equal "$(<out)" ""
    done <<'END'
h1 = 2@write ==
h1 ^ 2@h1*h1
h1 ** 2@h1*h1
h1 // 2@write /
h1 & h2@write 'and'
h1 => h2@implies
loses@unknown name 'loses'; the names are h1, h2
h1x@unknown name 'h1x'
h0@bins count from 1
2h1@such as *
h1 > 0.5@whole numbers
(h1@expected ')'
h1)@closes nothing
h1, h2@only one
h1 and@expected a number
@expected a number
min(h1)@a second value
loss == not h1@needs brackets
9223372036854775808@overflows
END
    expect 2 zeck-db count 10 --where loss --where h1
    expect 2 zeck-db count 10 --by "$(printf 'h1,%.0s' {1..32})h1"
}

test_the_limits_on_length_and_nesting_are_exact() {
    build 1
    local open close
    open=$(printf '(%.0s' {1..64}) close=$(printf ')%.0s' {1..64})
    equal "$(value "${open}7$close")" 7
    expect 2 zeck-db count 1 --where "(${open}7$close)"
    contains err "nested more than 64"
    equal "$(value "$(printf 'n+%.0s' {1..2047})10")" 2057
    expect 2 zeck-db count 1 --where "$(printf 'n+%.0s' {1..2047})100"
    contains err "4 KiB"
    # Each level names the one inside it twice.
    equal "$(value "$(printf '0<abs(%.0s' {1..64})n$(printf ')<2%.0s' {1..64})")" 1
}

test_a_failure_names_the_first_position_whatever_the_threads() {
    build 150
    local first threads
    first=$(zeck-db export 150 --where 'h3 == 20' --limit 1 | tail -1 | cut -f 1)
    for threads in 1 5; do
        expect 2 zeck-db count 150 -j $threads --where '1 / (h3 - 20) and h1 > n'
        contains err "division by zero at position $first (n=150)"
        equal "$(<out)" ""
    done
    expect 2 zeck-db count 150 --by '4611686018427387904 * h9'
    contains err "overflow at position 55^2+34+5+1 "
}

test_a_guard_or_a_limit_keeps_a_failure_away() {
    build 8
    expect 0 zeck-db count 8 --where 'h2 and h1 / h2'
    expect 0 zeck-db count 8 --where h2 --by 'h1 / h2'
    expect 2 zeck-db export 8 --where '8 / (8 - h1)'
    equal "$(wc -l <out)" 14
    expect 0 zeck-db export 8 --where '8 / (8 - h1)' --limit 13
}

test_depth_needs_a_depth_table_and_the_advice_builds_them_all() {
    build 5..8
    expect 3 zeck-db count 6..9 --by depth
    contains err "zeck-build -g reversed 6..9 --store depth"
    expect 3 zeck-db export 8 --where 'depth > 2'
    build --store depth 8
    expect 0 zeck-db count 8 --where 'loss and top <= 3' --by depth
    equal "$(cut -f 1 out | xargs)" "depth 0 2 4 6"
}

test_keys_stay_text_in_every_format() {
    build 2
    local keys=$'-h1,\tmin(h1,\n1) , +n'
    expect 0 zeck-db count 2 --by="$keys"
    equal "$(head -2 out)" "$(row '(-h1)' 'min(h1, 1)' '(+n)' positions losses && row -2 1 2 1 1)"
    expect 0 zeck-db count 2 --by="$keys" --format csv
    equal "$(head -2 out)" $'(-h1),"min(h1, 1)",(+n),positions,losses\n-2,1,2,1,1'
    expect 0 zeck-db count 2 --by="$keys" --json
    equal "$(head -1 out | jq -c .)" '{"(-h1)":-2,"min(h1, 1)":1,"(+n)":2,"positions":1,"losses":1}'
}

test_export_joins_its_conditions_and_stops_at_the_limit() {
    build 29..30
    expect 0 zeck-db export 29..30 --where 'h1 == 3 or h1 == 4' --only LOSS --max-piece 5 --heights
    zeck-db export 29..30 --heights |
        awk 'NR == 1 || ($4 == 3 || $4 == 4) && $2 == "loss" && $8 + $9 + $10 == 0' | cmp - out
    expect 0 zeck-db export 29..30 --where 'top == 1 or pieces == 2' --limit 2
    equal "$(cut -f 1 out | xargs)" "position 21+8 1^29"
    expect 0 zeck-db export 30 --limit 0
    equal "$(wc -l <out)" 1
    expect 2 zeck-db export 30 --format raw --where loss
}

test_damage_is_an_error_unless_the_condition_skips_it() {
    build 150
    zeck-db count 150 --where 'top <= 5' >sound
    printf 'spoilt' | dd of=zeck-tables/reversed-150.outcome.zdb bs=1 seek=20000 conv=notrunc 2>/dev/null
    expect 4 zeck-db count 150
    contains err "to rebuild it"
    equal "$(<out)" ""
    zeck-db count 150 --where 'top <= 5' | cmp - sound
}

run_tests "$@"
