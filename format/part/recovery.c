#include "format/part/recovery.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "format/base/array.h"
#include "format/part/journal.h"

struct scan {
    struct recovery *recovery;
    struct range_filter filter;
    const atomic_int *stop;
    struct sorter entries; /* their chunks are numbered from the end of the file */

    /* The range in hand. Its sound runs so far are the recovery's selected ones. */
    struct stored_range range;
    uint64_t next; /* the first of its indices that has none */
    bool failed;   /* some copy of a run is not sound */
    uint64_t kept_end;
};

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int index_to_run(const void *index, const void *item) {
    const struct run *run = item;
    uint64_t at = *(const uint64_t *)index;
    return at < run->first ? -1 : at - run->first >= run->count;
}

const struct run *recovery_run(const struct recovery *recovery, uint64_t index) {
    if (recovery->selected_count == 0)
        return NULL;
    return bsearch(&index, recovery->selected, recovery->selected_count, sizeof(struct run),
                   index_to_run);
}

static zeck_status select_run(struct recovery *recovery, const struct run *run, zeck_error *error) {
    struct run *grown = array_grow(recovery->selected, recovery->selected_count, sizeof *grown);
    if (!grown)
        return FAIL(error, ZECK_SYSTEM, "cannot be read: out of memory");
    recovery->selected = grown;
    grown[recovery->selected_count++] = *run;
    return ZECK_OK;
}

static bool is_picked(struct range_filter filter, uint64_t first, uint64_t count) {
    return !filter.picks || filter.picks(filter.context, first, count);
}

static zeck_status find_run(const void *context, uint64_t index, struct run *run,
                            uint64_t *chunk_offset, zeck_error *error) {
    const struct recovery *recovery = context;
    const struct run *found = recovery_run(recovery, index);
    if (!found)
        return FAIL_MISSING(error, index);
    *run = *found;
    *chunk_offset =
        recovery->contents.chunk[run->chunk].first * PAGE_BYTES + sizeof(struct page_head);
    return ZECK_OK;
}

/* The meta pages settle most files without a search. Seeking makes NFS ask for the true size. */
static zeck_status read_label(struct recovery *recovery, int descriptor, struct table_id id,
                              zeck_error *error) {
    enum codec codec = codec_written(id.store);
    *recovery = (struct recovery){
        .runs = {&recovery->file, id, codec, table_seed(id, codec), find_run, recovery}};
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size < 0)
        return FAIL_SYSTEM(error, errno, "cannot be read");
    recovery->file = (struct file){.size = (uint64_t)size, .descriptor = descriptor};
    if (size / PAGE_BYTES < META_PAGES) {
        recovery->foreign = size > 0;
        return ZECK_OK;
    }
    struct meta meta;
    enum journal_kind kind = JOURNAL_NONE;
    TRY(file_copy(&recovery->file, 0, sizeof meta, &meta, error));
    TRY(journal_read(&recovery->file, id, META_PAGES, &kind, &(struct journal){0}, NULL, error));
    recovery->finished = meta.magic == LMDB_MAGIC;
    recovery->damaged = kind == JOURNAL_NONE;
    recovery->foreign = kind == JOURNAL_FOREIGN || (recovery->damaged && recovery->finished);
    return ZECK_OK;
}

/* Finds the last chunk with a sound journal before page `end`. Without one, it gives the meta
 * pages, and no entries. */
static zeck_status previous_journal(const struct recovery *recovery, uint64_t end,
                                    struct journal *journal, uint8_t **entries, zeck_error *error) {
    for (; end > META_PAGES; end--) {
        enum journal_kind kind = JOURNAL_NONE;
        TRY(journal_read(&recovery->file, recovery->runs.id, end, &kind, journal, entries, error));
        if (kind == JOURNAL_OURS)
            return ZECK_OK;
    }
    *journal = (struct journal){.chunk = {0, META_PAGES}};
    return ZECK_OK;
}

int recovery_block_level(int descriptor, struct table_id id) {
    struct recovery recovery;
    struct journal journal;
    if (read_label(&recovery, descriptor, id, NULL) != ZECK_OK || recovery.foreign)
        return 0;
    uint64_t end = recovery.file.size / PAGE_BYTES;
    return previous_journal(&recovery, end, &journal, NULL, NULL) == ZECK_OK ? journal.block_level
                                                                             : 0;
}

