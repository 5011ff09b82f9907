#include "builder/command/planning.h"

#include <err.h>
#include <inttypes.h>
#include <sys/param.h>

#include "builder/command/budget.h"
#include "builder/command/table_group.h"
#include "builder/table/forecast.h"
#include "format/base/error.h"
#include "format/cli/amounts.h"

struct planning {
    const struct build_config *config;
    const struct build_options *options;
    struct limits limits; /* that a build would keep to */
    uint64_t free_disk;
    struct trial trial;
};

/* A plan may be for another machine, so only --memory limits the way that it shows. */
static struct limits limits_shown(const struct planning *planning) {
    if (planning->options->largest)
        return planning->limits;
    uint64_t memory = planning->options->memory;
    return (struct limits){memory ? memory : UINT64_MAX, UINT64_MAX, planning->limits.keep_threads};
}

static uint64_t seconds_of(const struct planning *planning, uint32_t n, struct fit fit) {
    return (uint64_t)forecast_seconds(planning->config, &planning->trial, n, fit) + 1;
}

/* Warns, and returns true, if a build would refuse n for want of memory. The machines of other
 * ranks are known only from --memory. */
static bool warn_of_memory(const struct planning *planning, uint32_t n, struct fit least) {
    const struct build_config *config = planning->config;
    if (fit_is_within(least, 1, planning->limits) || !budget_is_missing(config, n))
        return false;
    if (!planning->options->memory &&
        (planning->options->ranks > 1 ||
         fit_table(config, n, 0, planning->limits, &least, NULL) != ZECK_OK ||
         fit_is_within(least, 1, planning->limits)))
        return false;
    warnx("n=%" PRIu32 " and above do not fit the memory: the first needs %s and %s is available",
          n, size_words(fit_needs(least, 1)).text,
          size_words(fit_available(least, 1, planning->limits)).text);
    return true;
}

static void warn_of_disk(const struct planning *planning, const struct ranges *ns) {
    struct disk_need need = budget_disk(planning->config, ns, planning->trial, planning->free_disk);
    if (need.first_over)
        warnx("n=%" PRIu32
              " and above do not fit the disk: the tables need about %s and %s is free in %s",
              need.first_over, size_words(need.bytes).text, size_words(planning->free_disk).text,
              config_folder(planning->config));
}

static zeck_status print_rows(const struct planning *planning, const struct ranges *ns,
                              zeck_error *error) {
    static const char *const field[] = {"game",       "n",       "positions", "memory_bytes",
                                        "disk_bytes", "seconds", NULL};
    const struct build_config *config = planning->config;
    struct output output = {.out = stdout, .style = planning->options->style, .field = field};
    output_header(&output);
    uint64_t tables = ranges_count(ns);
    uint64_t peak = 0;
    bool warned = false;
    for (uint32_t n = 0; (n = ranges_next(ns, n));) {
        struct fit fit;
        uint64_t memory = 0;
        TRY(group_memory(config, n, tables, limits_shown(planning), &fit, &memory, error));
        warned = warned || warn_of_memory(planning, n, fit);
        peak = MAX(peak, memory);
        output_text(&output, config->index->game->name);
        output_number(&output, n);
        output_number(&output, index_positions(config->index, n));
        output_number(&output, peak);
        output_number(&output, forecast_disk(config, &planning->trial, n));
        output_number(&output, seconds_of(planning, n, fit));
    }
    warn_of_disk(planning, ns);
    return ZECK_OK;
}

/* With --memory, the machine in mind may be another, whose disk is unknown. */
static bool fits_everything(const void *context, uint32_t n) {
    const struct planning *planning = context;
    const struct build_options *options = planning->options;
    struct fit fit;
    return (options->memory ||
            forecast_disk(planning->config, &planning->trial, n) <= planning->free_disk) &&
           fit_table(planning->config, n, 0, planning->limits, &fit, NULL) == ZECK_OK &&
           fit_is_within(fit, 1, planning->limits) &&
           (options->hours == 0 || (double)seconds_of(planning, n, fit) <= 3600 * options->hours);
}

static zeck_status print_largest(const struct planning *planning, zeck_error *error) {
    uint32_t most = planning->config->index->max_n;
    uint32_t n = budget_largest(most + 1, fits_everything, planning);
    /* Even and odd n differ in disk and time, so one kind may go on fitting after the other. */
    while (n > 0 && n + 2 <= most && fits_everything(planning, n + 2))
        n += 2;
    if (n == 0)
        return FAIL(error, ZECK_SYSTEM, "not even n=1 fits %s of memory and %s of disk%s",
                    size_words(planning->limits.memory).text, size_words(planning->free_disk).text,
                    planning->options->hours > 0 ? " in that time" : "");
    return print_rows(planning, &(struct ranges){1, &(struct range){n, n}}, error);
}

zeck_status planning_print(const struct build_config *config, const struct build_options *options,
                           struct limits limits, zeck_error *error) {
    struct planning planning = {config, options, .limits = limits};
    if (folder_room(config_folder(config), &planning.free_disk, NULL) != ZECK_OK)
        planning.free_disk = UINT64_MAX; /* a plan needs no folder */
    TRY(trial_run(config, &planning.trial, error));
    return options->largest ? print_largest(&planning, error)
                            : print_rows(&planning, &options->ns, error);
}
