/* zeck-build: solves and stores tables. */
#include "builder/command/build_command.h"

int main(int argc, char **argv) {
    return build_command_end(build_command(ONE_RANK, argc, argv));
}
