#include "format/table/table.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/advice/advice.h"
#include "format/table/folder.h"
#include "format/table/header.h"
#include "format/table/keys.h"
#include "format/table/run.h"

struct table {
    struct table_id id;
    struct summary summary;
    struct tree tree;
    struct runs runs;
    enum table_use use;
    bool identified;               /* its header has been read, and fits its name */
    const struct folders *folders; /* where it was searched for, or NULL */
    const char *folder;
    char path[];
};

/* Finds the first other table of this game and n that opens and is no richer. */
static void find_hidden(const struct folders *folders, struct fault *fault) {
    for (int store = (int)fault->id.store; store >= STORE_SUMMARY; store--)
        for (size_t f = 0; f < folders->count; f++) {
            struct table_id id = {fault->id.game, fault->id.n, (enum store)store};
            struct table *table = NULL;
            if ((id.store == fault->id.store && strcmp(folders->name[f], fault->folder) == 0) ||
                table_open(folders->name[f], id, TABLE_PROBE, &table, NULL) != ZECK_OK)
                continue;
            table_close(table);
            fault->hidden_folder = folders->name[f];
            fault->hidden_store = id.store;
            return;
        }
}

/* Gives a lower module's message its subject, and says how to mend damage. */
static zeck_status explain(const struct table *table, zeck_status status, zeck_error *error) {
    if (status == ZECK_OK || !error)
        return status;
    zeck_error lower = *error;
    if (status != ZECK_DAMAGED)
        return FAIL(error, status, "%s: %s", table->path, lower.message);
    struct fault fault = {.folder = table->folder,
                          .id = table->id,
                          .words = lower.message,
                          .identified = table->identified};
    if (table->folders)
        find_hidden(table->folders, &fault);
    return advise_rebuild(&fault, error);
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
    TRY(file_copy(&table->tree.file, record.offset, record.size, bytes, error));
    return header_decode(table->id, bytes, record.size, &table->summary, error);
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
    table->identified = true;
    table->runs = (struct runs){file, table->id, table_seed(table->id), find_run, &table->tree};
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

static zeck_status open_if_there(const struct folders *folders, const char *folder,
                                 struct table_id id, enum table_use use, struct table **opened,
                                 zeck_error *error) {
    *opened = NULL;
    char path[PATH_MAX];
    TRY(table_path(folder, id, "", path, error));
    struct table *table = malloc(sizeof *table + strlen(path) + strlen(folder) + 2);
    if (!table)
        return FAIL_MEMORY(error, "an open table");
    *table = (struct table){.id = id, .use = use, .folders = folders};
    char *after_path = stpcpy(table->path, path) + 1;
    table->folder = memcpy(after_path, folder, strlen(folder) + 1);
    zeck_status status = table_reopen(table, error);
    if (status == ZECK_OK)
        status = explain(table, load(table, error), error);
    if (status == ZECK_OK)
        *opened = table;
    else
        table_close(table);
    return status;
}

zeck_status table_open(const char *folder, struct table_id id, enum table_use use,
                       struct table **table, zeck_error *error) {
    zeck_status status = open_if_there(NULL, folder, id, use, table, error);
    return status == ZECK_NOT_COVERED ? advise_missing(ONE_FOLDER(folder), id, error) : status;
}

zeck_status table_search_quietly(const struct folders *folders, struct table_id id,
                                 enum table_use use, struct table **table, zeck_error *error) {
    for (int store = STORE_DEPTH; store >= (int)id.store; store--)
        for (size_t f = 0; f < folders->count; f++) {
            struct table_id richer = {id.game, id.n, (enum store)store};
            zeck_status status =
                open_if_there(folders, folders->name[f], richer, use, table, error);
            if (status != ZECK_NOT_COVERED)
                return status;
        }
    return ZECK_NOT_COVERED;
}

zeck_status table_search(const struct folders *folders, struct table_id id, enum table_use use,
                         struct table **table, zeck_error *error) {
    zeck_status status = table_search_quietly(folders, id, use, table, error);
    return status == ZECK_NOT_COVERED ? advise_missing(folders, id, error) : status;
}

void table_close(struct table *table) {
    if (!table)
        return;
    file_close(&table->tree.file);
    free(table);
}

zeck_status table_search_summary(const struct folders *folders, struct table_id id,
                                 struct summary *summary, zeck_error *error) {
    struct table *table = NULL;
    TRY(table_search(folders, id, TABLE_PROBE, &table, error));
    *summary = *table_summary(table);
    table_close(table);
    return ZECK_OK;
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
