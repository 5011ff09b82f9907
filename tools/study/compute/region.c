#include "tools/study/compute/region.h"

#include <search.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "format/game/moves.h"

static int by_rank(const void *left, const void *right) {
    const struct node *a = left;
    const struct node *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void keep_node(void *node) {
    (void)node;
}

static zeck_status reach(struct region *region, void **seen, struct node node, zeck_error *error) {
    struct node *next = &region->node[region->positions];
    *next = node;
    struct node **found = tsearch(next, seen, by_rank);
    if (!found)
        return FAIL_MEMORY(error, "a graph");
    region->positions += *found == next;
    return ZECK_OK;
}

static zeck_status spread(struct region *region, void **seen, const struct exploration *job,
                          zeck_error *error) {
    const struct index *index = job->index;
    const zeck_position *from = job->from;
    TRY(reach(region, seen, (struct node){index_rank(index, from), 0}, error));
    for (size_t at = 0; at < region->positions && region->node[at].turns < job->turns; at++) {
        progress_busy(job->progress, "exploring the graph");
        zeck_position position;
        index_unrank(index, from->n, region->node[at].rank, &position);
        zeck_choice best = {.value.outcome = ZECK_LOSS};
        if (job->best_only)
            TRY(zeck_best_move(job->best_only, &position, &best, error));
        struct successors walk;
        for (successors_start(&walk, index->game, &position); successors_next(&walk);) {
            if (best.value.outcome == ZECK_WIN &&
                (walk.move.rule != best.move.rule || walk.move.times != best.move.times))
                continue;
            region->cut = region->moves == job->most_moves;
            if (region->cut)
                return ZECK_OK;
            region->moves++;
            struct node next = {index_rank(index, &walk.position), region->node[at].turns + 1};
            TRY(reach(region, seen, next, error));
        }
    }
    return ZECK_OK;
}

zeck_status region_explore(struct region *region, const struct exploration *job,
                           zeck_error *error) {
    *region = (struct region){.node = calloc(job->most_moves + 1, sizeof *region->node)};
    if (!region->node)
        return FAIL_BYTES(error, "a graph", (job->most_moves + 1) * sizeof *region->node);
    void *seen = NULL;
    zeck_status status = spread(region, &seen, job, error);
    tdestroy(seen, keep_node);
    return status;
}
