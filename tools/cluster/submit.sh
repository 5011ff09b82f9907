#!/bin/bash
# Submits a range of tables to Slurm, one array task for each n. See docs/clusters.md.
set -euo pipefail

usage() {
    cat <<END
Usage: $0 -g GAME --minutes M [-d DIR]... [--store STORE] [-j T] [--nodes R] N...
       [-- SBATCH_OPTION...]
Submits one Slurm task for each n, largest first, and prints the job numbers.

  -g, --game GAME   else \$ZECK_GAME
  -d, --db DIR      else \$ZECK_DB, else ./zeck-tables; every node must see it. Tables go into
                    the first, unless another, or one in \$ZECK_PATH, has them already
      --store STORE summary, outcome (the default) or depth
  -j, --threads T   processors for each task, on each of its nodes; 1 unless given
      --nodes R     share each table among so many nodes, with mpirun and zeck-build-mpi
      --minutes M   the time limit of one run; a task that needs more is requeued and resumes

Example: $0 -g reversed -j 16 --minutes 240 900..1000 -- --partition=long
END
}

refuse() {
    echo "${0##*/}: $*" >&2
    exit 2
}

game=${ZECK_GAME:-} store=outcome threads=1 minutes='' nodes='' folders=() ranges=()
while [ $# -gt 0 ]; do
    case $1 in
    -g | --game) game=${2-} ;;
    -d | --db) folders+=("${2-}") ;;
    --store) store=${2-} store=${store,,} ;;
    -j | --threads) threads=${2-} ;;
    --minutes) minutes=${2-} ;;
    --nodes)
        nodes=${2-}
        [[ $nodes =~ ^[1-9][0-9]*$ ]] || refuse "--nodes takes a number, as --nodes 16"
        ;;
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

builder=zeck-build${nodes:+-mpi}
command -v "$builder" >/dev/null || refuse "$builder is not on PATH"
launch=("$(realpath "$(command -v "$builder")")")
if [ -n "$nodes" ]; then
    command -v mpirun >/dev/null || refuse "mpirun is not on PATH"
    # Its name tells mpirun what it is, so links to it are not followed.
    launch=("$(realpath -s "$(command -v mpirun)")" -n "$nodes" --bind-to none "${launch[@]}")
fi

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
plan=$(zeck-build --plan --memory 1E --ranks "${nodes:-1}" "${options[@]}" "${ranges[@]}" |
    tail -n +2 | sort -k2,2nr)

# The tasks of an array share one memory request, so a new array starts when the need has halved,
# or at 1000 tasks, which is Slurm's usual limit. Each line is: MiB, spare seconds, most runs, n...
#
# A builder is stopped that many seconds before the limit, to save its work. A summary then writes
# most of its memory, which is reckoned at 256 MiB a second. Its ranks must first come level, which
# can take a fifth of its whole time.
arrays=$(awk -v limit=$((minutes * 60)) -v store="$store" -v nodes="${nodes:-1}" '
    function least(a, b) { return a < b ? a : b }
    { mebibytes = int($4 / 2^20) + 65 }
    NR == 1 || mebibytes > request || mebibytes * 2 <= request || tasks == 1000 {
        request = mebibytes
        saving = store == "summary" ? request / 256 + (nodes > 1) * $6 / 5 : 0
        spare = least(least(60, limit / 4) + saving, limit / 2)
        printf "%s%d %d %d", (NR == 1 ? "" : "\n"), request, spare, 10 + 4 * $6 / (limit - spare)
        tasks = 0
    }
    { printf " %d", $2; tasks++ }' <<<"$plan")

job_script=$(dirname "$(realpath "$0")")/build.sbatch
while read -ra fields; do
    mebibytes=${fields[0]} spare=${fields[1]} most_runs=${fields[2]} tables=("${fields[@]:3}")
    sbatch --parsable ${nodes:+--nodes="$nodes" --ntasks="$nodes"} "$@" \
        --array="0-$((${#tables[@]} - 1))" --mem="${mebibytes}M" \
        --cpus-per-task="$threads" --time="$minutes" \
        "$job_script" "$minutes" "$spare" "$most_runs" "${tables[*]}" \
        "${launch[@]}" "${options[@]}" --memory "${mebibytes}M" </dev/null
done <<<"$arrays"
