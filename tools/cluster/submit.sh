#!/bin/bash
# Submits a range of tables to Slurm, one array task for each n. See docs/clusters.md.
set -euo pipefail

usage() {
    cat <<END
Usage: $0 -g GAME --minutes M [-d DIR]... [--store STORE] [-j T] N... [-- SBATCH_OPTION...]
Submits one Slurm task for each n, largest first, and prints the job numbers.

  -g, --game GAME   else \$ZECK_GAME
  -d, --db DIR      else \$ZECK_DB, else ./zeck-tables; every node must see it. Tables go into
                    the first, unless another, or one in \$ZECK_PATH, has them already
      --store STORE summary, outcome (the default) or depth
  -j, --threads T   processors for each task; 1 unless given
      --minutes M   the time limit of one run; a task that needs more is requeued and resumes

Example: $0 -g reversed -j 16 --minutes 240 900..1000 -- --partition=long
END
}

refuse() {
    echo "${0##*/}: $*" >&2
    exit 2
}

game=${ZECK_GAME:-} store=outcome threads=1 minutes='' folders=() ranges=()
while [ $# -gt 0 ]; do
    case $1 in
    -g | --game) game=${2-} ;;
    -d | --db) folders+=("${2-}") ;;
    --store) store=${2-} store=${store,,} ;;
    -j | --threads) threads=${2-} ;;
    --minutes) minutes=${2-} ;;
    -h | --help) usage && exit ;;
    --) shift && break ;;
    --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    -[gdj]?*) set -- "${1:0:2}" "${1:2}" "${@:2}" && continue ;;
    -*) refuse "unknown option $1; options for sbatch go after --" ;;
    *) ranges+=("$1") && shift && continue ;;
    esac
    shift 2 || refuse "$1 needs a value"
done
[ ${#ranges[@]} -gt 0 ] || refuse "give the n to build, as 900..1000"
[[ $minutes =~ ^[1-9][0-9]{0,6}$ ]] || refuse "give the time limit in whole minutes, as --minutes 240"

# A builder is stopped this long before the limit, to save its work.
spare=$((minutes < 4 ? minutes * 15 : 60))
usable=$((minutes * 60 - spare))

# A task may start in another folder and without these variables, so it is given every path in full.
[ ${#folders[@]} -gt 0 ] || folders=("${ZECK_DB:-./zeck-tables}")
while IFS= read -rd : folder; do
    [ -z "$folder" ] || folders+=("$folder")
done <<<"${ZECK_PATH:-}:"
options=(${game:+-g "$game"} --store "$store" -j "$threads")
for folder in "${folders[@]}"; do
    [ -n "$folder" ] || refuse "--db is empty; it takes a folder of tables"
    options+=(-d "$(realpath -m -- "$folder")")
done
# Each task asks Slurm for what it needs, so this machine's memory is no limit.
plan=$(zeck-build --plan --memory 1E "${options[@]}" "${ranges[@]}" | tail -n +2 | sort -k2,2nr)

# Only a stored table can resume. The plan's seconds are an estimate, so half as much again must fit.
if [ "$store" = summary ]; then
    too_long=$(awk -v usable=$usable '$6 * 1.5 > usable { n = $2; if (!most) most = $6 }
        END { if (n) printf "%d %d", n, (most * 1.5 + 60) / 60 + 1 }' <<<"$plan")
    [ -z "$too_long" ] || refuse "a summary cannot resume, and n=${too_long% *} and above may not" \
        "finish within --minutes $minutes; use --minutes ${too_long#* }, more threads, or" \
        "--store outcome"
fi

# The tasks of an array share one memory request, so a new array starts when the need has halved,
# or at 1000 tasks, which is Slurm's usual limit. Each line is: MiB, most runs, n...
arrays=$(awk -v usable=$usable '
    { mebibytes = int($4 / 2^20) + 65 }
    NR == 1 || mebibytes > request || mebibytes * 2 <= request || tasks == 1000 {
        printf "%s%d %d", (NR == 1 ? "" : "\n"), request = mebibytes, 10 + 4 * $6 / usable
        tasks = 0
    }
    { printf " %d", $2; tasks++ }' <<<"$plan")

job_script=$(dirname "$(realpath "$0")")/build.sbatch
builder=$(realpath "$(command -v zeck-build)")
while read -ra fields; do
    mebibytes=${fields[0]} most_runs=${fields[1]} tables=("${fields[@]:2}")
    sbatch --parsable "$@" --array="0-$((${#tables[@]} - 1))" --mem="${mebibytes}M" \
        --cpus-per-task="$threads" --time="$minutes" \
        "$job_script" "$minutes" "$spare" "$most_runs" "${tables[*]}" \
        "$builder" "${options[@]}" --memory "${mebibytes}M" </dev/null
done <<<"$arrays"
