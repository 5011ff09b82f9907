#include "builder/table/sweep_copy.h"

#include <sys/param.h>

#include "format/base/error.h"

static void count_bytes(void *sum, void *bytes, size_t size) {
    (void)bytes;
    *(uint64_t *)sum += size;
}

static uint64_t own_bytes(struct sweep_state *sweep) {
    uint64_t bytes = 0;
    sweep_visit_state(sweep, count_bytes, &bytes);
    return bytes;
}

uint64_t sweep_copy_size(struct sweep_state *sweep) {
    return ranks_combine(sweep->request->ranks, COMBINE_SUM, own_bytes(sweep));
}

struct copy {
    struct section section;
    uint64_t left; /* bytes */
};

static void copy_bytes(void *context, void *bytes, size_t size) {
    struct copy *copy = context;
    size = MIN(size, copy->left);
    copy->left -= size;
    section_copy(&copy->section, bytes, size);
}

/* Copies the first so many bytes of this rank's state. */
static zeck_status copy_sections(struct sweep_state *sweep, const struct checkpoint *checkpoint,
                                 uint64_t bytes, bool writes, zeck_error *error) {
    const struct ranks *ranks = sweep->request->ranks;
    uint64_t room = section_room(bytes);
    uint64_t earlier = ranks_combine(ranks, COMBINE_SUM_SO_FAR, room) - room;
    struct copy copy = {.left = bytes};
    section_open(&copy.section, checkpoint, earlier, writes);
    sweep_visit_state(sweep, copy_bytes, &copy);
    return ranks_agree(ranks, section_close(&copy.section, error), error);
}

zeck_status sweep_copy_load(struct sweep_state *sweep, const struct checkpoint *last,
                            zeck_error *error) {
    return copy_sections(sweep, last, own_bytes(sweep), false, error);
}

static zeck_status write_draft(struct sweep_state *sweep, const struct checkpoint *draft,
                               uint64_t bytes, zeck_error *error) {
    const struct ranks *ranks = sweep->request->ranks;
    TRY(ranks_agree(ranks, ranks->rank == 0 ? checkpoint_begin(draft, error) : ZECK_OK, error));
    return copy_sections(sweep, draft, bytes, true, error);
}

zeck_status sweep_copy_save(struct sweep_state *sweep, struct checkpoint *last, zeck_error *error) {
    const struct ranks *ranks = sweep->request->ranks;
    struct checkpoint next = *last;
    next.layer = sweep->limit;
    zeck_status status = write_draft(sweep, &next, own_bytes(sweep), error);
    if (ranks->rank == 0 && status == ZECK_OK)
        status = checkpoint_commit(&next, error);
    if (ranks->rank == 0 && status != ZECK_OK)
        checkpoint_remove_draft(next.folder, next.id);
    TRY(ranks_agree(ranks, status, error));
    *last = next;
    return ZECK_OK;
}

/* A failure will show when the checkpoint itself is written. */
uint64_t sweep_copy_try_disk(struct sweep_state *sweep, const struct checkpoint *last,
                             uint64_t bytes_a_rank) {
    uint64_t bytes = MIN(own_bytes(sweep), bytes_a_rank);
    write_draft(sweep, last, bytes, NULL);
    if (sweep->request->ranks->rank == 0)
        checkpoint_remove_draft(last->folder, last->id);
    return ranks_combine(sweep->request->ranks, COMBINE_SUM, bytes);
}
