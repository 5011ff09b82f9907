/* The disk and the time that a table will take, told beforehand. */
#ifndef BUILDER_TABLE_FORECAST_H
#define BUILDER_TABLE_FORECAST_H

#include "builder/table/fit.h"

/* How well values compress, and how fast this machine solves them, cannot be counted. They come
 * from solving smaller tables of the same game in memory: one of even n and one of odd, since a
 * reversed table of odd n is up to half as large again. */
struct trial {
    struct cost {
        double bytes, seconds; /* for each position, on one thread */
        double row_length;
        double drift; /* the bytes go as this power of the rows' length */
    } by_parity[2];
};

/* Takes a fraction of a second at most. */
zeck_status trial_run(const struct build_config *config, struct trial *trial, zeck_error *error);

/* Stands in for a trial where a bound will do: values that do not compress at all. */
struct trial trial_worst(const struct build_config *config);

uint64_t forecast_disk(const struct build_config *config, const struct trial *trial, uint32_t n);

/* The longest of the times that the threads, the memory and the link would each take. A plan may be
 * for other machines, so the last two are taken to be those of a usual server. */
double forecast_seconds(const struct build_config *config, const struct trial *trial, uint32_t n,
                        struct fit fit);

#define MEMORY_BYTES_A_SECOND 100e9
#define LINK_BYTES_A_SECOND 10e9

#endif
