#!/bin/bash
# repeat.sh [LARGEST]: repeats the rows of docs/results/checksums.tsv up to that n, 700 by default.
# It needs cc and zeck's commands on PATH, and works in a scratch folder in the current one.
set -euo pipefail
largest=${1-700}
if [[ $# -gt 1 || ! $largest =~ ^[1-9][0-9]{2,8}$ ]]; then
    echo "usage: repeat.sh [LARGEST], where LARGEST is an n of 100 or more" >&2
    exit 2
fi
here=$(dirname "$0")
scratch=$(mktemp -d ./repeat-XXXXXX)
trap 'rm -rf "$scratch"' EXIT
cc -O2 "$here/check.c" -o "$scratch/check"

# Prints the checksum of a new table, once it has passed the checks that its row names.
check_table() {
    local game=$1 n=$2 passed=$3 table=(-d "$scratch/tables" -g "$1" "$2" --store outcome)
    zeck-build "${table[@]}" >/dev/null
    [[ $passed != *rules* ]] || zeck-db verify "${table[@]}" --rules >&2
    if [[ $passed = *checker* ]]; then
        zeck-db export "${table[@]}" --format raw >"$scratch/raw"
        "$scratch/check" "$game" "$n" "$scratch/raw" >&2
        sha256sum <"$scratch/raw"
    else
        zeck-db export "${table[@]}" --format raw | sha256sum
    fi
    rm -rf "$scratch/tables" "$scratch/raw"
}

shopt -s inherit_errexit
unset ZECK_PATH # or a table that is already there would not be built
while read -r game n passed published; do
    [[ $n != n && $n -le $largest ]] || continue
    found=$(check_table "$game" "$n" "$passed")
    if [ "${found%% *}" != "$published" ]; then
        echo "$game $n: the SHA-256 is ${found%% *}, and $published was published" >&2
        exit 1
    fi
    printf '%s\t%s\t%s\t%s\n' "$game" "$n" "$passed" "$published"
done <"$here/../../docs/results/checksums.tsv"
