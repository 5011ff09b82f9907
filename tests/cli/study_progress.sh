#!/bin/bash
# zeck-study's progress on a terminal.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# shows TEXT WORDS: zeck-study WORDS puts TEXT on its terminal, and is then stopped.
shows() {
    [ -e /dev/pts/ptmx ] || skip "this machine has no pseudo-terminals"
    : >screen
    SHELL=/bin/sh script -qf screen -c "echo \$\$ >pid; exec timeout 60 zeck-study $2 >/dev/null" \
        </dev/null >/dev/null &
    until grep -qF -- "$1" screen || ! kill -0 $! 2>/dev/null; do
        sleep 0.05
    done
    kill "$(<pid)" || true
    wait $! || true
    contains screen "$1"
}

test_one_huge_random_game() {
    shows "games/s" "random -g classic 4000000000 --games 1"
    shows "games/s" "random -g reversed 4000000000 --games 1"
}

test_one_large_n_of_check() {
    shows "n=330 [ " "check -g classic 330 --exact-to 330"
}

test_a_large_graph() {
    shows "exploring the graph" "graph -g classic 300 --turns 1000 --most-moves 10000000"
}

test_a_slow_painter() {
    printf '#!/bin/sh\n! read -r _ || exec sleep 60\n' >gnuplot
    chmod +x gnuplot
    PATH=$PWD:$PATH shows "drawing the picture" "triples 5 --plot triples.svg"
}

run_tests "$@"
