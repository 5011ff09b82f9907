#include "format/table/table.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/table/header.h"
#include "format/table/keys.h"
#include "format/table/run.h"

struct table {
    struct table_id id;
    struct summary summary;
    struct tree tree;
    struct runs runs;
    enum table_use use;
    const char *folder;
    char path[];
};

/* The system's refusals get their subject here. Damage gets it with its advice. */
static zeck_status name_refusal(const struct table *table, zeck_status status, zeck_error *error) {
    if (status == ZECK_SYSTEM)
        error_prepend(error, "%s: ", table->path);
    return status;
}

static zeck_status find_run(const void *context, uint64_t index, struct run *run,
                            uint64_t *chunk_offset, zeck_error *error) {
    const struct tree *tree = context;
    struct record record;
    TRY(tree_floor(tree, key_make(KEY_RUN, index), &record, error));
    if (!key_is(&record.key, KEY_RUN) || record.size != RUN_RECORD_SIZE)
        return FAIL_MISSING(error, index);
    uint8_t buffer[RUN_RECORD_SIZE];
    const uint8_t *bytes = NULL;
    TRY(file_fetch(&tree->file, record.offset, sizeof buffer, buffer, &bytes, error));
    *run = run_take(&bytes, key_number(&record.key));

    zeck_status status = key_find(tree, KEY_CHUNK, run->chunk, &record, error);
    *chunk_offset = record.offset;
    return status == ZECK_NOT_COVERED ? FAIL_MISSING(error, index) : status;
}

static zeck_status read_header(struct table *table, zeck_error *error) {
    struct record record;
    zeck_status status = key_find(&table->tree, KEY_HEADER, 0, &record, error);
    if (status == ZECK_NOT_COVERED || (status == ZECK_OK && record.size > HEADER_MAX_SIZE))
        return FAIL(error, ZECK_DAMAGED,
                    "has no zeck header: it is some other LMDB file, or unfinished, or damaged");
    TRY(status);
    uint8_t bytes[HEADER_MAX_SIZE];
    TRY(file_copy(&table->tree.file, record.offset, record.size, bytes, error));
    return header_decode(table->id, bytes, record.size, &table->summary, &table->runs.codec, error);
}

static zeck_status load(struct table *table, zeck_error *error) {
    struct file *file = &table->tree.file;
    struct stat facts;
    if (fstat(file->descriptor, &facts) != 0)
        return FAIL_SYSTEM(error, errno, "cannot be read");
    if (!S_ISREG(facts.st_mode))
        return FAIL(error, ZECK_DAMAGED, "is not a table: it is not a regular file");
    file->size = (uint64_t)facts.st_size;
    TRY(tree_open(&table->tree, *file, error));
    TRY(read_header(table, error));
    enum codec codec = table->runs.codec;
    table->runs =
        (struct runs){file, table->id, codec, table_seed(table->id, codec), find_run, &table->tree};
    return ZECK_OK;
}

/* O_NONBLOCK keeps a FIFO from hanging us. */
zeck_status table_reopen(struct table *table, zeck_error *error) {
    int descriptor = open(table->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    table->tree.file.descriptor = descriptor;
    if (descriptor < 0) {
        int code = errno;
        error_write_system(error, code, "cannot open %s", table->path);
        return code == ENOENT ? ZECK_NOT_COVERED : ZECK_SYSTEM;
    }
    if (table->use == TABLE_PROBE)
        (void)posix_fadvise(descriptor, 0, 0, POSIX_FADV_RANDOM);
    return ZECK_OK;
}

zeck_status table_open(const char *folder, struct table_id id, enum table_use use,
                       struct table **opened, zeck_error *error) {
    *opened = NULL;
    char path[PATH_MAX];
    TRY(table_path(folder, id, "", path, error));
    struct table *table = malloc(sizeof *table + strlen(path) + 1);
    if (!table)
        return FAIL_MEMORY(error, "an open table");
    *table = (struct table){.id = id, .use = use, .folder = folder};
    memcpy(table->path, path, strlen(path) + 1);
    zeck_status status = table_reopen(table, error);
    if (status == ZECK_OK)
        status = name_refusal(table, load(table, error), error);
    if (status == ZECK_OK)
        *opened = table;
    else
        table_close(table);
    return status;
}

void table_close(struct table *table) {
    if (!table)
        return;
    file_close(&table->tree.file);
    free(table);
}

const char *table_folder(const struct table *table) {
    return table->folder;
}

struct file *table_file(struct table *table) {
    return &table->tree.file;
}

struct table_id table_identity(const struct table *table) {
    return table->id;
}

const struct summary *table_summary(const struct table *table) {
    return &table->summary;
}

uint64_t table_bytes(const struct table *table) {
    return table->tree.file.size;
}

zeck_status table_check_count(const struct table *table, const struct index *index,
                              zeck_error *error) {
    uint64_t positions = index_positions(index, table->id.n);
    if (table->summary.positions == positions)
        return ZECK_OK;
    return FAIL_DAMAGED(error, "its summary says %" PRIu64 " positions, and there are %" PRIu64,
                        table->summary.positions, positions);
}

zeck_status table_check_pages(const struct table *table, zeck_error *error) {
    return name_refusal(table, tree_check(&table->tree, NULL, NULL, error), error);
}

zeck_status table_locate(const struct table *table, uint64_t index, struct frame *frame,
                         zeck_error *error) {
    return name_refusal(table, runs_locate(&table->runs, index, frame, error), error);
}

struct excerpt table_excerpt_to(const struct table *table, const struct decoder *decoder,
                                const struct frame *frame, uint64_t index) {
    return decoder_excerpt_to(decoder, table->runs.codec, table->id.n, frame_excerpt(frame), index);
}

zeck_status table_decode_excerpt(const struct table *table, struct decoder *decoder,
                                 const struct frame *frame, struct excerpt wanted, void *values,
                                 zeck_error *error) {
    return name_refusal(table, runs_decode(&table->runs, decoder, frame, wanted, values, error),
                        error);
}

zeck_status table_read(const struct table *table, struct decoder *decoder, uint64_t first,
                       uint64_t count, void *values, zeck_error *error) {
    return name_refusal(table, runs_read(&table->runs, decoder, first, count, values, error),
                        error);
}
