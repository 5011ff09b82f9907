/* What a part says of itself. Each chunk ends with a checksummed journal of the runs in it, so it
 * can be found and trusted whatever has become of the rest of the file. The meta pages end with an
 * empty journal, the label, which marks the file as a part from the start. */
#ifndef FORMAT_PART_JOURNAL_H
#define FORMAT_PART_JOURNAL_H

#include "format/lmdb/tree_writer.h"
#include "format/table/run.h"

enum { CHUNK_SIZE = 6 << 20, JOURNAL_ENTRY_MAX_SIZE = 60, JOURNAL_TAIL_SIZE = 100 };

/* Values that were stored at once, and are kept or lost together. */
struct stored_range {
    uint64_t first, count, losses;
};

struct journal_entry {
    struct stored_range range;
    struct run run; /* its chunk is the journal's own, and is not recorded */
};

struct journal {
    struct extent chunk;
    uint32_t entries_size;
    int block_level;
};

static inline size_t journal_size(uint32_t entries_size) {
    return (size_t)entries_size + JOURNAL_TAIL_SIZE;
}

/* The first returns the entry's size, and the second steps past it. */
size_t journal_entry_put(uint8_t bytes[JOURNAL_ENTRY_MAX_SIZE], const struct journal_entry *entry);
struct journal_entry journal_entry_take(const uint8_t **at);

/* Writes the tail of a journal that stops at `end`, and whose entries are in place. */
void journal_seal(struct table_id id, const struct journal *journal, uint8_t *end);

/* Makes the meta pages of a part, which are blank but for the label. */
void journal_label(struct table_id id, uint8_t meta_pages[META_PAGES * PAGE_BYTES]);

enum journal_kind {
    JOURNAL_NONE,
    JOURNAL_FOREIGN, /* sound, but of another table, version, codec or kind of machine */
    JOURNAL_OURS,
};

/* Looks for a journal that stops where page `end` begins. If it is ours, and `entries` is not
 * NULL, sets that to its entries' bytes, for the caller to free. */
zeck_status journal_read(const struct file *file, struct table_id id, uint64_t end,
                         enum journal_kind *kind, struct journal *journal, uint8_t **entries,
                         zeck_error *error);

#endif
