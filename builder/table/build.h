/* Takes one table from opening its part to publishing it: the sweep, joined to the file. */
#ifndef BUILDER_TABLE_BUILD_H
#define BUILDER_TABLE_BUILD_H

#include "builder/sweep/sweep.h"
#include "format/part/part.h"
#include "format/table/folder.h"

/* What all the tables of one command have in common. */
struct order {
    const struct folders *folders;
    const char *folder;        /* the first of them, where new tables go */
    const struct index *index; /* of the game, up to the largest n */
    enum store store;
    const struct kernel_set *kernels;
    int threads;
    int level; /* or 0, to pick one for each table */
};

static inline struct table_id order_table(const struct order *order, uint32_t n) {
    return (struct table_id){order->index->game, n, order->store};
}

struct build {
    uint32_t n;
    zeck_status status;
    bool finished;     /* the summary is known; with ZECK_OK, false only after a stop */
    struct part *part; /* a new table, for build_publish */
    struct summary summary;
    zeck_error error;
};

/* Solves, or resumes, the table of build->n unless it exists. A build that is stopped or fails
 * saves what it can for the next. */
void build_table(const struct order *order, struct arena *arena, struct watcher watcher,
                 struct build *build);

/* Gives new tables of one folder their final names, and closes their parts. They wait for the disk
 * together, but each succeeds or fails by itself. */
void build_publish(struct build *const *build, size_t count);

#endif
