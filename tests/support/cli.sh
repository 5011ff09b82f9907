# shellcheck shell=bash
# Sourced by each script in tests/cli, which defines functions named test_* and ends with run_tests.
# Each test runs under `set -e` in a scratch folder of its own, with the commands on PATH.

# shellcheck disable=SC2034  # used by the scripts that source this one
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
unset ZECK_DB ZECK_GAME ZECK_PATH

fail() {
    echo "line ${BASH_LINENO[-4]}: $*" >&2
    exit 1
}

# Ends a test that this machine cannot run, with the reason.
skip() {
    echo "skipped ${FUNCNAME[-3]}: $*" >&2
    exit 77
}

# skip_if_sanitized [REASON]
# shellcheck disable=SC2120  # the reason is optional
skip_if_sanitized() {
    [ -z "${ZECK_SANITIZED:-}" ] || skip "${1:-sanitizers change how memory is used}"
}

# expect CODE COMMAND...: runs the command, keeping its output in ./out and its messages in ./err.
expect() {
    local want=$1 got=0
    shift
    "$@" >out 2>err || got=$?
    [ "$got" = "$want" ] || fail "exit $got, not $want, from: $*"$'\n'"$(head -20 err)"
}

# equal GOT WANT
equal() {
    [ "$1" = "$2" ] || fail "got"$'\n'"$1"$'\n'"but wanted"$'\n'"$2"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(head -20 "$1")"
}

# row FIELD...: the fields joined by tabs.
row() {
    local IFS=$'\t'
    echo "$*"
}

# Runs every test, or only those named as arguments.
run_tests() {
    local name scratch passed=0 failed=0 skipped=0 names=("$@")
    [ $# -gt 0 ] || mapfile -t names < <(compgen -A function test_)
    for name in "${names[@]}"; do
        scratch=$(mktemp -d)
        (
            set -eu
            cd "$scratch"
            "$name"
        )
        case $? in
        0) passed=$((passed + 1)) ;;
        77) skipped=$((skipped + 1)) ;;
        *) failed=$((failed + 1)) && echo "FAILED: $0 $name" >&2 ;;
        esac
        chmod -R u+w "$scratch" && rm -rf "$scratch"
    done
    echo "$(basename "$0" .sh): $passed passed, $failed failed, $skipped skipped"
    [ "$failed" = 0 ]
}
