#include "format/part/contents.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "format/base/array.h"
#include "format/part/journal.h"
#include "format/table/header.h"
#include "format/table/keys.h"

static int by_first(const void *left, const void *right) {
    const struct run *a = left;
    const struct run *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

struct contents contents_empty(const char *folder) {
    return (struct contents){
        .runs = {folder, sizeof(struct run), SORTER_BATCH, .compare = by_first}};
}

zeck_status contents_add_chunk(struct contents *contents, struct extent chunk, zeck_error *error) {
    struct extent *grown = array_grow(contents->chunk, contents->chunks, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error, "the list of chunks");
    contents->chunk = grown;
    grown[contents->chunks++] = chunk;
    return ZECK_OK;
}

void contents_free(struct contents *contents) {
    free(contents->chunk);
    contents->chunk = NULL;
    contents->chunks = 0;
    sorter_clear(&contents->runs);
}

uint64_t contents_end(const struct contents *contents) {
    if (contents->chunks == 0)
        return META_PAGES;
    const struct extent *last = &contents->chunk[contents->chunks - 1];
    return last->first + last->pages;
}

struct read_back {
    const struct file *file;
    const uint8_t *header;
    size_t header_size;
    bool has_header;
    uint64_t chunks, covered;
};

static zeck_status check_record(void *context, const struct record *record, zeck_error *error) {
    struct read_back *read = context;
    uint8_t bytes[HEADER_MAX_SIZE];
    if (key_is(&record->key, KEY_CHUNK) && key_number(&record->key) == read->chunks) {
        read->chunks++;
    } else if (key_is(&record->key, KEY_HEADER) && record->size == read->header_size) {
        TRY(file_copy(read->file, record->offset, record->size, bytes, error));
        read->has_header = memcmp(bytes, read->header, record->size) == 0;
    } else {
        TRY(file_copy(read->file, record->offset, RUN_RECORD_SIZE, bytes, error));
        struct run run = run_take(&(const uint8_t *){bytes}, key_number(&record->key));
        if (!key_is(&record->key, KEY_RUN) || run.first != read->covered ||
            run.chunk >= read->chunks)
            return FAIL_DAMAGED(error, "it has a gap or an overlap at index %" PRIu64,
                                read->covered);
        read->covered += run.count;
    }
    return ZECK_OK;
}

/* Checks the pages, the header and that each index has one run. Decoding every frame too would
 * take a good share of the build's time. */
static zeck_status read_back(int descriptor, const uint8_t *header, size_t header_size,
                             uint64_t positions, zeck_error *error) {
    struct file file = {.size = (uint64_t)lseek(descriptor, 0, SEEK_END), .descriptor = descriptor};
    struct read_back read = {.file = &file, .header = header, .header_size = header_size};
    struct tree tree;
    TRY(tree_open(&tree, file, error));
    TRY(tree_check(&tree, check_record, &read, error));
    if (!read.has_header)
        return FAIL_DAMAGED(error, "its header is not the one that was written");
    return read.covered == positions ? ZECK_OK : FAIL_MISSING(error, read.covered);
}

static zeck_status put_run(void *writer, const void *item, zeck_error *error) {
    (void)error;
    const struct run *run = item;
    uint8_t record[RUN_RECORD_SIZE];
    run_put(&(uint8_t *){record}, run);
    tree_writer_put(writer, key_make(KEY_RUN, run->first), record, sizeof record);
    return ZECK_OK;
}

zeck_status contents_finish(struct contents *contents, const struct part_file *file,
                            const struct summary *summary, const uint8_t *only_chunk, size_t size,
                            zeck_error *error) {
    uint8_t header[HEADER_MAX_SIZE];
    size_t header_size = header_encode(file->id, summary, header);
    _Alignas(PAGE_BYTES) uint8_t meta_pages[META_PAGES * PAGE_BYTES];
    journal_label(file->id, meta_pages);

    struct tree_writer writer = {.descriptor = file->descriptor,
                                 .next_page = contents_end(contents)};
    for (size_t c = 0; c < contents->chunks; c++)
        tree_writer_put_written(&writer, key_make(KEY_CHUNK, c), contents->chunk[c]);
    if (size > 0)
        tree_writer_put(&writer, key_make(KEY_CHUNK, 0), only_chunk, size);
    tree_writer_put(&writer, key_make(KEY_HEADER, 0), header, header_size);
    zeck_status listed = sorter_visit(&contents->runs, put_run, &writer, error);
    TRY(part_file_status(file, tree_writer_end(&writer, meta_pages), error));
    TRY(listed);

    /* A part with meta pages must be copied to be resumed, so do the waiting before they come. */
    if (contents->chunks > 0)
        TRY(part_file_sync(file, error));
    TRY(part_file_write(file, (struct extent){0, META_PAGES}, meta_pages, error));

    zeck_error fault;
    uint64_t positions = file->id.store == STORE_SUMMARY ? 0 : summary->positions;
    zeck_status status = read_back(file->descriptor, header, header_size, positions, &fault);
    if (status == ZECK_OK)
        return ZECK_OK;
    TRY(part_file_check(file, error));
    return FAIL(error, status, "%s %s; run the same command again", file->path, fault.message);
}
