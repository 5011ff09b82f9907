#include "format/part/part.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "format/part/chunk_writer.h"
#include "format/part/run_encoder.h"

static_assert(2 * CHUNK_SIZE + 2 * WRITER_STACK_SIZE <= PART_ADDRESS_SLACK, "the slack is enough");

struct part {
    struct part_file file;
    struct recovery recovery;
    struct chunk_writer writer;
    struct part_helper helper; /* all NULL for the holder */
    bool rival_opened;         /* a table that had taken the name first */
    bool published;
};

struct part_worker {
    struct part *part;
    struct run_encoder *encoder;
    struct decoder *decoder;   /* only in a resumed part */
    struct stored_range range; /* the one being stored */
};

/* Gives a lower module's message its subject. */
static zeck_status explain(const struct part *part, zeck_status status, zeck_error *error) {
    if (status == ZECK_OK || !error)
        return status;
    zeck_error fault = *error;
    return FAIL(error, status, "%s: %s", part->file.path, fault.message);
}

static zeck_status set_aside(struct part *part, const struct progress_hooks *hooks,
                             zeck_error *error) {
    char aside[PATH_MAX];
    zeck_error warning;
    TRY(part_file_set_aside(&part->file, aside, error));
    error_write(&warning,
                "%s is not a part of this table that this version of zeck can resume on this "
                "machine; it is now %s, which you may remove, and the table is started afresh",
                part->file.path, aside);
    hooks_warn(hooks, warning.message);
    return ZECK_OK;
}

/* Readies the file for more chunks. A finished one may be in use as a table under another name. */
static zeck_status take_over(struct part *part, const struct progress_hooks *hooks,
                             zeck_error *error) {
    struct recovery *recovery = &part->recovery;
    struct part_file *file = &part->file;
    if (recovery->damaged) {
        zeck_error warning;
        error_write(&warning,
                    "%s is damaged; %" PRIu64 " sound positions are kept, and the rest will be "
                    "solved again",
                    file->path, recovery->positions);
        hooks_warn(hooks, warning.message);
    }
    _Alignas(PAGE_BYTES) uint8_t label[META_PAGES * PAGE_BYTES];
    journal_label(file->id, label);
    if (recovery->finished || !file->exclusive)
        TRY(part_file_replace(file, label, contents_end(&recovery->contents), error));
    else if (recovery->damaged || recovery->file.size == 0)
        TRY(part_file_status(
            file, pages_write(file->descriptor, (struct extent){0, META_PAGES}, label), error));
    recovery->file.descriptor = file->descriptor;
    TRY(recovery_mend(recovery, file, error));
    TRY(chunk_writer_open(&part->writer, file, &recovery->contents, error));
    part->writer.block_level = recovery->block_level;
    return ZECK_OK;
}

/* Sets *needed unless it was stopped, or the table is there after all. */
static zeck_status open_and_scan(struct part *part, const char *folder, struct table_id id,
                                 const struct progress_hooks *hooks, bool *needed,
                                 zeck_error *error) {
    for (;;) {
        zeck_status status = part_file_open(&part->file, folder, id, error);
        if (folder_has_table(folder, id))
            return ZECK_OK;
        TRY(status);
        status = recovery_scan(&part->recovery, &part->file, (struct range_filter){0},
                               hooks ? hooks->stop : NULL, error);
        *needed = !hooks_stopped(hooks) && !part->recovery.foreign;
        if (status != ZECK_OK || !part->recovery.foreign)
            return explain(part, status, error);
        recovery_free(&part->recovery);
        TRY(set_aside(part, hooks, error));
        part_file_close(&part->file, true);
    }
}

static void part_free(struct part *part, bool keep_file) {
    part_file_close(&part->file, keep_file);
    recovery_free(&part->recovery);
    free(part);
}

zeck_status part_open(const char *folder, struct table_id id, struct part **part,
                      const struct progress_hooks *hooks, zeck_error *error) {
    *part = NULL;
    struct part *opened = calloc(1, sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "an unfinished table");
    bool needed = false;
    zeck_status status = open_and_scan(opened, folder, id, hooks, &needed, error);
    if (status == ZECK_OK && needed)
        status = take_over(opened, hooks, error);
    if (status == ZECK_OK && needed) {
        *part = opened;
        return ZECK_OK;
    }
    chunk_writer_close(&opened->writer);
    part_free(opened, folder_part_bytes(folder, id) > 0);
    return status;
}

