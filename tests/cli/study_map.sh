#!/bin/bash
# zeck-study map, and check --claim.
source "$(dirname "$0")/../support/cli.sh"

export ZECK_GAME=reversed

build() {
    zeck-build "$@" >/dev/null
}

# Stands in for gnuplot, and keeps the script.
keep_script() {
    mkdir bin
    printf '#!/bin/sh\ntee script | %s "$@"\n' "$(command -v gnuplot)" >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH
}

test_a_map_is_a_count_by_its_axes() {
    build 39..40
    zeck-db count 40 --by h2,h3 | cmp - <(zeck-study map 40)
    zeck-db count 39..40 --by 'h1 - h3, top' --where h2 --json |
        cmp - <(zeck-study map 39..40 --x 'h1 - h3' --y top --where h2 --json)
}

test_a_slice_varies_two_heights_and_the_ones() {
    build 40
    expect 0 zeck-study map --from 8+5+3^2+2+1^19 --x h5 --y h2
    zeck-db count 40 --by h5,h2 --where 'h3 == 2 and h4 == 1 and top <= 5' | cmp - out
    equal "$(tail -n +2 out | cut -f 3 | sort -u)" 1
    zeck-study map 40 --from '(1,1,2,1,19)' --list high-first --x h5 --y h2 | cmp - out
    expect 2 zeck-study map 41 --from 1^40
    expect 2 zeck-study map --from 1^40 --x h1
    contains err "the ones take up the rest"
    expect 2 zeck-study map --from 1^40 --x h3
    expect 3 zeck-study map --from 1^41
    contains err "zeck-build -g reversed 41"
}

test_each_row_is_a_cell_with_its_share_of_losses() {
    build 30
    keep_script
    expect 0 zeck-study map 30 --plot map.svg
    contains map.svg "share of losses"
    equal "$(grep -E '^[0-9]' script)" "$(awk 'NR > 1 { printf "%d %d %.9g\n", $1, $2, $4 / $3 }' out)"
}

test_a_colour_tells_losses_apart_and_leaves_the_rows_alone() {
    build 30
    keep_script
    zeck-study map 30 >plain
    expect 0 zeck-study map 30 --plot map.svg --colour 'h1 % 3 - 1'
    cmp out plain
    contains map.svg "loss, -1"
    expect 0 zeck-study map --from 1^30 --plot map.svg --colour 'h3 % 4'
    # The wins have one colour, and each of the losses' classes 0 and 2 another.
    paste <(tail -n +2 out) <(grep -E '^[0-9]' script) | awk '{ print $4 ? $2 % 4 : "win", $7 }' | sort -u >colours
    equal "$(cut -d ' ' -f 1 colours | xargs)" "0 2 win"
    equal "$(cut -d ' ' -f 2 colours | sort -u | wc -l)" 3
}

test_cells_stay_wide_enough_to_see_on_a_long_axis() {
    build 30
    keep_script
    expect 0 zeck-study map 30 --x 'h1 * 1000' --plot map.svg
    equal "$(awk '/^half_/ { print $1, $3 + 0 }' script | xargs)" "half_x 30 half_y 0.5"
}

test_an_expression_stays_text_in_a_picture() {
    build 30
    expect 0 zeck-study map --from 5^2+1^20 --x h_2 --where $'h_1&&h2\n<9' --colour 'h1&&h3' --plot map.svg
    python3 -c 'import xml.etree.ElementTree as e; print(*e.parse("map.svg").getroot().itertext())' >texts
    contains texts "the slice through 5^2+1^20, where h_1&&h2 <9"
    contains texts "h1&&h3"
    expect 2 zeck-study map 30 --x "h1' ; system 'touch made" --plot map.svg
    [ ! -e made ] || fail "the text was run"
}

test_a_picture_that_cannot_be_drawn_is_refused() {
    build 60
    local options
    for options in '--colour h1' '--colour h1,h2' '--x h1,h2' '--where 0'; do
        # shellcheck disable=SC2086  # several words
        expect 2 zeck-study map 60 --plot map.svg $options
        [ ! -e map.svg ] || fail "$options left a picture"
    done
    expect 2 zeck-study map 60 --colour h1
}

test_a_claim_holds_is_vacuous_or_falls_at_its_first_counterexample() {
    build -g reversed-bins3 1..60
    expect 0 zeck-study check -g reversed-bins3 1..60 --where 'h2 % 2' --claim win
    equal "$(<out)" "$(row claim status cases value counterexample &&
        row win holds "$(zeck-db count -g reversed-bins3 1..60 --where 'h2 % 2' | tail -1 | cut -f 1)" - -)"
    build 1..12
    expect 0 zeck-study check 1..12 --where 'h1 > n' --claim loss
    equal "$(tail -1 out)" "$(row loss vacuous 0 - -)"
    expect 1 zeck-study check 12 9 --claim $'-h4 *\th1 == 0' --json
    equal "$(<out)" '{"claim":"(-h4 * h1 == 0)","status":"refuted","cases":50,"value":null,"counterexample":"5+3+1"}'
}

test_a_missing_table_leaves_a_claim_untested_unless_it_is_refuted() {
    build 5 7
    expect 3 zeck-study check 5..8 --claim 'win or loss'
    equal "$(tail -1 out | cut -f 2,3)" "$(row untested 16)"
    contains err "zeck-build -g reversed 6 8"
    expect 1 zeck-study check 5..8 --claim win
    expect 3 zeck-study check 5 --claim 'depth >= 0'
    contains err "--store depth"
}

test_a_claim_needs_a_game_and_sound_expressions() {
    build 5
    expect 2 env -u ZECK_GAME zeck-study check 5 --claim win
    expect 2 zeck-study check 5 --where win
    expect 2 zeck-study check 5 --claim win --claim loss
    expect 2 zeck-study check 6 --claim 'h1 = 1'
    expect 2 zeck-study check 5 --claim 'n / h1'
    contains err "division by zero at position 5 "
    equal "$(<out)" ""
}

run_tests "$@"
