#!/bin/bash
# What tools/cluster/submit.sh asks of sbatch, and what a task makes of squeue's answers.
# tests/system/slurm.sh runs them on a real Slurm.
source "$(dirname "$0")/../support/cli.sh"

# submit CODE ARGUMENT...: ./asked gets a row for each call of sbatch, with its arguments.
submit() {
    mkdir -p bin
    : >asked
    printf '#!/bin/bash\nIFS=$%s; echo "$*" >>asked\n' "'\\t'" | install /dev/stdin bin/sbatch
    PATH=$PWD/bin:$PATH expect "$1" "$BASH" "$ROOT/tools/cluster/submit.sh" "${@:2}"
}

test_each_n_is_asked_for_once_largest_first_with_memory_to_fit() {
    submit 0 --game=reversed -j2 -d "it's here" --minutes 90 5 600 690..700 -- --partition=long
    contains asked "$(row --cpus-per-task=2 --time=90)"
    contains asked "$(row -d "$PWD/it's here")"
    equal "$(grep -c -e --partition=long asked)" "$(wc -l <asked)"
    equal "$(cut -f 11 asked | xargs)" "$(seq -s ' ' 700 -1 690) 600 5"

    local request ns need
    cut -f 4,11 asked | while read -r request ns; do
        request=$(numfmt --from=iec "${request#--mem=}")
        # shellcheck disable=SC2086  # several n
        for need in $(zeck-build --plan -g reversed -j 2 $ns | tail -n +2 | cut -f 4); do
            ((need <= request && request <= 2 * (need + (65 << 20)))) || fail "$request for $need"
        done
    done
}

test_every_folder_reaches_the_task_in_full_and_in_order() {
    ZECK_DB=unused ZECK_PATH=':old one::/far' submit 0 -g reversed --minutes 5 -d new --db=ours 9
    contains asked "$(row -d "$PWD/new" -d "$PWD/ours" -d "$PWD/old one" -d /far --memory)"
    ZECK_DB=mine ZECK_PATH=theirs submit 0 -g reversed --minutes 5 9
    contains asked "$(row -d "$PWD/mine" -d "$PWD/theirs" --memory)"
}

# seconds_allowed SQUEUE: how long a task of 10 minutes, with one to spare, lets its builder run.
seconds_allowed() {
    mkdir -p bin
    printf '#!/bin/bash\n%s\n' "$1" | install /dev/stdin bin/squeue
    printf '#!/bin/bash\necho 1000000\n' | install /dev/stdin bin/date
    # shellcheck disable=SC2016  # the script expands $3
    printf '#!/bin/bash\necho "$3"\n' | install /dev/stdin bin/timeout
    PATH=$PWD/bin:$PATH SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0 \
        expect 0 "$BASH" "$ROOT/tools/cluster/build.sbatch" 10 60 5 9 zeck-build
    cat out
}

test_a_task_keeps_to_its_limit_whatever_squeue_says() {
    equal "$(seconds_allowed 'echo 1000300')" 240
    equal "$(seconds_allowed 'echo 1000060')" 1
    equal "$(seconds_allowed 'echo NONE')" 0
    # shellcheck disable=SC2016  # squeue expands it
    equal "$(SQUEUE_PARTITION=other seconds_allowed '[ "$SQUEUE_PARTITION" ] || echo 1000300')" 240
    local squeue seconds
    for squeue in : 'echo N/A' 'echo Unknown' 'exit 1'; do
        seconds=$(seconds_allowed "$squeue")
        ((480 < seconds && seconds <= 540)) || fail "$seconds seconds after: $squeue"
        contains err "squeue gave no end time"
    done
}

test_a_summary_is_stopped_in_time_to_write_its_checkpoint() {
    submit 0 -g reversed --store Summary --minutes 60 100 1200
    equal "$(cut -f 8 asked | xargs)" "$((60 + $(head -1 asked | cut -f 3 | tr -dc 0-9) / 256)) 60"
    submit 0 -g reversed --store summary --minutes 1 1200
    equal "$(cut -f 8 asked)" 30
}

test_several_nodes_get_one_rank_each_and_the_memory_of_the_fullest() {
    command -v zeck-build-mpi >/dev/null || skip "MPI was not found"
    local options=(-g reversed --store summary -j 32 1400) planned
    submit 0 "${options[@]}" --nodes 16 --minutes 60
    planned=$(zeck-build --plan --ranks 16 "${options[@]}" | tail -1 | cut -f 4)
    contains asked "$(row --nodes=16 --ntasks=16 --array=0-0 --mem=$((planned / 2 ** 20 + 65))M --cpus-per-task=32)"
    contains asked "$(row mpirun -n 16 --bind-to none "$(realpath "$(command -v zeck-build-mpi)")" -g reversed)"
}

test_bad_usage_submits_nothing() {
    local line words
    for line in '-g reversed 9' '-g reversed --minutes 1:30 9' '-g reversed 9 --minutes' \
        '-g chess --minutes 5 9' '--minutes 5 9' '-g reversed --minutes 5' \
        '-g reversed --minutes 5 9..3' '-g reversed --minutes 5 9 --partition=long' \
        '-g reversed --minutes 5 9 --db=' '-g reversed --minutes 5 9 --nodes 0' \
        '-g reversed --minutes 5 9 --nodes=' '-g reversed --minutes 5 9 --nodes 5000'; do
        read -ra words <<<"$line"
        submit 2 "${words[@]}"
        [ -s err ] || fail "no message for: $line"
        equal "$(<asked)" ""
    done
}

test_help_is_asked_for_as_of_the_commands() {
    submit 0 -h
    contains out "--minutes M"
}

run_tests "$@"
