/* The chunks and runs of a part, from which its table's records are made at the end. */
#ifndef FORMAT_PART_CONTENTS_H
#define FORMAT_PART_CONTENTS_H

#include "format/part/part_file.h"
#include "format/part/sorter.h"
#include "format/table/run.h"

struct contents {
    struct extent *chunk; /* by number; they fill the file from the meta pages on */
    size_t chunks;
    struct sorter runs; /* by their first index */
};

/* With nothing in it. `folder` is the part's. */
struct contents contents_empty(const char *folder);

zeck_status contents_add_chunk(struct contents *contents, struct extent chunk, zeck_error *error);
void contents_free(struct contents *contents);

/* The first page after the chunks. */
uint64_t contents_end(const struct contents *contents);

/* Makes the file a table, and reads it back. A table with no chunk in its file yet may have one
 * here, of `size` bytes. */
zeck_status contents_finish(struct contents *contents, const struct part_file *file,
                            const struct summary *summary, const uint8_t *only_chunk, size_t size,
                            zeck_error *error);

#endif
