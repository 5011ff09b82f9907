#!/bin/bash
#SBATCH --job-name=zeck-build
#SBATCH --output=zeck-build-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --nodes=1
#SBATCH --requeue
#
# build.sbatch MINUTES SPARE_SECONDS MOST_RUNS 'N N...' BUILD_COMMAND...
# One task of an array from submit.sh: builds the task's n, over as many runs as that takes.
set -euo pipefail

minutes=$1 spare=$2 most_runs=$3
read -ra tables <<<"$4"
shift 4
n=${tables[SLURM_ARRAY_TASK_ID]}
task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
run=$((${SLURM_RESTART_COUNT:-0} + 1))

give_up() {
    echo "n=$n: $*" >&2
    exit "$status"
}

# Slurm's own warning, --signal, may come a minute early, so this keeps its own clock. The limit
# may have changed since it was asked for. The user's SQUEUE_ variables could hide this job.
unset "${!SQUEUE_@}"
end=$(SLURM_TIME_FORMAT=%s squeue --all --noheader --jobs="$task" --format=%e) || end=
if [ "$end" = NONE ]; then
    seconds=0 # which timeout takes as no limit
else
    if [[ $end =~ ^[1-9][0-9]*$ ]]; then
        left=$((end - $(date +%s)))
    else
        echo "n=$n: squeue gave no end time, so the limit is taken to be --minutes $minutes" >&2
        left=$((minutes * 60 - SECONDS))
    fi
    seconds=$((left > spare ? left - spare : 1))
fi

# When Slurm ends the job itself, it signals the builder too. Stay while that saves its work.
trap 'exit 143' TERM

echo "n=$n: run $run on $HOSTNAME" >&2
status=0
timeout --foreground "$seconds" "$@" "$n" || status=$?
case $status in
124) [[ " $* " != *" --store summary "* ]] || give_up "out of time, and a summary cannot resume" ;;
6) ;; # another builder holds the table, and may yet fail
*) exit "$status" ;;
esac
[ "$run" -lt "$most_runs" ] || give_up "unfinished after $run runs; submit it again to resume"
scontrol requeue "$task"