/* After the last journal, a kill may leave the start of a chunk or of the tree. */
static zeck_status judge_tail(struct recovery *recovery, uint64_t first, zeck_error *error) {
    uint64_t end = recovery->file.size / PAGE_BYTES;
    if (first >= end || recovery->finished)
        return ZECK_OK;
    struct page_head head;
    TRY(file_copy(&recovery->file, first * PAGE_BYTES, sizeof head, &head, error));
    recovery->damaged |=
        head.number != first || (head.type != PAGE_LEAF && head.extent <= end - first);
    return ZECK_OK;
}

/* Every page of an LMDB file has a use, so those that no journal covers become empty chunks. */
static zeck_status add_empty_chunks(struct recovery *recovery, uint64_t first, uint64_t end,
                                    zeck_error *error) {
    for (uint64_t pages = CHUNK_SIZE / PAGE_BYTES; end > first; end -= pages) {
        pages = end - first < pages ? end - first : pages;
        TRY(contents_add_chunk(&recovery->contents, (struct extent){end - pages, pages}, error));
        recovery->damaged = true;
    }
    return ZECK_OK;
}

static zeck_status add_chunk(struct scan *scan, const struct journal *journal, const uint8_t *at,
                             zeck_error *error) {
    struct recovery *recovery = scan->recovery;
    for (const uint8_t *end = at + journal->entries_size; at < end;) {
        struct journal_entry entry = journal_entry_take(&at);
        entry.run.chunk = (uint32_t)recovery->contents.chunks;
        if (is_picked(scan->filter, entry.range.first, entry.range.count))
            TRY(sorter_add(&scan->entries, &entry, error));
    }
    if (recovery->block_level == 0)
        recovery->block_level = journal->block_level;
    return contents_add_chunk(&recovery->contents, journal->chunk, error);
}

/* A journal says where its chunk begins, so the file is read from its end. */
static zeck_status read_journals(struct scan *scan, zeck_error *error) {
    struct recovery *recovery = scan->recovery;
    for (uint64_t end = recovery->file.size / PAGE_BYTES; end >= META_PAGES;) {
        struct journal journal;
        uint8_t *entries = NULL;
        TRY(previous_journal(recovery, end, &journal, &entries, error));
        uint64_t after = journal.chunk.first + journal.chunk.pages;
        zeck_status status = recovery->contents.chunks == 0
                                 ? judge_tail(recovery, after, error)
                                 : add_empty_chunks(recovery, after, end, error);
        if (status == ZECK_OK && entries)
            status = add_chunk(scan, &journal, entries, error);
        free(entries);
        TRY(status);
        end = journal.chunk.first;
    }
    return ZECK_OK;
}

static void number_chunks_from_the_front(struct contents *contents) {
    for (size_t c = 0; c < contents->chunks / 2; c++) {
        struct extent chunk = contents->chunk[c];
        contents->chunk[c] = contents->chunk[contents->chunks - 1 - c];
        contents->chunk[contents->chunks - 1 - c] = chunk;
    }
}

/* A range that was solved again may be there twice, or also in pieces, which come after it. */
static int by_range_and_run(const void *left, const void *right) {
    const struct journal_entry *a = left;
    const struct journal_entry *b = right;
    int order = compare(a->range.first, b->range.first);
    order = order ? order : compare(b->range.count, a->range.count);
    return order ? order : compare(a->run.first, b->run.first);
}

/* Keeps the range in hand, if each of its runs has a sound copy. */
static zeck_status end_range(struct scan *scan, zeck_error *error) {
    struct recovery *recovery = scan->recovery;
    size_t runs = recovery->selected_count;
    recovery->selected_count = 0;
    if (scan->next - scan->range.first < scan->range.count) {
        recovery->damaged |= scan->failed;
        return ZECK_OK;
    }
    for (size_t r = 0; r < runs; r++)
        TRY(sorter_add(&recovery->contents.runs, &recovery->selected[r], error));
    recovery->positions += scan->range.count;
    recovery->losses += scan->range.losses;
    scan->kept_end = scan->next;
    return ZECK_OK;
}

