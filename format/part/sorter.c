#include "format/part/sorter.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "format/base/array.h"

enum { READ_ITEMS = 128 }; /* at a time, from each batch in the file */

static zeck_status fail_file(const struct sorter *sorter, zeck_error *error) {
    return FAIL_SYSTEM(error, errno, "cannot keep the list of runs in a file in %s",
                       sorter->folder);
}

static bool open_file(struct sorter *sorter) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/runs-XXXXXX.part", sorter->folder);
    int descriptor = mkostemps(path, (int)strlen(".part"), O_CLOEXEC);
    if (descriptor < 0)
        return false;
    unlink(path);
    sorter->file = fdopen(descriptor, "w");
    if (!sorter->file)
        close(descriptor);
    return sorter->file != NULL;
}

static zeck_status write_batch(struct sorter *sorter, zeck_error *error) {
    qsort(sorter->items, sorter->batch, sorter->item_size, sorter->compare);
    off_t offset = (off_t)((sorter->count + 1 - sorter->batch) * sorter->item_size);
    if ((!sorter->file && !open_file(sorter)) || fseeko(sorter->file, offset, SEEK_SET) != 0 ||
        fwrite(sorter->items, sorter->item_size, sorter->batch, sorter->file) < sorter->batch ||
        fflush(sorter->file) != 0)
        return fail_file(sorter, error);
    return ZECK_OK;
}

zeck_status sorter_add(struct sorter *sorter, const void *item, zeck_error *error) {
    size_t held = sorter->count % sorter->batch;
    if (sorter->count < sorter->batch) {
        char *grown = array_grow(sorter->items, held, sorter->item_size);
        if (!grown)
            return FAIL_BYTES(error, "the list of runs", 2 * held * sorter->item_size);
        sorter->items = grown;
    }
    memcpy(sorter->items + held * sorter->item_size, item, sorter->item_size);
    if (held + 1 == sorter->batch)
        TRY(write_batch(sorter, error));
    sorter->count++;
    return ZECK_OK;
}

/* What is left of one sorted batch. */
struct batch {
    char *next, *end;        /* in memory */
    uint64_t unread, beyond; /* the numbers of items in the file */
    char *buffer;
};

static zeck_status refill(const struct sorter *sorter, struct batch *batch, zeck_error *error) {
    if (batch->next < batch->end || batch->unread == batch->beyond)
        return ZECK_OK;
    size_t items = MIN(batch->beyond - batch->unread, READ_ITEMS);
    size_t size = items * sorter->item_size;
    errno = EIO; /* for a short read */
    if (pread(fileno(sorter->file), batch->buffer, size,
              (off_t)(batch->unread * sorter->item_size)) != (ssize_t)size)
        return fail_file(sorter, error);
    batch->next = batch->buffer;
    batch->end = batch->buffer + size;
    batch->unread += items;
    return ZECK_OK;
}

/* In a heap, no batch's next item comes before that of the batch above it. */
static void sink(const struct sorter *sorter, struct batch *heap, size_t count, size_t at) {
    for (size_t below = 0; (below = 2 * at + 1) < count; at = below) {
        below += below + 1 < count && sorter->compare(heap[below + 1].next, heap[below].next) < 0;
        if (sorter->compare(heap[at].next, heap[below].next) <= 0)
            return;
        struct batch higher = heap[at];
        heap[at] = heap[below];
        heap[below] = higher;
    }
}

static zeck_status merge(const struct sorter *sorter, struct batch *heap, size_t count,
                         item_visitor *visit, void *context, zeck_error *error) {
    for (size_t at = count; at-- > 0;) {
        TRY(refill(sorter, &heap[at], error));
        sink(sorter, heap, count, at);
    }
    while (count > 0) {
        TRY(visit(context, heap->next, error));
        heap->next += sorter->item_size;
        TRY(refill(sorter, heap, error));
        if (heap->next == heap->end)
            *heap = heap[--count];
        sink(sorter, heap, count, 0);
    }
    return ZECK_OK;
}

zeck_status sorter_visit(struct sorter *sorter, item_visitor *visit, void *context,
                         zeck_error *error) {
    size_t full = sorter->count / sorter->batch;
    size_t held = sorter->count % sorter->batch;
    size_t buffer_size = READ_ITEMS * sorter->item_size;
    struct batch *heap = malloc((full + 1) * sizeof *heap + full * buffer_size);
    if (!heap)
        return FAIL_MEMORY(error, "the list of runs");
    for (size_t b = 0; b < full; b++) {
        char *buffer = (char *)(heap + full + 1) + b * buffer_size;
        heap[b] =
            (struct batch){buffer, buffer, b * sorter->batch, (b + 1) * sorter->batch, buffer};
    }
    if (held > 0) {
        qsort(sorter->items, held, sorter->item_size, sorter->compare);
        heap[full] = (struct batch){sorter->items, .end = sorter->items + held * sorter->item_size};
    }
    zeck_status status = merge(sorter, heap, full + (held > 0), visit, context, error);
    free(heap);
    return status;
}

void sorter_clear(struct sorter *sorter) {
    free(sorter->items);
    if (sorter->file)
        fclose(sorter->file);
    sorter->items = NULL;
    sorter->file = NULL;
    sorter->count = 0;
}
