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

/* Copies so many bytes of this rank's state: all of them, but in a trial of the disk. */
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

/* These three are for the holder of the part, and do nothing on the other ranks. */
static zeck_status begin_draft(const struct part *part, const struct checkpoint *draft,
                               zeck_error *error) {
    if (!part)
        return ZECK_OK;
    TRY(part_check(part, error));
    return checkpoint_begin(draft, error);
}

static zeck_status commit_draft(const struct part *part, const struct checkpoint *draft,
                                zeck_error *error) {
    if (!part)
        return ZECK_OK;
    TRY(part_check(part, error));
    return checkpoint_commit(draft, error);
}

static void remove_draft(const struct part *part, const struct checkpoint *draft) {
    if (part && part_check(part, NULL) == ZECK_OK)
        checkpoint_remove_draft(draft->folder, draft->id);
}

static zeck_status write_draft(struct sweep_state *sweep, const struct part *part,
                               const struct checkpoint *draft, uint64_t bytes, zeck_error *error) {
    TRY(ranks_agree(sweep->request->ranks, begin_draft(part, draft, error), error));
    return copy_sections(sweep, draft, bytes, true, error);
}

zeck_status sweep_copy_save(struct sweep_state *sweep, const struct part *part,
                            struct checkpoint *last, zeck_error *error) {
    struct checkpoint next = *last;
    next.layer = sweep->limit;
    zeck_status status = write_draft(sweep, part, &next, own_bytes(sweep), error);
    if (status == ZECK_OK)
        status = ranks_agree(sweep->request->ranks, commit_draft(part, &next, error), error);
    if (status == ZECK_OK)
        *last = next;
    else
        remove_draft(part, &next);
    return status;
}

/* A failure will show when the checkpoint itself is written. */
uint64_t sweep_copy_try_disk(struct sweep_state *sweep, const struct part *part,
                             const struct checkpoint *last, uint64_t bytes_a_rank) {
    uint64_t bytes = MIN(own_bytes(sweep), bytes_a_rank);
    write_draft(sweep, part, last, bytes, NULL);
    remove_draft(part, last);
    return ranks_combine(sweep->request->ranks, COMBINE_SUM, bytes);
}
