#include "format/part/chunk_writer.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/clock.h"

enum { HEAD_SIZE = sizeof(struct page_head) };

static zeck_status add_earlier_run(void *runs, const void *run, zeck_error *error) {
    return sorter_add(runs, run, error);
}

zeck_status chunk_writer_open(struct chunk_writer *writer, const struct part_file *file,
                              struct contents *earlier, zeck_error *error) {
    *writer = (struct chunk_writer){.file = file,
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .changed = PTHREAD_COND_INITIALIZER,
                                    .contents = contents_empty(file->folder),
                                    .sync_due = clock_seconds() + SYNC_SECONDS,
                                    .has_values = earlier->runs.count > 0};
    for (size_t c = 0; c < earlier->chunks; c++)
        TRY(contents_add_chunk(&writer->contents, earlier->chunk[c], error));
    return sorter_visit(&earlier->runs, add_earlier_run, &writer->contents.runs, error);
}

static void *write_chunks(void *context) {
    struct chunk_writer *writer = context;
    const struct part_file *file = writer->file;
    bool folder_synced = false;
    pthread_mutex_lock(&writer->lock);
    while (writer->must_write || writer->must_sync || !writer->closing) {
        bool writes = writer->must_write;
        bool syncs = writer->must_sync;
        if (!writes && !syncs) {
            pthread_cond_wait(&writer->changed, &writer->lock);
            continue;
        }
        struct extent chunk = writer->contents.chunk[writer->contents.chunks - 1];
        pthread_mutex_unlock(&writer->lock);
        zeck_status status =
            writes ? part_file_write(file, chunk, writer->sealed, &writer->error) : ZECK_OK;
        bool wrote = writes && status == ZECK_OK;
        if (status == ZECK_OK && syncs)
            status = part_file_sync(file, &writer->error);
        if (status == ZECK_OK && syncs && !folder_synced)
            status = folder_sync(file->folder, &writer->error);
        folder_synced |= syncs;
        pthread_mutex_lock(&writer->lock);
        writer->status = status;
        writer->has_values |= wrote;
        writer->must_write = writer->must_sync = false;
        pthread_cond_broadcast(&writer->changed);
    }
    pthread_mutex_unlock(&writer->lock);
    return NULL;
}

/* A table of one chunk never needs the thread. */
static zeck_status start_thread(struct chunk_writer *writer, zeck_error *error) {
    pthread_attr_t attributes;
    if (!writer->started && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, WRITER_STACK_SIZE);
        writer->started = pthread_create(&writer->thread, &attributes, write_chunks, writer) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!writer->started)
        return FAIL(error, ZECK_SYSTEM, "the system refused a thread for writing %s",
                    writer->file->path);
    return ZECK_OK;
}

static zeck_status await_idle(struct chunk_writer *writer, zeck_error *error) {
    while (writer->must_write || writer->must_sync)
        pthread_cond_wait(&writer->changed, &writer->lock);
    return writer->status == ZECK_OK ? ZECK_OK
                                     : FAIL(error, writer->status, "%s", writer->error.message);
}

static uint8_t *last_entry(const struct chunk_writer *writer) {
    return writer->filling + CHUNK_SIZE - journal_size(writer->entries_size);
}

/* Moves the journal down to the end of the fewest pages that will do, and swaps the buffers. */
static zeck_status seal(struct chunk_writer *writer, zeck_error *error) {
    size_t used = HEAD_SIZE + writer->filled;
    size_t size = journal_size(writer->entries_size);
    struct extent chunk = {contents_end(&writer->contents), pages_for(used + size)};
    TRY(contents_add_chunk(&writer->contents, chunk, error));
    uint8_t *bytes = writer->filling;
    uint8_t *end = bytes + chunk.pages * PAGE_BYTES;
    struct page_head head = overflow_head(chunk);
    memcpy(bytes, &head, sizeof head);
    memmove(end - size, last_entry(writer), size - JOURNAL_TAIL_SIZE);
    memset(bytes + used, 0, (size_t)(end - bytes) - size - used);
    journal_seal(writer->file->id,
                 &(struct journal){chunk, writer->entries_size, writer->block_level}, end);
    writer->filling = writer->sealed;
    writer->sealed = bytes;
    writer->filled = writer->entries_size = 0;
    writer->must_write = true;
    return ZECK_OK;
}