static zeck_status scan_as_helper(struct part *part, struct range_filter needs, zeck_error *error) {
    struct part_file *file = &part->file;
    TRY(table_path(file->folder, file->id, PART_SUFFIX, file->path, error));
    file->descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    if (file->descriptor < 0)
        return FAIL_SYSTEM(error, errno, "cannot open %s, which every rank must see", file->path);
    TRY(explain(part, recovery_scan(&part->recovery, file, needs, NULL, error), error));
    if (part->recovery.foreign || part->recovery.contents.chunks == 0)
        return FAIL(error, ZECK_SYSTEM, "%s is not rank 0's file, which every rank must see",
                    file->path);
    return ZECK_OK;
}

zeck_status part_join(const char *folder, struct table_id id, struct part_helper helper,
                      bool resumed, struct range_filter needs, struct part **part,
                      zeck_error *error) {
    struct part *joined = calloc(1, sizeof *joined);
    if (!joined)
        return FAIL_MEMORY(error, "an unfinished table");
    joined->file = (struct part_file){.folder = folder, .id = id, .descriptor = -1};
    joined->helper = helper;
    zeck_status status = resumed ? scan_as_helper(joined, needs, error) : ZECK_OK;
    if (status != ZECK_OK)
        part_close(joined);
    *part = status == ZECK_OK ? joined : NULL;
    return status;
}

void part_close(struct part *part) {
    if (!part)
        return;
    chunk_writer_close(&part->writer);
    part_free(part, part->helper.forward || (part->writer.has_values && !part->published));
}

static zeck_status decode_frames(const struct table *table, const struct progress_hooks *hooks,
                                 zeck_error *error) {
    struct index index;
    struct decoder *decoder = NULL;
    TRY(index_init(&index, table_identity(table).game, table_identity(table).n, error));
    zeck_status status = decoder_open(&decoder, &index, error);
    uint64_t end = table_summary(table)->positions;
    struct frame frame = {0};
    while (status == ZECK_OK && frame.first + frame.count < end && !hooks_stopped(hooks)) {
        status = table_locate(table, frame.first + frame.count, &frame, error);
        if (status == ZECK_OK)
            status = table_decode(table, decoder, &frame, decoder->values, error);
    }
    decoder_close(decoder);
    index_free(&index);
    return status;
}

/* Checks all of the finished table that is to stand in for a part. */
static zeck_status check_table(const struct table *table, enum store store,
                               const struct progress_hooks *hooks, zeck_error *error) {
    TRY(table_check_pages(table, error));
    return store_has_values(store) ? decode_frames(table, hooks, error) : ZECK_OK;
}

zeck_status part_discard(const char *folder, struct table_id id, const struct table *finished,
                         const struct progress_hooks *hooks, zeck_error *error) {
    struct part_file file;
    if (table_path(folder, id, PART_SUFFIX, file.path, NULL) != ZECK_OK ||
        access(file.path, F_OK) != 0 || part_file_open(&file, folder, id, NULL) != ZECK_OK)
        return ZECK_OK;
    zeck_status status = check_table(finished, id.store, hooks, error);
    part_file_close(&file, status != ZECK_OK || hooks_stopped(hooks));
    return status;
}

zeck_status part_check(const struct part *part, zeck_error *error) {
    return part_file_check(&part->file, error);
}

struct fault part_fault(const struct part *part) {
    return (struct fault){part->file.folder, part->file.id, part->rival_opened, NULL};
}

int part_level(const struct part *part) {
    return part->writer.block_level;
}

void part_set_level(struct part *part, int level) {
    part->writer.block_level = level;
}

int part_saved_level(const char *folder, struct table_id id) {
    char path[PATH_MAX];
    if (table_path(folder, id, PART_SUFFIX, path, NULL) != ZECK_OK)
        return 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return 0;
    int level = recovery_block_level(descriptor, id);
    close(descriptor);
    return level;
}

uint64_t part_held_positions(const struct part *part) {
    return part->recovery.positions;
}

uint64_t part_held_losses(const struct part *part) {
    return part->recovery.losses;
}

zeck_status part_select(struct part *part, struct range_filter needs, zeck_error *error) {
    return explain(part, recovery_select(&part->recovery, needs, error), error);
}

