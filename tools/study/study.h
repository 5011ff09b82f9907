/* One run of zeck-study: what was asked, and what its command has opened, which main releases. */
#ifndef TOOLS_STUDY_STUDY_H
#define TOOLS_STUDY_STUDY_H

#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/cli/progress.h"
#include "format/cli/ranges.h"
#include "tools/scanning/scanning.h"
#include "tools/study/drawing/picture.h"
#include "tools/study/series.h"
#include "tools/study/tables.h"

/* Each option's argument: "" for a flag, and NULL if it was not given. */
struct given {
    const char *game, *json, *threads, *memory, *quiet, *y, *bfile;
    const char *plot, *title, *size;
    const char *rows;                                         /* winners */
    const char *show;                                         /* lengths */
    const char *games, *seed, *histogram, *fit;               /* random */
    const char *from, *turns, *most_moves, *list, *best_only; /* graph, and others in part */
    const char *exact_to, *claim;                             /* check */
    const char *where, *x, *colour;                           /* map, and check in part */
    const char *position, *replay, *second;                   /* play */
    bool repeats_condition;                                   /* so that one would be dropped */
};

struct study {
    struct given given;
    struct folders folders;
    struct game game;
    struct ranges ns;
    zeck_position from; /* where a command that takes a position starts */
    int threads;
    uint64_t memory;

    struct index index;
    struct tables tables;
    struct scanning scanning;
    struct series series;
    struct picture picture; /* its source is NULL without --plot; main draws it at the end */
    struct progress progress;
    int code; /* the exit code of a command that did not fail */
};

static inline struct output study_output(const struct study *study, const char *const *field) {
    return (struct output){
        .out = stdout, .style = study->given.json ? OUTPUT_JSON : OUTPUT_TSV, .field = field};
}

/* Begins the next stage of the work. A total of 0 is for one that calls progress_busy. */
static inline void study_progress(struct study *study, double total, const char *unit) {
    progress_clear(&study->progress);
    progress_start(&study->progress, total, unit, study->given.quiet);
}

/* Opens study->series as the options ask, and prints its header. */
zeck_status study_open_series(struct study *study, const struct column *columns, zeck_error *error);

/* Leaves *number as it is if the option was not given. */
zeck_status study_number(const char *option, const char *text, uint64_t low, uint64_t high,
                         uint64_t *number, zeck_error *error);

/* Reads a position of study->game, heeding --list. */
zeck_status study_position(const struct study *study, const char *text, zeck_position *position,
                           zeck_error *error);

/* Reads any --from into study->from, and makes its total the one n. */
zeck_status study_read_from(struct study *study, zeck_error *error);

/* The same for a command that shows one n, and starts from its opening without --from. */
zeck_status study_read_root(struct study *study, const char *what, zeck_error *error);

/* Opens study->tables, which must hold every position that play reaches from study->from. */
zeck_status study_open_outcomes(struct study *study, zeck_error *error);

/* Opens study->scanning, narrowed by any --where. */
zeck_status study_open_scan(struct study *study, zeck_error *error);

/* Gives that scan an option's expression as one more key, and says its name unless that is NULL. */
zeck_status study_add_key(struct study *study, const char *option, const char *text,
                          const char **name, zeck_error *error);

/* Refuses a game whose moves lead out of the three lowest bins. */
zeck_status study_needs_reversed(const struct study *study, zeck_error *error);

/* Refuses several n, for an option or a command that shows just one. */
zeck_status study_one_n(const struct study *study, const char *what, zeck_error *error);

zeck_status study_winners(struct study *study, zeck_error *error);
zeck_status study_lengths(struct study *study, zeck_error *error);
zeck_status study_random(struct study *study, zeck_error *error);
zeck_status study_triples(struct study *study, zeck_error *error);
zeck_status study_build_up(struct study *study, zeck_error *error);
zeck_status study_grundy(struct study *study, zeck_error *error);
zeck_status study_strategy(struct study *study, zeck_error *error);
zeck_status study_graph(struct study *study, zeck_error *error);
zeck_status study_map(struct study *study, zeck_error *error);
zeck_status study_check(struct study *study, zeck_error *error);
zeck_status study_play(struct study *study, zeck_error *error);
zeck_status study_replay(struct study *study, zeck_error *error);

#endif