/* Hands what has been added to the thread, which is idle. */
static zeck_status commit(struct chunk_writer *writer, bool sync, zeck_error *error) {
    TRY(start_thread(writer, error));
    if (writer->entries_size > 0)
        TRY(seal(writer, error));
    writer->must_sync = sync;
    if (sync)
        writer->sync_due = clock_seconds() + SYNC_SECONDS;
    pthread_cond_broadcast(&writer->changed);
    return ZECK_OK;
}

static bool has_room(const struct chunk_writer *writer, size_t size) {
    return HEAD_SIZE + writer->filled + size +
               journal_size(writer->entries_size + JOURNAL_ENTRY_MAX_SIZE) <=
           CHUNK_SIZE;
}

static zeck_status add_locked(struct chunk_writer *writer, struct journal_entry *entry,
                              const uint8_t *bytes, size_t size, zeck_error *error) {
    while (!has_room(writer, size)) {
        TRY(await_idle(writer, error));
        if (!has_room(writer, size)) /* another thread may have made some meanwhile */
            TRY(commit(writer, clock_seconds() > writer->sync_due, error));
    }
    if (!writer->filling && !(writer->filling = aligned_alloc(PAGE_BYTES, CHUNK_SIZE)))
        return FAIL_BYTES(error, "values on their way to disk", CHUNK_SIZE);
    entry->run.chunk = (uint32_t)writer->contents.chunks;
    entry->run.start = (uint32_t)writer->filled;
    TRY(sorter_add(&writer->contents.runs, &entry->run, error));
    memcpy(writer->filling + HEAD_SIZE + writer->filled, bytes, size);
    writer->filled += size;
    uint8_t coded[JOURNAL_ENTRY_MAX_SIZE];
    size_t coded_size = journal_entry_put(coded, entry);
    writer->entries_size += (uint32_t)coded_size;
    memcpy(last_entry(writer), coded, coded_size);
    if (writer->must_write || writer->must_sync || clock_seconds() <= writer->sync_due)
        return ZECK_OK;
    TRY(await_idle(writer, error));
    return commit(writer, true, error);
}

zeck_status chunk_writer_add(struct chunk_writer *writer, struct journal_entry entry,
                             const uint8_t *bytes, size_t size, zeck_error *error) {
    pthread_mutex_lock(&writer->lock);
    zeck_status status = add_locked(writer, &entry, bytes, size, error);
    pthread_mutex_unlock(&writer->lock);
    return status;
}

static zeck_status flush(struct chunk_writer *writer, bool sync, zeck_error *error) {
    pthread_mutex_lock(&writer->lock);
    zeck_status status = await_idle(writer, error);
    if (status == ZECK_OK && (writer->entries_size > 0 || writer->started))
        status = commit(writer, sync, error);
    if (status == ZECK_OK)
        status = await_idle(writer, error);
    pthread_mutex_unlock(&writer->lock);
    return status;
}

zeck_status chunk_writer_save(struct chunk_writer *writer, zeck_error *error) {
    return flush(writer, true, error);
}

/* A table of one chunk is quick to solve again, so it goes without a journal. */
zeck_status chunk_writer_finish(struct chunk_writer *writer, const struct summary *summary,
                                zeck_error *error) {
    if (writer->contents.chunks > 0)
        TRY(flush(writer, false, error));
    return contents_finish(&writer->contents, writer->file, summary,
                           writer->filled > 0 ? writer->filling + HEAD_SIZE : NULL, writer->filled,
                           error);
}

void chunk_writer_close(struct chunk_writer *writer) {
    if (writer->started) {
        pthread_mutex_lock(&writer->lock);
        writer->closing = true;
        pthread_cond_broadcast(&writer->changed);
        pthread_mutex_unlock(&writer->lock);
        pthread_join(writer->thread, NULL);
    }
    free(writer->filling);
    free(writer->sealed);
    contents_free(&writer->contents);
    writer->filling = writer->sealed = NULL;
    writer->started = false;
}
