/* zeck-build-mpi: zeck-build, with each table shared among the ranks of an MPI job. */
#include "builder/command/build_command.h"
#include "builder/mpi/mpi_transport.h"
#include "format/cli/command.h"

int main(int argc, char **argv) {
    struct ranks ranks;
    zeck_error error;
    int exit_code = 0;
    zeck_status status = mpi_transport_open(&ranks, &error);
    if (status == ZECK_OK)
        exit_code = build_command(ranks, argc, argv);
    else if (ranks.rank == 0)
        exit_code = command_report(status, &error);
    mpi_transport_close(&ranks);
    return build_command_end(exit_code);
}
