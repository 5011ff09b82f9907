/* A table being built, in a file NAME.part that one builder holds until it is published. */
#ifndef FORMAT_PART_PART_H
#define FORMAT_PART_PART_H

#include "format/base/hooks.h"
#include "format/codec/encoder.h"
#include "format/part/journal.h"
#include "format/part/recovery.h"
#include "format/table/folder.h"
#include "format/table/table.h"

struct part;

/* One thread's means of writing to a part, and of reading back what earlier builders left in it.
 * Any number of threads may share a part, each with its own worker. */
struct part_worker;

/* Takes the table in hand, keeping all that is sound of what earlier builders saved. Returns
 * ZECK_BUSY if another builder holds it. Returns ZECK_OK with *part NULL after a stop, or if the
 * table has appeared in the meantime. `folder` must exist, and outlive the part.
 *
 * Later calls return ZECK_BUSY if the file has been removed, or taken over by another builder. */
zeck_status part_open(const char *folder, struct table_id id, struct part **part,
                      const struct progress_hooks *hooks, zeck_error *error);

/* A rank that does not hold the part, but solves some of its blocks. */
struct part_helper {
    void *context;
    /* Is given each run that its workers make, for the holder's part_add_run. */
    void (*forward)(void *context, struct journal_entry entry, const uint8_t *bytes, size_t size);
};

/* Gives a helper a part that is good only for workers. If it is `resumed`, the helper reads the
 * ranges that it needs: the holder must have opened it, and must add nothing meanwhile. */
zeck_status part_join(const char *folder, struct table_id id, struct part_helper helper,
                      bool resumed, struct range_filter needs, struct part **part,
                      zeck_error *error);
zeck_status part_add_run(struct part *part, struct journal_entry entry, const uint8_t *bytes,
                         size_t size, zeck_error *error);

/* Lets go of the part. If it is published, or holds no saved values, its file is removed. */
void part_close(struct part *part);

/* Removes the part in the folder, if there is one that no builder holds, once a finished
 * table of this store or a richer one has passed every check. Fails if that does not. */
zeck_status part_discard(const char *folder, struct table_id id, const struct table *finished,
                         const struct progress_hooks *hooks, zeck_error *error);

/* Returns ZECK_BUSY if the file is no longer this builder's. */
zeck_status part_check(const struct part *part, zeck_error *error);

/* The table that the part is to become, which is to blame if part_publish gives ZECK_DAMAGED. */
struct fault part_fault(const struct part *part);

/* The level of the blocks that the builder stores, which is 0 until it is set. Set it before the
 * first part_store. The last is quick, and needs no lock. */
int part_level(const struct part *part);
void part_set_level(struct part *part, int level);
int part_saved_level(const char *folder, struct table_id id);

/* How many positions, and losses, lie in the ranges that earlier builders stored. */
uint64_t part_held_positions(const struct part *part);
uint64_t part_held_losses(const struct part *part);

/* Says which of those ranges part_holds and part_load are to know. Call it once, before either. */
zeck_status part_select(struct part *part, struct range_filter needs, zeck_error *error);

zeck_status part_worker_open(struct part *part, const struct encoding *encoding,
                             struct part_worker **worker, zeck_error *error);
void part_worker_close(struct part_worker *worker);

/* Whether an earlier builder stored this index. */
bool part_holds(const struct part *part, uint64_t index);

/* Decodes `count` values that an earlier builder stored, from any first index, to the start of
 * `values`. Other threads may be storing meanwhile. */
zeck_status part_load(struct part_worker *worker, uint64_t first, uint64_t count, void *values,
                      zeck_error *error);

/* Compresses and appends a block's range of indices, of which `losses` are losses. A later builder
 * has all of the range or none. Ranges of different builders must be nested or apart. */
zeck_status part_store(struct part_worker *worker, const struct solved_block *block,
                       uint64_t losses, zeck_error *error);

/* Makes everything stored so far survive a crash or a power cut. */
zeck_status part_save(struct part *part, zeck_error *error);

/* Makes the file a table, once every value is stored, and reads it back. It starts on its way to
 * the disk, so that finishing several parts before publishing them saves waiting. */
zeck_status part_finish(struct part *part, const struct summary *summary, zeck_error *error);

/* A finished part is synced, and then given the table's name, which folder_sync makes lasting. */
zeck_status part_sync(struct part *part, zeck_error *error);
zeck_status part_publish(struct part *part, zeck_error *error);

struct part_use {
    uint64_t positions, ranges; /* of the whole table */
    uint64_t largest;           /* of those ranges */
    uint64_t selected_positions, selected_ranges;
    int workers;
};

/* A bound on the memory that a part and its workers take. In address space, add
 * PART_ADDRESS_SLACK. */
enum { PART_ADDRESS_SLACK = 13 << 20 };
uint64_t part_memory_bound(struct table_id id, struct part_use use);

#endif
