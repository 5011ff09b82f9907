#!/bin/bash
# Reading a table needs nothing but the right to read it.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# Every name in the scratch folder's ./place, with its size and times.
snapshot() {
    find place -printf '%p %s %T@ %C@\n' | sort
}

# Root may write anywhere, so it becomes nobody, who may not be able to reach the checkout.
unprivileged() {
    if [ "$(id -u)" = 0 ]; then
        chmod a+rx . && cp "$(command -v "$1")" ./program && chmod a+rx program
        setpriv --reuid 65534 --regid 65534 --clear-groups ./program "${@:2}"
    else
        "$@"
    fi
}

test_an_unprivileged_user_reads_a_read_only_folder() {
    zeck-build -d place -g reversed 100 --store depth >/dev/null
    zeck-query -d place -g reversed --line 89+8+3 >right
    chmod -R a=rX place
    expect 0 unprivileged zeck-query -d place -g reversed --line 89+8+3
    cmp out right
    expect 0 unprivileged zeck-db verify -d place
    expect 0 unprivileged zeck-db export -d place -g reversed 100 --max-piece 2

    chmod a= place/*
    expect 5 unprivileged zeck-query -d place -g reversed 89+8+3
    contains err "place/reversed-100.depth.zdb: Permission denied"
    expect 5 unprivileged zeck-db verify -d place
    equal "$(cat out)" "$(row reversed 100 depth error)"
}

test_address_space_need_not_hold_the_file_or_a_whole_cache() {
    skip_if_sanitized "the sanitizers reserve terabytes"
    zeck-build -g classic 400 >/dev/null
    zeck-query -g classic --line start:400 >right
    ulimit -v $((24 * 1024))
    expect 0 zeck-query -g classic --line start:400
    cmp out right
    expect 0 zeck-db verify -j 2
    expect 5 zeck-query -g classic --cache 64G start:400
    contains err "(513.0 MiB)"
    contains err "smaller cache"
}

# Each holds the table open, having answered once, until all have.
test_300_processes_read_at_once_and_create_no_file() {
    skip_if_sanitized "so many sanitized processes need gigabytes"
    mkdir place answers
    zeck-build -d place/zeck-tables -g reversed 100 >/dev/null
    local before i pid pids=() deadline=$((SECONDS + 120))
    before=$(snapshot)
    exec {gate}>gate
    flock "$gate"
    for i in {1..300}; do
        (
            exec {gate}>&-
            { echo 89+8+3 && flock -s gate echo start:100; } |
                (cd place && HOME=. TMPDIR=. exec zeck-query -g reversed -o outcome) >"answers/$i"
        ) &
        pids+=($!)
    done
    until [ "$(cat answers/* | wc -l)" = 300 ]; do
        [ "$SECONDS" -lt "$deadline" ] || fail "only $(cat answers/* | wc -l) answered"
        sleep 0.05
    done
    equal "$(snapshot)" "$before"
    flock -u "$gate"
    for pid in "${pids[@]}"; do wait "$pid"; done
    equal "$(cat answers/* | grep -cx win)" 600
    (cd place && zeck-db verify --rules --sample 10 && zeck-db list && zeck-db export -g reversed 100) >/dev/null
    equal "$(snapshot)" "$before"
}

run_tests "$@"
