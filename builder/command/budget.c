#include "builder/command/budget.h"

#include <inttypes.h>

#include "format/base/error.h"
#include "format/cli/amounts.h"
#include "format/table/folder.h"

bool budget_is_missing(const struct build_config *config, uint32_t n) {
    return !folders_have_table(config->folders, config_table(config, n));
}

static bool fits_memory(const struct build_config *config, uint32_t n, int saved_level,
                        struct limits limits) {
    struct fit fit;
    return fit_table(config, n, saved_level, limits, &fit, NULL) == ZECK_OK &&
           fit_is_within(fit, 1, limits);
}

/* Doubling first keeps the search among small plans, which are the quick ones. */
uint32_t budget_largest(uint32_t too_large, budget_test *test, const void *context) {
    uint32_t fits = 0;
    while (too_large - fits > 1) {
        uint32_t n = 2 * fits + 1 < too_large ? 2 * fits + 1 : fits + (too_large - fits) / 2;
        *(test(context, n) ? &fits : &too_large) = n;
    }
    return fits;
}

struct memory_test {
    const struct build_config *config;
    struct limits limits;
};

/* The least that a table can take grows with n, as it does so at every level. */
static bool fits_afresh(const void *context, uint32_t n) {
    const struct memory_test *test = context;
    return fits_memory(test->config, n, 0, test->limits);
}

static void suggest_n(uint32_t fits, zeck_error *error) {
    if (fits)
        error_append(error, "; the largest n that fits is %" PRIu32, fits);
    else
        error_append(error, "; no n fits");
}

/* The change of options, if any, that would let n be built. */
static const char *other_options(const struct build_config *config, uint32_t n,
                                 struct limits limits) {
    struct build_config other = *config;
    other.level = 0;
    int saved_level = build_saved_level(config, n);
    if (config->level && fits_memory(&other, n, saved_level, limits))
        return "without --level";
    other = *config;
    other.threads = 1;
    if (limits.keep_threads && fits_memory(&other, n, saved_level, limits))
        return "with fewer --threads";
    other = *config;
    other.store = STORE_SUMMARY;
    return fits_memory(&other, n, 0, limits) ? "with --store summary" : NULL;
}

static zeck_status refuse(const struct build_config *config, uint32_t n, struct limits limits,
                          struct fit least, zeck_error *error) {
    error_write(error, "%s n=%" PRIu32 " needs %s of memory%s and %s is available",
                config->index->game->name, n, size_words(fit_needs(least, 1)).text,
                config->ranks.count > 1 ? " for each rank" : "",
                size_words(fit_available(least, 1, limits)).text);
    if (build_saved_level(config, n) && fits_memory(config, n, 0, limits))
        error_append(error,
                     "; its unfinished file was begun at level %d, and it fits without that file",
                     build_saved_level(config, n));
    else
        suggest_n(budget_largest(n, fits_afresh, &(struct memory_test){config, limits}), error);
    const char *options = other_options(config, n, limits);
    if (options)
        error_append(error, ", and n=%" PRIu32 " fits %s", n, options);
    return ZECK_SYSTEM;
}

zeck_status budget_fit(const struct build_config *config, uint32_t n, struct limits limits,
                       struct fit *fit, zeck_error *error) {
    *fit = (struct fit){.level = config->level, .threads = 1};
    if (!budget_is_missing(config, n))
        return ZECK_OK;
    TRY(fit_table(config, n, build_saved_level(config, n), limits, fit, error));
    return fit_is_within(*fit, 1, limits) ? ZECK_OK : refuse(config, n, limits, *fit, error);
}

struct disk_need budget_disk(const struct build_config *config, const struct ranges *ns,
                             struct trial trial, uint64_t room) {
    struct disk_need need = {0};
    for (uint32_t n = 0; (n = ranges_next(ns, n));) {
        if (!budget_is_missing(config, n))
            continue;
        uint64_t whole = forecast_disk(config, &trial, n);
        uint64_t begun = folder_part_bytes(config_folder(config), config_table(config, n));
        need.bytes += whole > begun ? whole - begun : 0;
        need.bytes = need.bytes < INT64_MAX ? need.bytes : INT64_MAX;
        if (need.bytes > room && !need.first_over)
            need.first_over = n;
    }
    return need;
}

/* The end of a range that fits, or if not even its first table does, a single table that would. */
static uint32_t largest_on_disk(const struct build_config *config, const struct ranges *ns,
                                const struct trial *trial, uint32_t first_over, uint64_t room) {
    uint64_t safe_room = room / 5 * 4; /* the forecast is only an estimate */
    uint32_t fits = 0;
    for (uint32_t n = 0; (n = ranges_next(ns, n)) < first_over;)
        fits = n;
    if (!fits)
        while (fits + 1 < first_over && forecast_disk(config, trial, fits + 1) <= safe_room)
            fits++;
    return fits;
}

static zeck_status check_disk(const struct build_config *config, const struct ranges *ns,
                              zeck_error *error) {
    uint64_t room = 0;
    TRY(folder_room(config_folder(config), &room, error));
    if (!budget_disk(config, ns, trial_worst(config), room).first_over)
        return ZECK_OK;
    struct trial trial;
    TRY(trial_run(config, &trial, error));
    struct disk_need need = budget_disk(config, ns, trial, room);
    if (!need.first_over)
        return ZECK_OK;
    error_write(error, "%s up to n=%" PRIu32 " needs about %s of disk and %s is free in %.200s",
                config->index->game->name, ranges_largest(ns), size_words(need.bytes).text,
                size_words(room).text, config_folder(config));
    suggest_n(largest_on_disk(config, ns, &trial, need.first_over, room), error);
    if (store_has_values(config->store))
        error_append(error, ", and --store summary takes almost none");
    return ZECK_SYSTEM;
}

/* If the largest table fits, so does each smaller one, unless its part holds it to a fine level. */
zeck_status budget_check(const struct build_config *config, const struct ranges *ns,
                         struct limits limits, zeck_error *error) {
    uint32_t largest = ranges_largest(ns);
    while (largest && !(ranges_contain(ns, largest) && budget_is_missing(config, largest)))
        largest--;
    if (!largest)
        return ZECK_OK;
    struct fit fit;
    TRY(budget_fit(config, largest, limits, &fit, error));
    TRY(check_disk(config, ns, error));
    for (uint32_t n = 0; (n = ranges_next(ns, n)) < largest;)
        if (build_saved_level(config, n))
            TRY(budget_fit(config, n, limits, &fit, error));
    return ZECK_OK;
}
