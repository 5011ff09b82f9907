#!/bin/bash
# The examples of docs/studying.md and of zeck-study --help run, and the page knows every claim.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

PAGE=$ROOT/docs/studying.md

# shellcheck disable=SC2016  # the backquotes are Markdown's
test_every_example_runs_and_every_claim_is_stated() {
    {
        sed -n '/^```sh$/,/^```$/s/^zeck-/&/p' "$PAGE"
        grep -o '`zeck-study [^`]*`' "$PAGE" | tr -d '`'
        echo zeck-build -g reversed 200
        echo zeck-build -g reversed-bins3 1..900
        echo zeck-build -g reversed 151..250 --store summary
        zeck-study --help | grep '^  zeck-study'
    } >examples
    (($(wc -l <examples) > 35)) || fail "too few examples were found"
    expect 0 bash -e examples </dev/null

    equal "$(sed -n '/^## The published/,/^## What/p' "$PAGE" |
        grep -oE '`(classic|accelerated|reversed|build-up|generalized)-[a-z0-9-]+`' | tr -d '`' | sort)" \
        "$({ zeck-study check 9 && zeck-study check -g c2k1 9; } | cut -f 1 | grep -vx claim | sort)"
}

run_tests "$@"