static zeck_status check_entry(void *context, const void *item, zeck_error *error) {
    struct scan *scan = context;
    struct recovery *recovery = scan->recovery;
    struct journal_entry entry = *(const struct journal_entry *)item;
    if (entry.range.first != scan->range.first || entry.range.count != scan->range.count) {
        TRY(end_range(scan, error));
        scan->range = entry.range;
        scan->next = entry.range.first;
        scan->failed = false;
    }
    if (entry.run.first != scan->next || scan->next < scan->kept_end || (scan->stop && *scan->stop))
        return ZECK_OK;
    entry.run.chunk = (uint32_t)recovery->contents.chunks - 1 - entry.run.chunk;
    TRY(select_run(recovery, &entry.run, error));
    zeck_status status = runs_check(&recovery->runs, scan->next, error);
    if (status != ZECK_DAMAGED) {
        scan->next += entry.run.count;
        return status;
    }
    scan->failed = true;
    recovery->selected_count--;
    return ZECK_OK;
}

static zeck_status keep_whole_ranges(struct scan *scan, zeck_error *error) {
    struct recovery *recovery = scan->recovery;
    bool unlabelled = recovery->damaged;
    TRY(read_journals(scan, error));
    recovery->foreign = unlabelled && recovery->contents.chunks == 0;
    number_chunks_from_the_front(&recovery->contents);
    TRY(sorter_visit(&scan->entries, check_entry, scan, error));
    return end_range(scan, error);
}

zeck_status recovery_scan(struct recovery *recovery, const struct part_file *file,
                          struct range_filter filter, const atomic_int *stop, zeck_error *error) {
    TRY(read_label(recovery, file->descriptor, file->id, error));
    if (recovery->foreign)
        return ZECK_OK;
    recovery->contents = contents_empty(file->folder);
    struct scan scan = {recovery, filter, stop,
                        .entries = {file->folder, sizeof(struct journal_entry), SORTER_BATCH,
                                    .compare = by_range_and_run}};
    zeck_status status = keep_whole_ranges(&scan, error);
    sorter_clear(&scan.entries);
    return status;
}

void recovery_free(struct recovery *recovery) {
    contents_free(&recovery->contents);
    free(recovery->selected);
    recovery->selected = NULL;
    recovery->selected_count = 0;
}

struct selection {
    struct recovery *recovery;
    struct range_filter filter;
};

static zeck_status select_if_picked(void *context, const void *item, zeck_error *error) {
    const struct selection *selection = context;
    const struct run *run = item;
    return is_picked(selection->filter, run->first, run->count)
               ? select_run(selection->recovery, run, error)
               : ZECK_OK;
}

zeck_status recovery_select(struct recovery *recovery, struct range_filter filter,
                            zeck_error *error) {
    struct sorter *kept = &recovery->contents.runs;
    if (kept->count > 0)
        TRY(sorter_visit(kept, select_if_picked, &(struct selection){recovery, filter}, error));
    sorter_clear(kept);
    return ZECK_OK;
}

/* An empty chunk gets a journal, so that its damage is not reported again. */
static zeck_status mend_chunk(const struct recovery *recovery, const struct part_file *file,
                              struct extent chunk, zeck_error *error) {
    _Alignas(PAGE_BYTES) uint8_t page[PAGE_BYTES] = {0};
    uint64_t end = chunk.first + chunk.pages;
    enum journal_kind kind = JOURNAL_NONE;
    TRY(journal_read(&recovery->file, file->id, end, &kind, &(struct journal){0}, NULL, error));
    if (kind != JOURNAL_OURS) {
        journal_seal(file->id, &(struct journal){chunk, 0, recovery->block_level},
                     page + PAGE_BYTES);
        TRY(part_file_write(file, (struct extent){end - 1, 1}, page, error));
    }
    struct page_head head = overflow_head(chunk);
    TRY(file_copy(&recovery->file, chunk.first * PAGE_BYTES, PAGE_BYTES, page, error));
    if (memcmp(page, (const uint8_t *)&head, sizeof head) == 0)
        return ZECK_OK;
    memcpy(page, &head, sizeof head);
    return part_file_write(file, (struct extent){chunk.first, 1}, page, error);
}

zeck_status recovery_mend(const struct recovery *recovery, const struct part_file *file,
                          zeck_error *error) {
    const struct contents *contents = &recovery->contents;
    uint64_t size = contents_end(contents) * PAGE_BYTES;
    if (recovery->file.size > size && ftruncate(file->descriptor, (off_t)size) != 0)
        return part_file_status(file, errno, error);
    for (size_t c = 0; c < contents->chunks; c++)
        TRY(mend_chunk(recovery, file, contents->chunk[c], error));
    return ZECK_OK;
}
