#!/bin/bash
# run.sh PROGRAM...: runs every test program, $JOBS at a time, and adds up their results.
# A program reports in the words of libcheck, of cli.sh or of Python's unittest.
set -uo pipefail

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# tally LOG STATUS: prints "PASSED FAILED SKIPPED". A program that fails or reports no test
# counts as at least one failure, whatever its log says.
tally() {
    awk -F '[^0-9]+' -v status="$2" '
        /^[0-9]+%: Checks: [0-9]+, Failures: / { all += $2; failed += $3 + $4 }
        /^[^ ]+: [0-9]+ passed, [0-9]+ failed, [0-9]+ skipped$/ {
            all += $(NF - 3) + $(NF - 2) + $(NF - 1); failed += $(NF - 2); skipped += $(NF - 1)
        }
        /^Ran [0-9]+ tests? in / { all += $2 }
        /^(FAIL|ERROR): test/ { failed++ }
        /^(OK|FAILED) .*skipped=[0-9]+\)$/ { skipped += $(NF - 1) }
        END {
            passed = all > failed + skipped ? all - failed - skipped : 0
            if (!failed && (status || !all)) failed = 1
            print passed, failed + 0, skipped + 0
        }' "$1"
}

# Prints a line for one program: after its whole log if it failed, or else after what it skipped.
run_one() {
    local program=$1 log status passed failed skipped start=$SECONDS
    log=$(mktemp -p "$logs")
    "$program" </dev/null >"$log" 2>&1
    status=$?
    read -r passed failed skipped <<<"$(tally "$log" "$status" | tee -a "$logs/totals")"
    if [ "$failed" = 0 ]; then
        grep '^skipped ' "$log"
        echo "ok      $program ($passed passed, $skipped skipped, $((SECONDS - start)) s)"
    else
        echo "FAILED  $program (exit $status)" >>"$log"
        cat "$log"
    fi
}

export logs
export -f tally run_one
# shellcheck disable=SC2016  # the inner shell expands $1
printf '%s\0' "$@" | xargs -0 -n 1 -P "${JOBS:-$(nproc)}" bash -c 'run_one "$1"' run_one || exit

awk '{ passed += $1; failed += $2; skipped += $3 }
    END {
        if (skipped) print skipped " skipped"
        print passed " passed, " failed " failed"
        exit failed > 0
    }' "$logs/totals"
