zeck-build-mpi(1)

# NAME

zeck-build-mpi - zeck-build, with each table shared among the ranks of an MPI job

# SYNOPSIS

*mpirun* *-n* _R_ *--map-by node --bind-to none* *zeck-build-mpi* *-g* _GAME_ [_OPTION_...] _N_...

# DESCRIPTION

It has the options, rows, files and exit codes of *zeck-build*(1). Rank 0 reads
the options and the environment, prints each row once, and writes each table.
Every rank must see the first *-d* at the same path.

*-j* and *--memory* are for each rank. By default, the ranks of one machine
share it equally, and all keep to what the poorest has. Run one rank on each
machine, or on each of its NUMA nodes.

A rank that dies ends the job with an error, and the same command resumes it.
Stored values resume on any number of ranks. A summary resumes only on as many
as saved it; any other number is refused, with exit 2, and the checkpoint kept.

# SIGNALS

SIGUSR1, SIGINT, SIGTERM or SIGHUP to any rank makes all of them save their work
and stop. Send SIGUSR1 to Open MPI's *mpirun*, which passes it on. It follows
SIGINT and SIGTERM with SIGKILL after a second, which may be too soon for a new
checkpoint.

# SEE ALSO

*zeck-build*(1), *mpirun*(1), and in share/doc/zeck/docs the pages clusters.md
and resuming.md.
