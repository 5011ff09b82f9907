#include "builder/command/build_command.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "builder/command/budget.h"
#include "builder/command/build_all.h"
#include "builder/command/planning.h"
#include "builder/table/assignment.h"
#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/cli/machine.h"
#include "format/table/folder.h"

static atomic_int stopped_by;

static void ask_to_stop(int number) {
    stopped_by = number;
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGUSR1, &action, NULL); /* mpirun passes it on, and follows it with no SIGKILL */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup's choice stands */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a write that fails can be explained */
}

/* A part would take the descriptor of a closed stream, and then progress would be written into it.
 * These stand-ins refuse writes, as the closed streams did. */
static zeck_status fill_closed_streams(zeck_error *error) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return FAIL_SYSTEM(error, errno, "cannot open /dev/null");
    return ZECK_OK;
}

/* Such a file may be the very table that is about to be solved again. A folder that cannot be
 * listed can still be built in. */
static void warn_of_misnamed_files(const struct build_config *config, const struct ranges *ns) {
    struct listing listing;
    if (folders_list(config->folders, LIST_STRAYS, &listing, NULL) != ZECK_OK)
        return;
    for (size_t i = 0; i < listing.count; i++) {
        const struct listed *file = &listing.table[i];
        zeck_error advice;
        if (file->stray == STRAY_MISNAMED && ranges_contain(ns, file->n) &&
            strcmp(file->game, config->index->game->name) == 0)
            command_report(advise_stray(file, &advice), &advice);
    }
    listing_free(&listing);
}

static zeck_status prepare_to_build(const struct build_config *config,
                                    const struct build_options *options, struct limits limits,
                                    zeck_error *error) {
    TRY(fill_closed_streams(error));
    warn_of_misnamed_files(config, &options->ns);
    TRY(budget_check(config, &options->ns, limits, error));
    return folder_create(config_folder(config), error);
}

/* What each rank may take. */
struct allowance {
    int processors;
    uint64_t memory, addresses;
};

/* The ranks of one machine share it equally, and all keep to what the poorest has. */
static struct allowance find_allowance(const struct ranks *ranks) {
    long sharers = ranks->on_this_machine;
    long processors = MIN(machine_processors(), MAX(sysconf(_SC_NPROCESSORS_ONLN) / sharers, 1));
    struct allowance allowance;
    allowance.processors = (int)ranks_least(ranks, (uint64_t)processors);
    allowance.memory = ranks_least(ranks, machine_memory() / (uint64_t)sharers);
    allowance.addresses = ranks_least(ranks, machine_address_space());
    return allowance;
}

static int carry_out(const struct build_config *config, const struct build_options *options,
                     struct allowance allowance) {
    zeck_error error;
    struct limits limits = {options->memory ? options->memory : allowance.memory,
                            MIN(allowance.addresses, machine_address_space()),
                            options->threads > 0};
    if (options->plan || options->largest)
        return command_finish(
            command_report(planning_print(config, options, limits, &error), &error));
    zeck_status status = prepare_to_build(config, options, limits, &error);
    if (status != ZECK_OK)
        return command_report(status, &error);
    catch_signals();
    return build_all(config, options, limits, &stopped_by);
}

static zeck_status read_config(struct build_options *options, struct game *game,
                               struct index *index, struct build_config *config,
                               zeck_error *error) {
    TRY(command_game(options->game, game, error));
    TRY(command_folders(&options->folders, error));
    config->folders = &options->folders;
    config->index = index;
    config->store = options->store;
    config->simd = options->simd;
    config->level = (int)options->level;
    config->checkpoint_seconds = options->checkpoint_seconds;
    if (options->threads)
        config->threads = (int)options->threads;
    if (options->ranks)
        config->ranks = (struct ranks){.count = (int)options->ranks};
    TRY(kernel_choose(options->simd, &config->kernels, error));
    if (options->largest)
        return index_init_to_limit(index, game, error);
    return index_init(index, game, ranges_largest(&options->ns), error);
}

static int lead(struct ranks ranks, struct allowance allowance, int argc, char **argv) {
    struct build_options options;
    int exit_code = 0;
    if (!build_options_parse(&options, argc, argv, &exit_code))
        return command_finish(exit_code);
    struct game game;
    struct index index = {0};
    struct build_config config = {.ranks = ranks, .threads = allowance.processors};
    zeck_error error;
    zeck_status status = read_config(&options, &game, &index, &config, &error);
    exit_code = status == ZECK_OK ? carry_out(&config, &options, allowance)
                                  : command_report(status, &error);
    index_free(&index);
    ranges_free(&options.ns);
    return exit_code;
}

int build_command(struct ranks ranks, int argc, char **argv) {
    /* glibc would raise this as large blocks are freed, and then hoard them, past the plan. */
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
    /* And it would map 64 MiB for each thread that allocates, which counts under `ulimit -v`. */
    mallopt(M_ARENA_MAX, 1);
    struct allowance allowance = find_allowance(&ranks);
    if (ranks.rank > 0) {
        catch_signals();
        assignments_follow(ranks, &(struct progress_hooks){.stop = &stopped_by});
        return 0;
    }
    int exit_code = lead(ranks, allowance, argc, argv);
    assignments_end(ranks);
    return exit_code;
}

int build_command_end(int exit_code) {
    if (stopped_by) {
        signal(stopped_by, SIG_DFL);
        raise(stopped_by);
    }
    return exit_code;
}
