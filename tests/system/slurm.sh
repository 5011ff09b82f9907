#!/bin/bash
# tools/cluster on a real Slurm, which each test starts on loopback and stops again. This machine is
# its one node, or plays two. Needs root, and the packages slurm-wlm, munge and iproute2.
# It runs in namespaces of its own, so it meets no other Slurm and leaves no process behind.
if [ $$ != 1 ]; then
    exec unshare --net --pid --uts --fork --kill-child --mount-proc "$0" "$@"
fi
source "$(dirname "$0")/../support/cli.sh"
set -e
mount -t tmpfs tmpfs /run
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # getaddrinfo offers no IPv4 if 127.0.0.1 is the only address
set +e

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_{btl,oob}_tcp_if_include=lo

SUBMIT=$ROOT/tools/cluster/submit.sh

# until_true SECONDS COMMAND...
until_true() {
    local end=$((SECONDS + $1))
    until "${@:2}"; do
        [ $SECONDS -lt $end ] || fail "still not so after $1 s: ${*:2}"$'\n'"$(tail ./*.log)"
        sleep 0.1
    done
}

node_is_idle() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
job_states() { squeue --noheader --states=all --format=%T | sort -u; }

# start_slurm [NODES]
start_slurm() {
    local nodes=${1:-1} node
    mkdir slurm
    export SLURM_CONF=$PWD/slurm/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/slurm/munge.socket,cred_expire=5
StateSaveLocation=$PWD/slurm
SlurmdSpoolDir=$PWD/slurm/%n
SlurmctldPidFile=$PWD/slurm/slurmctld.pid
SlurmdPidFile=$PWD/slurm/%n.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node[1-$nodes] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[7001-700$nodes] CPUs=1 RealMemory=4096
PartitionName=all Nodes=ALL Default=YES
END
    echo CgroupPlugin=cgroup/v1 >slurm/cgroup.conf # unused, but v2 would ask for systemd
    trap 'kill $(jobs -p); wait' EXIT
    mungekey --keyfile=slurm/munge.key
    munged --foreground --force --key-file=slurm/munge.key --socket="$PWD/slurm/munge.socket" \
        --pid-file=slurm/munge.pid --seed-file=slurm/munge.seed 2>munged.log &
    until_true 10 test -S slurm/munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    for node in $(seq -f node%g "$nodes"); do
        mkdir "slurm/$node"
        slurmd -D -N "$node" >"$node.log" 2>&1 &
    done
    until_true 30 node_is_idle
}

TABLE=zeck-tables/reversed-500.outcome.zdb
part_is_begun() { [ "$(stat -c %s $TABLE.part 2>/dev/null || echo 0)" -gt $((60 << 20)) ]; }
find_builders() { mapfile -t builders < <(pgrep ^zeck-build) && [ ${#builders[@]} = "$1" ]; }
is_told_to_stop() { ((0x$(awk '/^ShdPnd/ { print $2 }' "/proc/$builder/status") >> 9 & 1)); } # SIGUSR1

submit() {
    expect 0 "$SUBMIT" -g reversed "$@"
    job=$(<out)
}

# Submits a table, and freezes its builder early on, as if the table took hours.
submit_and_freeze() {
    submit "$@"
    until_true 30 find_builders 1
    until_true 30 part_is_begun
    builder=${builders[0]}
    kill -STOP "$builder"
}

# Lets the builder go on once it has been told to stop, and waits until it has.
thaw_when_told() {
    until_true 60 is_told_to_stop
    kill -CONT "$builder"
    until_true 10 test ! -e "/proc/$builder"
}

runs() {
    grep -oP ': \Krun [0-9]+' "zeck-build-${job}_0.log" | xargs
}

finished_from_its_part() {
    part_is_begun || [ -e $TABLE ] || fail "the saved part was thrown away"
    queue_is_empty
}

finishes_in_run_2() {
    until_true 120 finished_from_its_part
    equal "$(job_states)" COMPLETED
    equal "$(runs)" "run 1 run 2"
    equal "$(echo zeck-tables/*)" $TABLE
    expect 0 zeck-db verify -g reversed 500 --rules --sample 10000
}

test_a_task_resumes_after_its_time_limit() {
    start_slurm
    SQUEUE_PARTITION=other submit_and_freeze --minutes 1 500
    thaw_when_told
    finishes_in_run_2
}

test_a_task_resumes_after_a_requeue() {
    start_slurm
    submit_and_freeze --minutes 60 500
    scontrol requeue "$job"
    until_true 10 test ! -e "/proc/$builder"
    finishes_in_run_2
}

test_a_task_whose_limit_is_lifted_finishes_in_one_run() {
    start_slurm
    submit --minutes 1 500 -- --hold
    scontrol update JobId="$job" TimeLimit=UNLIMITED
    scontrol release "$job"
    until_true 120 queue_is_empty
    equal "$(job_states)" COMPLETED
    equal "$(grep '^n=' "zeck-build-${job}_0.log")" "n=500: run 1 on node1"
    expect 0 zeck-db verify -g reversed 500
}

has_used_a_second() { (($(ps -o times= -p "$builder") >= 1)); }

# summary_resumes RANKS OPTION...: one of its builders is frozen until the time is up.
summary_resumes() {
    local checkpoint=zeck-tables/reversed-700.summary.zdb.checkpoint.part
    submit --minutes 1 --store summary 700 "${@:2}"
    until_true 30 find_builders "$1"
    builder=${builders[-1]}
    until_true 30 has_used_a_second
    kill -STOP "$builder"
    thaw_when_told
    [ -s $checkpoint ] || fail "no checkpoint: $(cat ./*.log)"
    until_true 180 queue_is_empty
    equal "$(job_states) $(runs)" "COMPLETED run 1 run 2"
    equal "$(echo zeck-tables/*)" "${checkpoint%.checkpoint.part}"
    contains "zeck-build-${job}_0.log" "$(awk '$2 == 700' "$ROOT/docs/results/reversed.tsv")"
}

test_a_summary_resumes_after_its_time_limit() {
    start_slurm
    summary_resumes 1
}

test_a_summary_on_two_nodes_resumes_after_its_time_limit() {
    start_slurm 2
    summary_resumes 2 --nodes 2
}

test_one_node_builds_a_table_under_mpirun() {
    start_slurm
    submit --minutes 5 --nodes 1 400
    until_true 120 queue_is_empty
    equal "$(job_states)" COMPLETED
    expect 0 zeck-db verify -g reversed 400 --rules --sample 10000
}

test_a_range_is_built_largest_first_with_the_memory_of_its_plan() {
    start_slurm
    expect 0 "$SUBMIT" -g reversed -d "my tables" --minutes 5 --store summary 98..100 650
    local planned requested
    planned=$(zeck-build --plan -g reversed --store summary -j 1 650 | tail -1 | cut -f4)
    requested=$(squeue --noheader --states=all --jobs="$(head -1 out)" --format=%m)
    requested=$(numfmt --from=iec "$requested")
    ((planned <= requested && requested <= planned + (66 << 20))) || fail "$requested for $planned"

    until_true 300 queue_is_empty
    equal "$(job_states)" COMPLETED
    equal "$(cd "my tables" && stat -c '%y %n' ./* | sort | grep -oP 'reversed-\K\d+' | xargs)" \
        "650 100 99 98"
}

run_tests "$@"
