/* The chunks and runs of a part, from which its table's records are made at the end. */
#ifndef FORMAT_PART_CONTENTS_H
#define FORMAT_PART_CONTENTS_H

#include "format/part/part_file.h"
#include "format/table/run.h"

struct contents {
    struct extent *chunk; /* by number; they fill the file from the meta pages on */
    struct run *run;
    size_t chunks, runs;
};

zeck_status contents_add_chunk(struct contents *contents, struct extent chunk, zeck_error *error);
zeck_status contents_add_run(struct contents *contents, const struct run *run, zeck_error *error);
void contents_free(struct contents *contents);

/* The first page after the chunks. */
uint64_t contents_end(const struct contents *contents);

/* Makes the file a table, and reads it back. A table with no chunk in its file yet may have one
 * here, of `size` bytes. */
zeck_status contents_finish(struct contents *contents, const struct part_file *file,
                            const struct summary *summary, const uint8_t *only_chunk, size_t size,
                            zeck_error *error);

#endif
