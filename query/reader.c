/* Keeps a reader's tables open, and reads values through its cache. */
#include "query/reader.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

#include "format/advice/advice.h"
#include "format/base/clock.h"
#include "format/base/error.h"

zeck_status folders_check(const char *const *folders, size_t count, zeck_error *error) {
    if (count == 0 || count > MAX_FOLDERS)
        return FAIL(error, ZECK_BAD_INPUT, "a database has 1 to %d folders, not %zu", MAX_FOLDERS,
                    count);
    for (size_t f = 0; f < count; f++)
        if (*folders[f] == '\0')
            return FAIL(error, ZECK_BAD_INPUT, "the name of the folder of tables is empty");
    return ZECK_OK;
}

zeck_status zeck_open(const char *folder, const char *game, zeck_database **database,
                      zeck_error *error) {
    return zeck_open_folders(&folder, 1, game, database, error);
}

zeck_status zeck_open_folders(const char *const *folders, size_t count, const char *game,
                              zeck_database **database, zeck_error *error) {
    *database = NULL;
    TRY(folders_check(folders, count, error));
    size_t size = sizeof **database;
    for (size_t f = 0; f < count; f++)
        size += strlen(folders[f]) + 1;
    zeck_database *opened = malloc(size);
    if (!opened)
        return FAIL_MEMORY(error, "a database");
    opened->folders.count = count;
    char *name = opened->names;
    for (size_t f = 0; f < count; f++) {
        opened->folders.name[f] = name;
        name = stpcpy(name, folders[f]) + 1;
    }
    zeck_status status = game_parse(&opened->game.rules, game, error);
    if (status == ZECK_OK)
        *database = opened;
    else
        free(opened);
    return status;
}

void zeck_close(zeck_database *database) {
    free(database);
}

const zeck_game *zeck_database_game(const zeck_database *database) {
    return &database->game;
}

zeck_status zeck_reader_open(const zeck_database *database, size_t cache_bytes,
                             zeck_reader **reader, zeck_error *error) {
    *reader = NULL;
    zeck_reader *opened = calloc(1, sizeof *opened);
    if (!opened)
        return FAIL_BYTES(error, "a reader", sizeof *opened);
    opened->database = database;
    opened->game = &database->game.rules;
    zeck_status status = cache_init(&opened->cache, cache_bytes, error);
    if (status == ZECK_OK)
        status = decoder_open(&opened->decoder, &opened->index, error);
    if (status == ZECK_OK)
        *reader = opened;
    else
        zeck_reader_close(opened);
    return status;
}

void reader_close_table(struct open_table *table) {
    table_close(table->file);
    table->file = NULL;
}

static void close_tables(zeck_reader *reader) {
    for (size_t i = 0; i < reader->slots_used; i++)
        reader_close_table(&reader->slot[i]);
    reader->slots_used = 0;
}

void zeck_reader_close(zeck_reader *reader) {
    if (!reader)
        return;
    close_tables(reader);
    index_free(&reader->index);
    fewer_bins_free(&reader->fewer_bins);
    decoder_close(reader->decoder);
    cache_free(&reader->cache);
    listing_free(&reader->strays);
    free(reader->choices.bytes);
    free(reader->answers.bytes);
    free(reader->texts.bytes);
    free(reader);
}

void zeck_reader_refresh(zeck_reader *reader) {
    reader->refreshes++;
}

/* Growing by doubles keeps a rising run of n linear, but a double may pass the limit on n. */
static zeck_status extend_index(struct index *index, struct table_id id, zeck_error *error) {
    if (id.n <= index->max_n)
        return ZECK_OK;
    struct index larger;
    uint64_t twice = 2 * (uint64_t)index->max_n;
    if (twice < id.n || index_init(&larger, id.game, twice, NULL) != ZECK_OK)
        TRY(index_init(&larger, id.game, id.n, error));
    index_free(index);
    *index = larger;
    return ZECK_OK;
}

/* The system hands out the lowest free number. So however many readers a program has, keeping only
 * low ones leaves it three quarters of its descriptors, and of those that select() can watch. */
static bool may_keep(int descriptor) {
    struct rlimit limit;
    return descriptor > STDERR_FILENO && descriptor < FD_SETSIZE / 4 &&
           getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)descriptor < limit.rlim_cur / 4;
}

/* A table that has just got a descriptor takes the place of the one that has had one longest. */
static void keep_or_close_descriptor(zeck_reader *reader, struct open_table *table) {
    struct open_table **oldest = &reader->holder[reader->descriptors_opened++ % READER_DESCRIPTORS];
    if (*oldest && *oldest != table && (*oldest)->file)
        file_close(table_file((*oldest)->file));
    *oldest = table;
    struct file *file = table_file(table->file);
    if (!store_has_values(table->key.store) || !may_keep(file->descriptor))
        file_close(file);
}

static zeck_status advise(zeck_reader *reader, struct table_id id, zeck_error *error) {
    if (!error)
        return ZECK_NOT_COVERED;
    const struct folders *folders = &reader->database->folders;
    if (reader->strays_listed == 0 || clock_seconds() > reader->strays_listed + 1) {
        listing_free(&reader->strays);
        folders_list(folders, LIST_STRAYS, &reader->strays, NULL);
        reader->strays_listed = clock_seconds();
    }
    return advise_from_listing(folders, &reader->strays, id, error);
}

