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
graph -g reversed 12 --best-only|bold: the winner
grundy -g accelerated 1..20|the largest of any position
END
    expect 0 zeck-study triples 9 --plot triples.PNG
    expect 0 zeck-study graph -g reversed 6 --plot graph.png
    equal "$(head -q -c 4 triples.PNG graph.png | tr -cd PNG)" PNGPNG
}

# This renderer has gnuplot list the points that it would draw.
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

# texts FILE: each text of a well-formed SVG file, on a line.
texts() {
    python3 -c 'import sys, xml.etree.ElementTree as tree
for text in tree.parse(sys.argv[1]).iter("{http://www.w3.org/2000/svg}text"):
    print("".join(text.itertext()).strip())' "$1"
}

test_a_title_stays_text() {
    expect 0 zeck-build -g reversed 5
    local title words
    # shellcheck disable=SC2016,SC1003  # nothing is to expand these
    for title in "it's \"so\"; !touch ran" '`touch ran` @x $(touch ran) %s #' 'F_n^{2} ~ φ & é' \
        'a\nb \G \101 \' '</b><i>x</i> &#xZ ]]>' '&lt; &amp; &#65;'; do
        for words in 'lengths 1..5' 'graph 5'; do
            # shellcheck disable=SC2086  # the words are to be split
            expect 0 zeck-study $words -g reversed --plot picture.svg --title "$title"
            equal "$(<err)" ""
            texts picture.svg >found
            grep -qxF -- "$title" found || fail "$words lost the title $title"
        done
    done
    [ ! -e ran ] || fail "a title ran a command"
    expect 0 zeck-study lengths -g reversed 1..5 --plot picture.svg --title ''
    equal "$(texts picture.svg | grep -c reversed)" 0
    for title in $'two\nlines' $'\xe9'; do
        expect 2 zeck-study lengths -g reversed 5 --plot picture.svg --title "$title"
        contains err "one line of printable UTF-8"
    done
}

# png_size FILE, or pdf_size FILE in points.
png_size() {
    od -An -j 16 -N 8 -t u4 --endian=big "$1" | xargs
}

pdf_size() {
    grep -a -m 1 MediaBox "$1" | awk '{ printf "%.0f %.0f", $5, $6 }'
}

test_a_picture_has_the_size_that_was_asked_for() {
    local draw=(zeck-study lengths -g classic 1..9) size
    expect 0 "${draw[@]}" --plot p.png --size 1000x700
    equal "$(png_size p.png)" "1000 700"
    expect 0 "${draw[@]}" --plot p.png --size 4x3in
    equal "$(png_size p.png)" "1200 900"
    expect 0 "${draw[@]}" --plot p.svg --size 500x400
    contains p.svg 'width="500" height="400"'
    for size in 5x3 5x3in 12.7cmx7.62cm '127 x 76.2 mm' 480x288; do
        expect 0 "${draw[@]}" --plot p.pdf --size "$size"
        equal "$(pdf_size p.pdf)" "360 216"
    done
    expect 0 zeck-build -g classic 9
    expect 0 zeck-study graph -g classic 9 --plot g.pdf --size 5x7in
    equal "$(pdf_size g.pdf | awk '{ print ($1 > 330 && $1 <= 360), $2 }')" "1 504"
    for size in 800 800x 0x0 -5x5 nanxnan 1e9x1e9 5inx3cm 6x4ft 50x50; do
        expect 2 "${draw[@]}" --plot p.png --size "$size"
        contains err "--size"
    done
    expect 2 "${draw[@]}" --size 5x3
    contains err "add --plot"
}

# This renderer has Graphviz give the places of all that it would draw.
test_no_edge_crosses_the_name_of_a_move() {
    printf '#!/bin/sh\nexec %s -Tplain\n' "$(command -v dot)" >./dot
    chmod +x dot
    local game
    for game in classic reversed; do
        expect 0 zeck-build -g $game 12
        PATH=$PWD:$PATH expect 0 zeck-study graph -g $game 12 --plot places.svg
        equal "$(python3 "$ROOT/tests/support/crossings.py" <places.svg)" "$(grep -c -e '->' out) names, 0 crossed"
    done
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

test_a_missing_renderer_is_named_with_its_package() {
    local study
    study=$(command -v zeck-study)
    expect 5 env PATH="$PWD" "$study" triples 5 --plot picture.svg
    contains err "needs gnuplot, which is not on PATH; install gnuplot-nox"
    equal "$(<out)" ""
    expect 5 env PATH="$PWD" "$study" graph -g classic 5 --plot picture.svg
    contains err "needs dot, which is not on PATH; install graphviz"
}

test_a_renderer_that_fails_leaves_the_old_picture() {
    printf '#!/bin/sh\n! grep -q plot\n' >gnuplot
    chmod +x gnuplot
    echo old >picture.svg
    PATH=$PWD:$PATH expect 5 zeck-study triples 5 --plot picture.svg
    contains err "gnuplot failed"
    equal "$(<picture.svg)" old
}

test_a_picture_that_cannot_be_made_is_refused_before_the_work() {
    expect 2 zeck-study triples 5 --plot picture.eps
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
