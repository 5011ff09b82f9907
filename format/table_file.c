#include "format/table_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "format/advice.h"
#include "format/folder.h"
#include "format/header.h"
#include "format/keys.h"
#include "format/run.h"

struct table {
    struct table_id id;
    struct summary summary;
    struct file file;
    struct tree tree;
    struct runs runs;
    char folder[];
};

/* Gives a lower module's message its subject, and says how to mend damage. */
static zeck_status explain(const struct table *table, zeck_status status, zeck_error *error) {
    if (status == ZECK_OK || !error)
        return status;
    zeck_error fault = *error;
    if (status == ZECK_DAMAGED)
        return advise_rebuild(table->folder, table->id, fault.message, error);
    char name[TABLE_NAME_SIZE];
    table_name(table->id, name);
    return FAIL(error, status, "%s/%s %s", table->folder, name, fault.message);
}

zeck_status table_damaged(const struct table *table, zeck_error *error, const char *format, ...) {
    zeck_error fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);
    return explain(table, FAIL_DAMAGED(error, "%s", fault.message), error);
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
    TRY(file_copy(&table->file, record.offset, record.size, bytes, error));
    return header_decode(table->id, bytes, record.size, &table->summary, error);
}

/* Trades the descriptor for a map, which a summary has no use for. */
static zeck_status map_file(struct table *table, zeck_error *error) {
    struct file *file = &table->file;
    if (table->id.store != STORE_SUMMARY) {
        void *map = mmap(NULL, file->size, PROT_READ, MAP_SHARED, file->descriptor, 0);
        if (map == MAP_FAILED)
            return FAIL_SYSTEM(error, errno, "cannot be mapped into memory");
        file->map = map;
    }
    close(file->descriptor);
    file->descriptor = -1;
    table->tree.file = *file;
    return ZECK_OK;
}

static zeck_status load(struct table *table, enum table_use use, zeck_error *error) {
    struct stat file;
    if (fstat(table->file.descriptor, &file) != 0)
        return FAIL_SYSTEM(error, errno, "cannot be read");
    if (!S_ISREG(file.st_mode))
        return FAIL(error, ZECK_DAMAGED, "is not a table: it is not a regular file");
    table->file.size = (uint64_t)file.st_size;
    TRY(tree_open(&table->tree, table->file, error));
    TRY(read_header(table, error));
    table->runs =
        (struct runs){&table->file, table->id, table_seed(table->id), find_run, &table->tree};
    return use == TABLE_PROBE ? map_file(table, error) : ZECK_OK;
}

/* Returns ZECK_NOT_COVERED, and no words, if there is no such file. */
static zeck_status open_if_there(const char *folder, struct table_id id, enum table_use use,
                                 struct table **opened, zeck_error *error) {
    *opened = NULL;
    char path[PATH_MAX];
    TRY(table_path(folder, id, "", path, error));
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a FIFO must not hang us */
    if (descriptor < 0)
        return errno == ENOENT ? ZECK_NOT_COVERED
                               : FAIL_SYSTEM(error, errno, "cannot open %s", path);

    size_t folder_size = strlen(folder) + 1;
    struct table *table = malloc(sizeof *table + folder_size);
    if (!table) {
        close(descriptor);
        return FAIL_MEMORY(error, "an open table");
    }
    *table = (struct table){.id = id, .file.descriptor = descriptor};
    memcpy(table->folder, folder, folder_size);
    zeck_status status = explain(table, load(table, use, error), error);
    if (status == ZECK_OK)
        *opened = table;
    else
        table_close(table);
    return status;
}

zeck_status table_open(const char *folder, struct table_id id, enum table_use use,
                       struct table **table, zeck_error *error) {
    zeck_status status = open_if_there(folder, id, use, table, error);
    return status == ZECK_NOT_COVERED ? advise_build(folder, id, error) : status;
}

zeck_status table_search(const struct folders *folders, struct table_id id, enum table_use use,
                         struct table **table, zeck_error *error) {
    for (int store = STORE_DEPTH; store >= (int)id.store; store--)
        for (size_t f = 0; f < folders->count; f++) {
            struct table_id richer = {id.game, id.n, (enum store)store};
            zeck_status status = open_if_there(folders->name[f], richer, use, table, error);
            if (status != ZECK_NOT_COVERED)
                return status;
        }
    return advise_missing(folders, id, error);
}

zeck_status table_open_richest(const char *folder, struct table_id id, enum table_use use,
                               struct table **table, zeck_error *error) {
    return table_search(ONE_FOLDER(folder), id, use, table, error);
}

void table_close(struct table *table) {
    if (!table)
        return;
    if (table->file.map)
        munmap((void *)table->file.map, table->file.size);
    if (table->file.descriptor >= 0)
        close(table->file.descriptor);
    free(table);
}

zeck_status table_find_summary(const char *folder, struct table_id id, struct summary *summary,
                               zeck_error *error) {
    return table_search_summary(ONE_FOLDER(folder), id, summary, error);
}

zeck_status table_search_summary(const struct folders *folders, struct table_id id,
                                 struct summary *summary, zeck_error *error) {
    struct table *table = NULL;
    TRY(table_search(folders, id, TABLE_SCAN, &table, error));
    *summary = *table_summary(table);
    table_close(table);
    return ZECK_OK;
}

struct table_id table_identity(const struct table *table) {
    return table->id;
}

const struct summary *table_summary(const struct table *table) {
    return &table->summary;
}

uint64_t table_bytes(const struct table *table) {
    return table->file.size;
}

zeck_status table_check_count(const struct table *table, const struct index *index,
                              zeck_error *error) {
    uint64_t positions = index_positions(index, table->id.n);
    if (table->summary.positions == positions)
        return ZECK_OK;
    return table_damaged(table, error,
                         "its summary says %" PRIu64 " positions, and there are %" PRIu64,
                         table->summary.positions, positions);
}

zeck_status table_check_pages(const struct table *table, zeck_error *error) {
    return explain(table, tree_check(&table->tree, NULL, NULL, error), error);
}

zeck_status table_locate(const struct table *table, uint64_t index, struct frame *frame,
                         zeck_error *error) {
    return explain(table, runs_locate(&table->runs, index, frame, error), error);
}

zeck_status table_decode(const struct table *table, struct decoder *decoder,
                         const struct frame *frame, void *values, zeck_error *error) {
    return explain(table, runs_decode(&table->runs, decoder, frame, values, error), error);
}

zeck_status table_read(const struct table *table, struct decoder *decoder, uint64_t first,
                       uint64_t count, void *values, zeck_error *error) {
    return explain(table, runs_read(&table->runs, decoder, first, count, values, error), error);
}
