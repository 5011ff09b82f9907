# shellcheck shell=bash
# What the tests of zeck-build-mpi share. All ranks run on this machine, over shared memory.

# shellcheck source=tests/support/builder.sh
. "$(dirname "${BASH_SOURCE[0]}")/builder.sh"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_btl_vader_single_copy_mechanism=none # containers often forbid the others
export OMPI_MCA_odls_base_sigkill_timeout=0          # or each failure costs two seconds
export LSAN_OPTIONS=detect_leaks=0                   # Open MPI leaks, from plug-ins that it has unloaded

MPIRUN=(mpirun --oversubscribe --bind-to none)

needs_mpi() {
    command -v zeck-build-mpi >/dev/null || skip "MPI was not found; make setup installs it"
}

# MPI may have things of its own to say, as where there is no /sys.
own_messages() {
    sed -n /^zeck-build/p err
}

# on_ranks R ARGUMENT...
on_ranks() {
    "${MPIRUN[@]}" -n "$1" zeck-build-mpi "${@:2}"
}

# build_on R [OPTION...]: the table under test is to be built by so many ranks.
build_on() {
    build=("${MPIRUN[@]}" -n "$1" zeck-build-mpi -d db -g "$game" "$n" --store "$store" "${@:2}")
}

# same_on_ranks 'R...' GAME STORE N...: each number of ranks gives zeck-build's rows and values.
same_on_ranks() {
    local game=$2 store=$3 ranks options=(-d db -g "$2" --store "$3" "${@:4}") ns
    rm -rf db
    expect 0 zeck-build "${options[@]}"
    mv out rows
    mapfile -t ns < <(tail -n +2 rows | cut -f 2)
    ls db >files
    decoded "$game" "${ns[@]}" >values
    for ranks in $1; do
        rm -r db
        expect 0 on_ranks "$ranks" "${options[@]}"
        equal "$(cat out && own_messages)" "$(<rows)"
        equal "$(ls db)" "$(<files)"
        equal "$(decoded "$game" "${ns[@]}")" "$(<values)"
    done
}

# How much of the table under test is saved, as a number that changes when more is.
saved_mark() {
    stat -c %s%y "$table.part" "$table.checkpoint.part" 2>/dev/null | cksum || true
}

# signal_a_rank SIGNAL MICROSECONDS: starts the build, waits until it has begun the table and then
# that long, and signals a rank drawn from $RANDOM. $ended is 0 if the build finished first.
signal_a_rank() {
    local before ranks
    before=$(saved_mark)
    start_builder
    while [ "$(saved_mark)" = "$before" ] && kill -0 "$builder" 2>/dev/null; do sleep 0.002; done
    sleep "${2}e-6"
    mapfile -t ranks < <(pgrep --parent "$builder")
    [ ${#ranks[@]} = 0 ] || kill "-$1" "${ranks[RANDOM % ${#ranks[@]}]}" 2>/dev/null || true
    await_builder
}

# survives_rank_kills COUNT: lands so many SIGKILLs, each followed by the same command.
survives_rank_kills() {
    local kills=$1
    while [ "$kills" -gt 0 ]; do
        signal_a_rank KILL $((whole_time * RANDOM / 65536))
        [ "$ended" = 0 ] || kills=$((kills - 1))
        [ -e "$table" ] || [ "$ended" != 0 ] || fail "a job that left no table ended without error"
        start_over_if_finished
    done
    expect 0 "${build[@]}"
    is_whole
}
