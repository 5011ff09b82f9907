/* The transport on MPI. */
#ifndef BUILDER_MPI_MPI_TRANSPORT_H
#define BUILDER_MPI_MPI_TRANSPORT_H

#include "builder/ranks/ranks.h"

/* Starts MPI, and describes this process's place in it. Close it even after a failure, which every
 * rank then has. */
zeck_status mpi_transport_open(struct ranks *ranks, zeck_error *error);
void mpi_transport_close(struct ranks *ranks);

#endif
