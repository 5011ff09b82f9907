#!/bin/bash
# zeck-study winners --rows, on what zeck-build prints and on what people make of that.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# Leaves the builder's rows in ./rows, and what the tables themselves give in ./wanted.
prepare() {
    expect 0 zeck-build -g "$1" 1..40 --store summary
    mv out rows
    expect 0 zeck-study winners -g "$1" 1..40
    mv out wanted
    zeck-build -g "$1" 1..40 --store summary --json >rows.json
    rm -r zeck-tables
}

# gives_wanted FILE
gives_wanted() {
    expect 0 zeck-study winners --rows "$1"
    equal "$(<out)" "$(<wanted)"
}

test_rows_give_what_the_tables_do() {
    local game
    for game in reversed accelerated-misere accelerated-quilt; do
        prepare $game
        gives_wanted rows
        gives_wanted rows.json
        gives_wanted - <rows
        expect 0 zeck-study winners -g $game 40 --rows rows
        equal "$(tail -1 out)" "$(tail -1 wanted)"
    done
}

test_the_published_results_can_be_read() {
    local file
    for file in "$ROOT"/docs/results/{reversed,accelerated,quilt,accelerated-{quilt,c1k2,c2k1},c2k1}.tsv; do
        expect 0 zeck-study winners --rows "$file"
        equal "$(cut -f 1,2,5,6 out)" "$(awk -v OFS='\t' '{ print $2, $3, $6, $4 }' "$file")"
    done
}

test_rows_as_people_save_them() {
    prepare reversed
    gives_wanted <(printf '\xef\xbb\xbf' && sed 's/$/\r/' rows)
    gives_wanted <(echo Results && cat rows.json)
    gives_wanted <(tr '\n' '\r' <rows)
    gives_wanted <(printf 'Results, May\n\n' && cat rows && printf '\t\t\n# the end\n')
    gives_wanted <(sed 's/^/"/; s/\t/","/g; s/$/"/' rows)
    gives_wanted <(tr '\t' , <rows)
    gives_wanted <(tr '\t' ';' <rows | sed '1s/.*/\U&/')
    gives_wanted <(expand -t 24 rows)
    gives_wanted <(awk -v OFS='\t' '{ print $6, "note", $3, $2, $1 }' rows)
    gives_wanted <(awk -v OFS='\t' 'NR > 1 { $2 = $2 ".0"; $4 = "1.2E+10" } 1' rows)
    gives_wanted <(tail -n +2 rows | sort -r)
    gives_wanted <(head -30 rows && cat rows)
    expect 0 zeck-study winners --rows <(head -1 rows && row reversed 1,000 2 - - -)
    equal "$(tail -1 out | cut -f 1,2)" "$(row 1000 2)"
}

test_a_file_of_several_games_needs_one_named() {
    prepare reversed
    zeck-build -g classic 1..5 >>rows
    expect 2 zeck-study winners --rows rows
    contains err "name one game with -g"
    expect 0 zeck-study winners --rows rows -g reversed
    equal "$(<out)" "$(<wanted)"
    expect 3 zeck-study winners --rows rows -g quilt
    contains err "rows has no rows of quilt"
}

test_missing_rows_come_with_the_command_that_prints_them() {
    prepare reversed
    expect 3 zeck-study winners --rows rows 39..43
    equal "$(tail -2 out)" "$(tail -2 wanted)"
    contains err "zeck-build -g reversed 41..43 --store summary"
}

test_a_plot_of_the_share_stops_at_a_gap_unless_n_is_named() {
    prepare reversed
    zeck-build -g reversed 50 --store summary >>rows
    expect 0 zeck-study winners --rows rows --plot share.svg
    cmp out wanted
    contains share.svg "who wins"
    expect 0 zeck-study winners --rows rows --plot size.svg --y positions
    equal "$(tail -1 out | cut -f 1)" 50
    expect 3 zeck-study winners --rows rows 50 --plot share.svg
    contains err "zeck-build -g reversed 41..49 --store summary"
}

test_a_bad_row_is_named_with_its_line() {
    prepare reversed
    local line cause
    while IFS='|' read -r line cause; do
        expect 2 zeck-study winners --rows <(head -3 rows && tr ' ' '\t' <<<"$line")
        contains err "$cause"
    done <<'END'
reversed 3 1|line 4: it has no first_moves
reversed 3.5 1 3 2 S2|line 4: n takes a whole number
reversed 1.000 2 - - -|line 4: n takes a whole number
reversed 3 3 3 2 S2|line 4: winner takes
reversed 3 2 3 2 S2|line 4: winner is 2, but first_moves has a winning move
reversed 3 1 3 2 S7|line 4: S7 is no first move
reversed 3 2 4 2 -|line 4: reversed n=3 has 3 positions, not 4
reversed 2 2 2 1 -|disagree about n=2
chess 3 2 3 2 -|line 4:
END
    expect 2 zeck-study winners --rows <(iconv -t UTF-16 rows)
    contains err "iconv -f UTF-16"
    expect 2 zeck-study winners --rows wanted
    contains err "no header that names the columns game n winner first_moves"
    expect 2 zeck-study winners --rows /dev/null
    expect 2 zeck-study winners --rows nowhere
    contains err "cannot read nowhere"
}

run_tests "$@"