static zeck_status try_to_open(zeck_reader *reader, struct table_id id, struct index *index,
                               zeck_error *error) {
    struct table *file = NULL;
    TRY(table_search(&reader->database->folders, id, TABLE_PROBE, &file, error));
    zeck_status status = extend_index(index, id, error);
    if (status == ZECK_OK)
        status = table_check_count(file, index, error);
    if (status != ZECK_OK) {
        advise_on_table(file, &reader->database->folders, status, error);
        table_close(file);
        return status;
    }
    size_t at = id.n % READER_SLOTS;
    reader_close_table(&reader->slot[at]);
    reader->slot[at] = (struct open_table){
        .file = file,
        .index = index,
        .n = id.n,
        .key = {++reader->tables_opened, table_identity(file).store},
        .refreshes = reader->refreshes,
    };
    enum store store = table_identity(file).store;
    if (store_has_values(store))
        reader->values_bytes += values_size(store, table_summary(file)->positions);
    table_file(file)->kept = &reader->pages;
    table_file(file)->serial = reader->tables_opened;
    keep_or_close_descriptor(reader, &reader->slot[at]);
    reader->slots_used = at < reader->slots_used ? reader->slots_used : at + 1;
    return ZECK_OK;
}

static zeck_status open_table(zeck_reader *reader, struct table_id id, struct index *index,
                              zeck_error *error) {
    zeck_status status = try_to_open(reader, id, index, error);
    if (status != ZECK_SYSTEM || reader->slots_used == 0)
        return status;
    close_tables(reader); /* they may hold the descriptor or the memory that was lacking */
    return try_to_open(reader, id, index, error);
}

static bool is_still_richest(const zeck_reader *reader, struct open_table *table) {
    if (table->refreshes == reader->refreshes)
        return true;
    struct table_id richer = {reader->game, table->n, table->key.store + 1};
    if (!store_has_depths(table->key.store) &&
        folders_have_table(&reader->database->folders, richer))
        return false;
    table->refreshes = reader->refreshes;
    return true;
}

zeck_status reader_table(zeck_reader *reader, uint32_t n, enum store least,
                         struct open_table **table, zeck_error *error) {
    struct open_table *slot = *table = &reader->slot[n % READER_SLOTS];
    if (slot->file && slot->n == n && !slot->top && slot->key.store >= least &&
        is_still_richest(reader, slot))
        return ZECK_OK;
    struct table_id id = {reader->game, n, least};
    zeck_status status = open_table(reader, id, &reader->index, error);
    return status == ZECK_NOT_COVERED ? advise(reader, id, error) : status;
}

/* A miss adds MISS_SCORE and a hit takes away 1, so the score climbs while more than one lookup in
 * 64 decodes. That is about where decoding costs more than sorting the questions. */
enum { MISS_SCORE = 64, MOST_MISSES = 64 * MISS_SCORE };

/* Tables that fit in the cache miss only until it is warm. */
int zeck_reader_wants_large_batches(const zeck_reader *reader) {
    return reader->misses > MOST_MISSES / 2 && reader->values_bytes > reader->cache.limit;
}

static zeck_status open_fewer_bins(zeck_reader *reader, const zeck_position *position,
                                   struct open_table *slot, zeck_error *error) {
    int top = position_top_bin(reader->game, position);
    struct table_id id = {reader->game, position->n, STORE_OUTCOME};
    struct index *index = NULL;
    TRY(fewer_bins_find(&reader->fewer_bins, &reader->database->folders, top, &id, &index, error));
    if (!slot->file || slot->index != index || slot->n != id.n || slot->key.store < id.store)
        TRY(open_table(reader, id, index, error));
    slot->top = top;
    slot->refreshes = reader->refreshes;
    return ZECK_OK;
}

/* Of the tables of fewer bins, a richer one may hold a position with a lower top bin. */
static bool still_answers(const zeck_reader *reader, const struct open_table *slot,
                          const zeck_position *position) {
    if (!slot->top || !slot->file || slot->n != position->n || slot->refreshes != reader->refreshes)
        return false;
    int top = position_top_bin(reader->game, position);
    return top >= slot->top && top <= slot->index->game->bins;
}

zeck_status reader_table_holding(zeck_reader *reader, const zeck_position *position,
                                 struct open_table **table, zeck_error *error) {
    struct open_table *slot = *table = &reader->slot[position->n % READER_SLOTS];
    if (still_answers(reader, slot, position))
        return ZECK_OK;
    zeck_status status = reader_table(reader, position->n, STORE_SUMMARY, table, NULL);
    if (status == ZECK_OK && store_has_values(slot->key.store))
        return ZECK_OK;
    if (status != ZECK_OK && status != ZECK_NOT_COVERED)
        return ZECK_NOT_COVERED;
    return open_fewer_bins(reader, position, slot, error);
}

zeck_status reader_look_up(zeck_reader *reader, struct open_table *table,
                           const zeck_position *position, zeck_value *value, zeck_error *error) {
    uint64_t index = index_rank(table->index, position);
    const struct cached_frame *cached = cache_find(&reader->cache, table->key, index);
    reader->misses -= reader->misses > 0;
    if (!cached) {
        reader->misses = MIN(reader->misses + MISS_SCORE, MOST_MISSES);
        bool closed = table_file(table->file)->descriptor < 0;
        if (closed)
            TRY(table_reopen(table->file, error));
        struct decoder *decoder =
            table->top ? fewer_bins_decoder(&reader->fewer_bins, table->index) : reader->decoder;
        zeck_status status =
            cache_load(&reader->cache, decoder, table->file, table->key, index, &cached, error);
        if (closed)
            keep_or_close_descriptor(reader, table);
        TRY(status);
    }
    *value = cached_value(reader->game, table->key.store, cached, index);
    return ZECK_OK;
}
