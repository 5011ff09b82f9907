#!/bin/bash
# zeck-study graph, and every kind of --plot, through the real gnuplot and Graphviz.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# What Graphviz reads in ./out: "position class" for each node, or "tail head" for each bold edge.
nodes() {
    gvpr 'N { printf("%s\t%s\n", $.name, $.class) }' out | sort
}

bold_edges() {
    gvpr 'E [$.style == "bold"] { printf("%s\t%s\n", $.tail.name, $.head.name) }' out | sort
}

test_a_whole_graph_is_the_table() {
    local game
    for game in reversed accelerated-misere reversed-c1k2 quilt; do
        expect 0 zeck-build -g $game 12 --store depth
        expect 0 zeck-study graph -g $game 12
        equal "$(nodes)" "$(zeck-db export -g $game 12 | tail -n +2 | cut -f 1,2 | sort)"
        equal "$(grep -c -e '->' out)" "$(zeck-study winners -g $game 12 | tail -1 | cut -f 7)"
        nodes | cut -f 1 | zeck-query -g $game -o position,next | grep -v -e '-$' | sort >best
        equal "$(bold_edges | comm -13 - best)" ""
        # Every bold move, not only the one that zeck-query picks, takes one turn off the depth.
        equal "$(paste <(bold_edges | cut -f 1 | zeck-query -g $game -o depth) \
            <(bold_edges | cut -f 2 | zeck-query -g $game -o depth) | awk '{ print $1 - $2 }' | uniq)" 1
    done
}

test_without_depths_only_winning_moves_are_bold() {
    expect 0 zeck-build -g classic 4
    expect 0 zeck-study graph -g classic 4
    equal "$(bold_edges)" "$(row 2+1^2 3+1 && row 2^2 3+1)"
}

test_a_few_turns_around_a_position_of_a_large_table() {
    expect 3 zeck-study graph -g reversed --from 89+8+3 --turns 1
    contains err "run: zeck-build -g reversed 100"
    expect 0 zeck-build -g reversed 100
    expect 0 zeck-study graph -g reversed --from 89+8+3 --turns 1
    equal "$(nodes | cut -f 1)" "$(zeck-query -g reversed --moves -o next 89+8+3 | sed '1i 89+8+3' | sort)"
    equal "$(grep -c ',dashed' out)" "$(grep -c -e '->' out)"
}

test_a_graph_too_big_to_draw_is_refused_with_its_size() {
    expect 2 zeck-study graph -g reversed 100
    contains err "97075 positions and 674725 moves"
    expect 2 zeck-study graph -g reversed --from 89+8+3 --turns 100
    contains err "at least"
    expect 2 zeck-study graph -g reversed 10 --turns 100 --most-moves 44
    contains err "has 22 positions and 45 moves"
    expect 3 zeck-study graph -g reversed 10 --most-moves 45
}

test_each_plot_is_labelled_and_draws_without_a_warning() {
    export LC_ALL=C
    expect 0 zeck-build -g reversed 1..20
    expect 0 zeck-build -g accelerated 1..20
    local words text
    while IFS='|' read -r words text; do
        # shellcheck disable=SC2086  # the words are to be split
        expect 0 zeck-study $words --plot picture.svg
        equal "$(<err)" ""
        contains picture.svg "$text"
        contains picture.svg "</svg>"
    done <<'END'
winners -g reversed 1..20|1/φ
winners -g reversed 7|share of 2
winners -g accelerated 1..20 --y m|m(n)
winners -g accelerated 1..20 --y edges|edges of the game graph
winners -g reversed 2|1/φ
winners -g reversed 1 --y edges|edges of the game graph
winners -g reversed 1..2 --y edges|edges of the game graph
lengths -g classic 1..20|published bound
lengths -g classic 1|turns
lengths -g quilt 1..20 --y longest|longest game
random -g accelerated 30|Gaussian
random -g classic 2 --histogram|probability
random -g quilt 30 --histogram --games 100|100 games
random -g classic 10000 --games 100|lengths to a bar
random -g c9k9 10..15|(ln n)
random -g accelerated 1..30|(ln n)
random -g accelerated 10 1000 100000 --games 50|50 games each
random -g c2k1 1..30 --y skewness|skewness
triples 21|a + 2b + 3c = 21
triples 1|loss
build-up 1..20|winning player
graph -g reversed 6|bold: best moves
END
    expect 0 zeck-study triples 9 --plot triples.PNG
    expect 0 zeck-study graph -g reversed 6 --plot graph.png
    equal "$(head -q -c 4 triples.PNG graph.png | tr -cd PNG)" PNGPNG
}

