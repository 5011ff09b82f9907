#!/bin/bash
# The commands of docs/conjectures.md give what that page says, and so do those of expressions.md.
source "$(dirname "$0")/../support/cli.sh"

test_the_four_bin_law_goes_from_a_map_to_490_exceptions() {
    skip_if_sanitized "1.4 billion positions would take many minutes"
    # shellcheck disable=SC2016  # a fence, not a command
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$ROOT/docs/conjectures.md" >page
    expect 0 bash -e -o pipefail page

    equal "$(awk '$2 == $3 { print $1 }' parities.tsv | xargs)" "0 1101"
    equal "$(awk '$3 == 0' parities.tsv | wc -l)" 7
    equal "$(awk '$3 > 0 && $3 < $2 / 1000 { print $1 }' parities.tsv)" 110
    equal "$(head -c 4 four-bins.png | tr -cd PNG)" PNG
    equal "$(awk '$4 == 1 && $1 % 2 + $2 % 2 == 0 { print $2 }' slice.tsv | sort -n | tail -1)" 34

    equal "$(tail -1 guess.tsv | cut -f 2,5)" "$(row refuted 5^4+1)"
    equal "$(wc -l <exceptions.tsv)" 21
    equal "$(tail -n +2 planes.tsv | cut -f 1 | xargs)" "1 3 5 9"

    equal "$(tail -1 law.tsv | cut -f 1)" 490
    equal "$(zeck-db list | awk '{ sum += $4 } END { printf "%.0f", sum }')" 1422495311
    equal "$(tail -1 601.tsv | cut -f 2,5)" "$(row refuted 5^76+3^73+2)"
}

test_the_sessions_of_the_page_on_expressions_are_as_printed() {
    sed -n 's/^    \$ //p' "$ROOT/docs/expressions.md" >commands
    expect 2 bash commands
    equal "$(cat out err | tr -s ' \t' ' ')" \
        "$(sed -n '/^    \$ /d; s/^    //p' "$ROOT/docs/expressions.md" | tr -s ' ')"
}

run_tests "$@"