zeck_status part_worker_open(struct part *part, const struct encoding *encoding,
                             struct part_worker **worker, zeck_error *error) {
    struct part_worker *opened = *worker = calloc(1, sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "a thread's buffers");
    opened->part = part;
    zeck_status status = run_encoder_open(&opened->encoder, encoding, error);
    if (status == ZECK_OK && part->recovery.positions > 0)
        status = decoder_open(&opened->decoder, encoding->index, error);
    if (status != ZECK_OK) {
        part_worker_close(opened);
        *worker = NULL;
    }
    return status;
}

void part_worker_close(struct part_worker *worker) {
    if (!worker)
        return;
    run_encoder_close(worker->encoder);
    decoder_close(worker->decoder);
    free(worker);
}

bool part_holds(const struct part *part, uint64_t index) {
    return recovery_run(&part->recovery, index) != NULL;
}

zeck_status part_load(struct part_worker *worker, uint64_t first, uint64_t count, void *values,
                      zeck_error *error) {
    const struct part *part = worker->part;
    return explain(
        part, runs_read(&part->recovery.runs, worker->decoder, first, count, values, error), error);
}

zeck_status part_add_run(struct part *part, struct journal_entry entry, const uint8_t *bytes,
                         size_t size, zeck_error *error) {
    if (!part->helper.forward)
        return chunk_writer_add(&part->writer, entry, bytes, size, error);
    part->helper.forward(part->helper.context, entry, bytes, size);
    return ZECK_OK;
}

static zeck_status add_run(void *context, const struct run *run, const uint8_t *bytes, size_t size,
                           zeck_error *error) {
    struct part_worker *worker = context;
    return part_add_run(worker->part, (struct journal_entry){worker->range, *run}, bytes, size,
                        error);
}

zeck_status part_store(struct part_worker *worker, const struct solved_block *block,
                       uint64_t losses, zeck_error *error) {
    worker->range = (struct stored_range){block->first, block->count, losses};
    return run_encoder_cut(worker->encoder, block, add_run, worker, error);
}

zeck_status part_save(struct part *part, zeck_error *error) {
    return chunk_writer_save(&part->writer, error);
}

zeck_status part_finish(struct part *part, const struct summary *summary, zeck_error *error) {
    recovery_free(&part->recovery);
    zeck_status status = chunk_writer_finish(&part->writer, summary, error);
    chunk_writer_close(&part->writer);
    return status;
}

zeck_status part_sync(struct part *part, zeck_error *error) {
    return part_file_sync(&part->file, error);
}

zeck_status part_publish(struct part *part, zeck_error *error) {
    bool taken = false;
    TRY(part_file_publish(&part->file, &taken, error));
    struct table *rival = NULL;
    if (taken)
        TRY(table_open(part->file.folder, part->file.id, TABLE_SCAN, &rival, error));
    part->rival_opened = taken;
    zeck_status status = taken ? check_table(rival, part->file.id.store, NULL, error) : ZECK_OK;
    table_close(rival);
    part->published = status == ZECK_OK;
    return status;
}

uint64_t part_memory_bound(struct table_id id, struct part_use use) {
    enum {
        FIXED = 1 << 20,    /* the writer's stack and pages, and those of the libraries' code */
        WORKER = 512 << 10, /* zstd's contexts, and the frame buffers */
        SORTED_RUN = 2 * sizeof(struct journal_entry) + sizeof(struct run), /* with qsort's copy */
        RUNS_A_BYTE = 2, /* what grows with all the runs: chunks, batches and the tree's leaves */
    };
    enum store store = id.store;
    if (store == STORE_SUMMARY)
        return FIXED;
    uint64_t plain = values_size(store, use.positions);
    uint64_t chunks = 2 * (plain < CHUNK_SIZE ? plain : CHUNK_SIZE);
    uint64_t range = values_size(store, use.largest);
    uint64_t run = range < RUN_MAX_SIZE ? range : RUN_MAX_SIZE;
    uint64_t coders = codec_written(store) == CODEC_OPEN ? 2 * open_coder_size(id.game, id.n) : 0;
    uint64_t runs = use.ranges + use.positions / run_capacity(store);
    uint64_t selected = use.selected_ranges + use.selected_positions / run_capacity(store);
    return FIXED + chunks + (uint64_t)use.workers * (WORKER + coders + run) +
           MIN(runs, SORTER_BATCH) * SORTED_RUN + runs / RUNS_A_BYTE +
           2 * selected * sizeof(struct run);
}