# This painter has gnuplot list the points that it would draw.
test_bars_that_group_several_lengths_still_have_an_area_of_1() {
    printf '#!/bin/sh\nsed "s/^set terminal.*/set table/" | %s\n' "$(command -v gnuplot)" >gnuplot
    chmod +x gnuplot
    PATH=$PWD:$PATH expect 0 zeck-study random -g classic 10000 --games 200 --plot points.svg
    local width
    width=$(grep -o '[0-9]* lengths to a bar' points.svg | tr -cd 0-9)
    equal "$(awk -v width="$width" '/^# Curve 1/ { exit } /^ *[0-9]/ { area += $2 * width; bars++ }
        END { printf "%.3f %d", area, bars < 20 }' points.svg)" "1.000 1"
}

test_a_plot_of_the_share_needs_every_smaller_table() {
    expect 0 zeck-build -g reversed 2..4 8..9
    expect 3 zeck-study winners -g reversed 8..9 --plot share.svg
    contains err "run: zeck-build -g reversed 5..7"
    expect 2 zeck-study winners -g reversed 8..9 --plot share.svg --y m
    contains err "nothing to draw"
    [ ! -e share.svg ] || fail "a picture was left behind"
}

test_a_file_name_is_only_a_name() {
    expect 0 zeck-build -g reversed 5
    mkdir pictures
    local name
    # shellcheck disable=SC2016  # nothing is to expand these
    for name in "it's \"so\".svg" '|touch ran.svg' '`touch ran`$(touch ran).svg' $'-o\ntwo é.svg'; do
        (cd pictures && zeck-study triples 5 --plot "$name" && grep -q '<svg' -- "$name" &&
            zeck-study graph -g reversed 5 -d ../zeck-tables --plot "$name" &&
            grep -q graphviz -- "$name" && rm -- "$name") >out
        equal "$(ls -A pictures)" ""
    done
}

test_a_picture_is_drawn_though_our_parent_ignores_its_children() {
    expect 0 zeck-build -g reversed 5
    expect 0 env --ignore-signal=CHLD zeck-study triples 5 --plot triples.svg
    expect 0 env --ignore-signal=CHLD zeck-study graph -g reversed 5 --plot graph.svg
    contains triples.svg '<svg'
    contains graph.svg '<svg'
}

test_a_missing_painter_is_named_with_its_package() {
    local study
    study=$(command -v zeck-study)
    expect 5 env PATH="$PWD" "$study" triples 5 --plot picture.svg
    contains err "needs gnuplot, which is not on PATH; install gnuplot-nox"
    equal "$(<out)" ""
    expect 5 env PATH="$PWD" "$study" graph -g classic 5 --plot picture.svg
    contains err "needs dot, which is not on PATH; install graphviz"
}

test_a_painter_that_fails_leaves_the_old_picture() {
    printf '#!/bin/sh\n! grep -q plot\n' >gnuplot
    chmod +x gnuplot
    echo old >picture.svg
    PATH=$PWD:$PATH expect 5 zeck-study triples 5 --plot picture.svg
    contains err "gnuplot failed"
    equal "$(<picture.svg)" old
}

test_a_picture_that_cannot_be_made_is_refused_before_the_work() {
    expect 2 zeck-study triples 5 --plot picture.pdf
    contains err ".svg or .png"
    expect 5 zeck-study triples 5 --plot nowhere/picture.svg
    equal "$(<out)" ""
    mkdir folder.svg
    expect 5 zeck-study triples 5 --plot folder.svg
    contains err "Is a directory"
    equal "$(<out)" ""
    expect 2 zeck-study triples 5000 --plot picture.svg
    contains err "a picture holds"
}

run_tests "$@"
