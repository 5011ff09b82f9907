#!/bin/bash
# zeck-db export, against the reference solver and in the programs that are to read it.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

build() {
    zeck-build -g "$1" "$2" --store "$3" --level 4 >/dev/null
}

# same_rows FILE: ./out is a header, then the rows of FILE in any order.
same_rows() {
    [ -s "$1" ] || fail "there is nothing to compare"
    diff <(tail -n +2 out | sort) <(sort "$1") | head >&2
    equal "$(tail -n +2 out | sort | cksum)" "$(sort "$1" | cksum)"
}

test_every_kind_of_game_agrees_with_the_reference() {
    local game store
    for game in classic reversed accelerated-misere reversed-accelerated reversed-c1k2-misere c2k1 quilt; do
        for store in outcome depth; do
            build "$game" 40 "$store"
            expect 0 zeck-db export -g "$game" 40
            equal "$(head -1 out)" "$(row position outcome depth)"
            zeck-reference "$game" 40 40 "$store" >right
            same_rows right
        done
    done
}

test_rows_come_in_index_order_and_n_after_n() {
    build reversed 1..4 depth
    ZECK_GAME=reversed expect 0 zeck-db export 4 1..2
    equal "$(cut -f 1 out | paste -sd ' ')" "position 1 2 1^2 3+1 2^2 2+1^2 1^4"
}

test_the_richest_table_is_exported_unless_one_is_named() {
    build classic 5 outcome
    build classic 5 depth
    expect 0 zeck-db export -g classic 5
    equal "$(sed -n 2p out)" "$(row 5 loss 0)"
    expect 0 zeck-db export -g classic 5 --store outcome
    equal "$(sed -n 2p out)" "$(row 5 loss -)"
}

test_outcomes_come_from_a_depth_table_too() {
    local game format
    for game in reversed classic-misere; do
        zeck-build -d outcomes -g "$game" 125 >/dev/null
        build "$game" 125 depth
        for format in raw tsv; do
            expect 0 zeck-db export -g "$game" 125 --format "$format" --store outcome
            zeck-db export -d outcomes -g "$game" 125 --format "$format" | cmp - out
        done
    done
}

test_the_advice_builds_every_missing_table_at_once() {
    build reversed 5 depth
    build reversed 7 outcome
    expect 3 zeck-db export -g reversed 4..9 --store depth
    contains err "zeck-build -g reversed 4 6..9 --store depth"
}

test_filters_keep_exactly_their_rows() {
    build quilt 30 depth
    zeck-reference quilt 30 30 depth >all
    local only most
    for only in win loss; do
        for most in 2 6 7 30 4000000000; do
            expect 0 zeck-db export -g quilt 30 --only "$only" --max-piece "$most"
            awk -v only="$only" -v most="$most" '$2 == only && int($1) <= most' all >right
            same_rows right
        done
    done
    expect 0 zeck-db export -g quilt 30 --max-piece 1
    equal "$(cut -f 1 out | paste -sd ' ')" "position 1^30"
}

test_heights_spell_the_position() {
    build reversed 7..20 outcome
    expect 0 zeck-db export -g reversed 7 20 --heights
    equal "$(head -1 out)" "$(row position outcome depth h1 h2 h3 h4 h5 h6)"
    equal "$(tail -n +2 out | cut -f 4- | zeck-query -g reversed --list low-first -o position,outcome)" \
        "$(tail -n +2 out | cut -f 1,2)"
}

test_json_lines_hold_the_same_rows() {
    local store
    for store in outcome depth; do
        build accelerated 20 "$store"
        zeck-db export -g accelerated 20 --heights | tail -n +2 >right
        expect 0 zeck-db export -g accelerated 20 --heights --format jsonl
        equal "$(jq -r 'map(. // "-") | @tsv' out)" "$(cat right)"
    done
    equal "$(head -1 out)" \
        '{"position":"13+5+2","outcome":"loss","depth":0,"h1":0,"h2":1,"h3":0,"h4":1,"h5":0,"h6":1}'
    equal "$(zeck-db export -g accelerated 20 --heights --json)" "$(cat out)"
}

test_csv_loads_in_sqlite_and_has_no_formula() {
    local store depths positions losses
    read -r _ _ _ positions losses _ < <(zeck-reference reversed 60 60)
    for store in outcome depth; do
        build reversed 60 "$store"
        expect 0 zeck-db export -g reversed 60 --format csv --heights
        [ "$store" = depth ] && depths=$positions || depths=0
        equal "$(sqlite3 :memory: '.import --csv out t' \
            "select count(*), count(distinct position), sum(outcome = 'loss'), sum(depth <> '') from t")" \
            "$positions|$positions|$losses|$depths"
        # A spreadsheet computes a cell that begins with = + - or @, perhaps after spaces or a quote.
        equal "$(tr , '\n' <out | grep -c '^[^0-9a-z]')" 0
    done
}

# The blocks of these tables start at any bit, and there is more than one slice of depths.
test_raw_is_the_values_in_index_order() {
    build reversed 125 outcome
    build reversed 125 depth
    zeck-db export -g reversed 125 | tail -n +2 >rows
    zeck-db export -g reversed 125 --format raw >depths
    equal "$(od -An -v -w2 -tu2 --endian=little depths | tr -d ' ' | cksum)" "$(cut -f 3 rows | cksum)"
    zeck-db export -g reversed 125 --format raw --store outcome >outcomes
    cut -f 2 rows | sed 's/loss/1/; s/win/0/' | tr -d '\n' >bits
    while [ $(($(wc -c <bits) % 8)) != 0 ]; do printf 0 >>bits; done
    equal "$(basenc --base2lsbf -w 0 outcomes | cksum)" "$(cksum <bits)"
}

test_raw_does_not_depend_on_how_the_table_was_cut() {
    zeck-build -d fine -g reversed 200 --level 4 -j 2 >/dev/null
    zeck-build -d whole -g reversed 200 --level 20 -j 1 >/dev/null
    expect 0 zeck-db export -d fine -g reversed 200 --format raw
    equal "$(wc -c <out)" $(((5192004 + 7) / 8))
    zeck-db export -d whole -g reversed 200 --format raw | cmp - out
}

test_nothing_is_written_unless_every_table_is_there() {
    build reversed 5 outcome
    build reversed 6 summary
    expect 3 zeck-db export -g reversed 5..6
    equal "$(cat out)" ""
    contains err "zeck-build -g reversed 6"
}

test_a_closed_pipe_ends_it_quietly() {
    build classic 100 outcome
    expect 0 sh -c 'zeck-db export -g classic 100 | head -1'
    equal "$(cat out err)" "$(row position outcome depth)"
}

# The table's values take 44 MB.
test_memory_does_not_grow_with_the_table() {
    skip_if_sanitized "the sanitizers need more memory"
    zeck-build -g reversed 250 --store depth >/dev/null
    command time -f %M -o kilobytes zeck-db export -g reversed 250 --format raw | wc -c >bytes
    equal "$(cat bytes)" $((2 * 21890964))
    [ "$(cat kilobytes)" -lt 8000 ] || fail "it took $(cat kilobytes) KiB"
}

run_tests "$@"
