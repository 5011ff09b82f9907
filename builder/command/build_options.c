#include "builder/command/build_options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "builder/ranks/ranks.h"
#include "format/base/error.h"
#include "format/cli/amounts.h"
#include "format/cli/command.h"
#include "format/game/layout.h"

static const char help[] =
    "Usage: zeck-build -g GAME [OPTION...] N...\n"
    "       zeck-build -g GAME [OPTION...] --largest\n"
    "Solves every position of each n, and stores a table for it. N is a number or a range,\n"
    "A..B or A-B. Each n gets a row: game n winner positions losses first_moves\n"
    "Under mpirun, zeck-build-mpi shares each table among ranks; -j and --memory are for each.\n"
    "\n"
    "  -g, --game GAME    such as reversed or accelerated-misere; default: $ZECK_GAME\n"
    "  -d, --db DIR       the folder to build in; default: $ZECK_DB, else ./zeck-tables;\n"
    "                     tables in a further -d, or in $ZECK_PATH, are not solved again\n"
    "      --store WHAT   summary: only the row; outcome, the default: also win or loss\n"
    "                     for every position; depth: also the turns left\n"
    "  -j, --threads T    default: the processors that this process may use, if memory allows\n"
    "      --memory SIZE  take no more than this, such as 8G; default: what is available\n"
    "      --plan         build nothing; print the memory, disk and time that each n takes\n"
    "      --largest      the same for the largest n that fits; give no N\n"
    "      --hours H      with --largest: and that takes no longer than this\n"
    "      --ranks R      with --plan or --largest: for zeck-build-mpi on so many machines\n"
    "      --checkpoint S save a summary's work every S seconds; default: every 540, or less\n"
    "                     often on a slow disk\n"
    "      --quiet        no progress\n"
    "      --json         JSON Lines, with the same field names\n"
    "      --level J      solve in blocks of bins 1..J, from 4 up; default: picked for each n\n"
    "      --simd SET     portable, avx2 or avx512; default: the widest that runs here\n"
    "  -h, --help         print this help\n"
    "      --version      print the version\n"
    "\n"
    "A table that exists is not solved again, and the same command resumes an interrupted build.\n"
    "\n"
    "Examples:\n"
    "  zeck-build -g reversed 1..300\n"
    "  zeck-build -g accelerated --store depth 100 200\n"
    "  zeck-build -g reversed --store summary --plan 1000\n"
    "  zeck-build -g reversed --store summary --largest --memory 64G --hours 12\n"
    "  zeck-build -g reversed --store summary --plan --ranks 16 -j 32 2024\n"
    "\n"
    "Exit codes: 0 done, 2 bad usage, 3 a broken link, 4 a damaged table, 5 the system refused\n"
    "memory, threads or disk, 6 another builder holds a table.\n";

enum { STORE = 256, MEMORY, PLAN, LARGEST, HOURS, RANKS, CHECKPOINT, QUIET, JSON, LEVEL, SIMD };

static const struct option long_options[] = {{"game", required_argument, NULL, 'g'},
                                             {"db", required_argument, NULL, 'd'},
                                             {"store", required_argument, NULL, STORE},
                                             {"threads", required_argument, NULL, 'j'},
                                             {"memory", required_argument, NULL, MEMORY},
                                             {"plan", no_argument, NULL, PLAN},
                                             {"largest", no_argument, NULL, LARGEST},
                                             {"hours", required_argument, NULL, HOURS},
                                             {"ranks", required_argument, NULL, RANKS},
                                             {"checkpoint", required_argument, NULL, CHECKPOINT},
                                             {"quiet", no_argument, NULL, QUIET},
                                             {"json", no_argument, NULL, JSON},
                                             {"level", required_argument, NULL, LEVEL},
                                             {"simd", required_argument, NULL, SIMD},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, OPTION_VERSION},
                                             {0}};

static zeck_status parse_time(const char *option, const char *text, double *time,
                              zeck_error *error) {
    char *end;
    *time = strtod(text, &end);
    if (*end == '\0' && text[strspn(text, "0123456789.")] == '\0' && *time > 0)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT, "%s takes a number above 0, such as 12 or 0.5, not '%.80s'",
                option, text);
}

static zeck_status apply(struct build_options *options, int option, const char *argument,
                         zeck_error *error) {
    switch (option) {
    case 'g':
        options->game = argument;
        return ZECK_OK;
    case 'd':
        command_add_folder(&options->folders, argument);
        return ZECK_OK;
    case SIMD:
        options->simd = argument;
        return ZECK_OK;
    case STORE:
        return store_parse(argument, &options->store, error);
    case 'j':
        return command_number("--threads", argument, 1, COMMAND_MAX_THREADS, &options->threads,
                              error);
    case LEVEL:
        return command_number("--level", argument, SLAB_LEVEL, ZECK_MAX_BIN, &options->level,
                              error);
    case MEMORY:
        return size_parse("--memory", argument, &options->memory, error);
    case HOURS:
        return parse_time("--hours", argument, &options->hours, error);
    case CHECKPOINT:
        return parse_time("--checkpoint", argument, &options->checkpoint_seconds, error);
    case RANKS:
        return command_number("--ranks", argument, 1, MAX_RANKS, &options->ranks, error);
    default:
        options->largest |= option == LARGEST;
        options->plan |= option == PLAN;
        options->quiet |= option == QUIET;
        options->style = option == JSON ? OUTPUT_JSON : options->style;
        return ZECK_OK;
    }
}

static zeck_status check_together(const struct build_options *options, zeck_error *error) {
    if (options->hours > 0 && !options->largest)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--hours limits only --largest; a build runs to its end");
    if (options->checkpoint_seconds > 0 && store_has_values(options->store))
        return FAIL(
            error, ZECK_BAD_INPUT,
            "--checkpoint is only for --store summary; values are saved as they are solved");
    if (options->ranks && !options->plan && !options->largest)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--ranks is only for --plan and --largest; to build, run: mpirun -n %d "
                    "--map-by node --bind-to none "
                    "zeck-build-mpi ...",
                    (int)options->ranks);
    return ZECK_OK;
}

static zeck_status parse_ns(struct build_options *options, int count, char **arguments,
                            zeck_error *error) {
    TRY(check_together(options, error));
    if (count > 0 && options->largest)
        return FAIL(error, ZECK_BAD_INPUT, "--largest finds the n; give none, or use --plan");
    if (count == 0 && !options->largest)
        return FAIL(error, ZECK_BAD_INPUT, "no n given; name one, or a range such as 1..300");
    return ranges_parse(&options->ns, count, arguments, error);
}

bool build_options_parse(struct build_options *options, int argc, char **argv, int *exit_code) {
    *options = (struct build_options){.store = STORE_OUTCOME};
    zeck_error error;
    zeck_status status = ZECK_OK;
    int option = 0;
    while (status == ZECK_OK &&
           (option = getopt_long(argc, argv, "g:d:j:h", long_options, NULL)) != -1) {
        if (command_answers_option(option, help, exit_code))
            return false;
        status = apply(options, option, optarg, &error);
    }
    if (status == ZECK_OK)
        status = parse_ns(options, argc - optind, argv + optind, &error);
    *exit_code = command_report(status, &error);
    return status == ZECK_OK;
}
