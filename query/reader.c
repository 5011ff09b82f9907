/* Keeps a reader's tables open, and reads values through its cache. */
#include "query/reader.h"

#include <stdlib.h>
#include <string.h>

#include "format/error.h"
#include "format/folder.h"

zeck_status zeck_open(const char *folder, const char *game, zeck_database **database,
                      zeck_error *error) {
    return zeck_open_folders(&folder, 1, game, database, error);
}

zeck_status zeck_open_folders(const char *const *folders, size_t count, const char *game,
                              zeck_database **database, zeck_error *error) {
    *database = NULL;
    if (count == 0 || count > MAX_FOLDERS)
        return FAIL(error, ZECK_BAD_INPUT, "a database has 1 to %d folders, not %zu", MAX_FOLDERS,
                    count);
    size_t size = sizeof **database;
    for (size_t f = 0; f < count; f++) {
        if (*folders[f] == '\0')
            return FAIL(error, ZECK_BAD_INPUT, "the name of the folder of tables is empty");
        size += strlen(folders[f]) + 1;
    }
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
        return FAIL_MEMORY(error, "a reader");
    opened->database = database;
    opened->game = &database->game.rules;
    zeck_status status = cache_init(&opened->cache, cache_bytes, error);
    if (status == ZECK_OK)
        status = decoder_open(&opened->decoder, error);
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
    decoder_close(reader->decoder);
    cache_free(&reader->cache);
    free(reader->choices.bytes);
    free(reader->texts.bytes);
    free(reader);
}

void zeck_reader_refresh(zeck_reader *reader) {
    reader->refreshes++;
}

/* Growing by doubles keeps a rising run of n linear, but a double may pass the limit on n. */
static zeck_status extend_index(zeck_reader *reader, uint32_t n, zeck_error *error) {
    if (n <= reader->index.max_n)
        return ZECK_OK;
    struct index larger;
    uint64_t twice = 2 * (uint64_t)reader->index.max_n;
    if (twice < n || index_init(&larger, reader->game, twice, NULL) != ZECK_OK)
        TRY(index_init(&larger, reader->game, n, error));
    index_free(&reader->index);
    reader->index = larger;
    return ZECK_OK;
}

static zeck_status open_table(zeck_reader *reader, struct table_id id, zeck_error *error) {
    struct table *file = NULL;
    TRY(table_search(&reader->database->folders, id, TABLE_PROBE, &file, error));
    zeck_status status = extend_index(reader, id.n, error);
    if (status == ZECK_OK)
        status = table_check_count(file, &reader->index, error);
    if (status != ZECK_OK) {
        table_close(file);
        return status;
    }
    size_t at = id.n % READER_SLOTS;
    reader_close_table(&reader->slot[at]);
    reader->slot[at] = (struct open_table){
        .file = file,
        .n = id.n,
        .key = {++reader->tables_opened, table_identity(file).store},
        .refreshes = reader->refreshes,
    };
    reader->slots_used = at < reader->slots_used ? reader->slots_used : at + 1;
    return ZECK_OK;
}

static bool is_still_richest(const zeck_reader *reader, struct open_table *table) {
    if (table->refreshes == reader->refreshes)
        return true;
    struct table_id richer = {reader->game, table->n, table->key.store + 1};
    if (table->key.store < STORE_DEPTH && folders_have_table(&reader->database->folders, richer))
        return false;
    table->refreshes = reader->refreshes;
    return true;
}

zeck_status reader_table(zeck_reader *reader, uint32_t n, enum store least,
                         struct open_table **table, zeck_error *error) {
    struct open_table *slot = *table = &reader->slot[n % READER_SLOTS];
    if (slot->file && slot->n == n && slot->key.store >= least && is_still_richest(reader, slot))
        return ZECK_OK;
    struct table_id id = {reader->game, n, least};
    zeck_status status = open_table(reader, id, error);
    if (status != ZECK_SYSTEM || reader->slots_used == 0)
        return status;
    /* The other tables' maps may be what used up a limit on address space. */
    close_tables(reader);
    return open_table(reader, id, error);
}

zeck_status reader_look_up(zeck_reader *reader, struct open_table *table,
                           const zeck_position *position, zeck_value *value, zeck_error *error) {
    uint64_t index = index_rank(&reader->index, position);
    zeck_status status = cache_look_up(&reader->cache, reader->decoder, table->file, table->key,
                                       reader->game, index, value, error);
    if (status != ZECK_OK)
        reader_close_table(table);
    return status;
}

zeck_status results_reserve(struct results *results, size_t size, zeck_error *error) {
    if (size <= results->capacity)
        return ZECK_OK;
    void *bytes = reallocarray(results->bytes, 2, size);
    if (!bytes)
        return FAIL_MEMORY(error, "the answers");
    *results = (struct results){bytes, 2 * size};
    return ZECK_OK;
}
