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
# mpirun passes SIGUSR1 on and waits, where it would follow SIGTERM with SIGKILL.
timeout --foreground --signal=USR1 "$seconds" "$@" "$n" || status=$?
case $status in
124) ;; # out of time
6) ;; # another builder holds the table, and may yet fail
*) exit "$status" ;;
esac
if [ "$run" -ge "$most_runs" ]; then
    echo "n=$n: unfinished after $run runs; submit it again to resume" >&2
    exit "$status"
fi
scontrol requeue "$task"
