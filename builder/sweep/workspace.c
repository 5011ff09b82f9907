#include "builder/sweep/workspace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#include "format/base/error.h"

enum { HUGE_PAGE = 2 << 20 };

/* How much of an arena is taken, from its start. With no base it only counts. */
struct cursor {
    uint8_t *base;
    uint64_t used;
};

static void *take(struct cursor *cursor, uint64_t bytes) {
    void *start =
        cursor->base ? buffer_fence(cursor->base + cursor->used + BUFFER_LEAD, bytes) : NULL;
    if (__builtin_add_overflow(cursor->used, buffer_room(bytes), &cursor->used) ||
        cursor->used > INT64_MAX)
        cursor->used = INT64_MAX;
    return start;
}

/* Room for the largest block of a level, by its anchor. */
static uint8_t *take_anchored(struct cursor *cursor, const struct layout *layout, int level) {
    uint64_t bytes = layout_bytes(layout, level, layout->n);
    uint8_t *start = take(cursor, bytes);
    return start && layout->game->variant.reversed ? start + bytes : start;
}

/* A kernel may look for a row that is missing up to a row's length outside the plane. */
static const uint8_t *take_zeros(struct cursor *cursor, const struct layout *layout) {
    uint64_t margin = buffer_room(layout_bytes(layout, ROW_LEVEL, layout->n));
    uint64_t plane = layout_bytes(layout, PLANE_LEVEL, layout->n);
    uint8_t *zeros = take(cursor, plane + 2 * margin);
    if (!zeros)
        return NULL;
    memset(zeros, 0, plane + 2 * margin);
    return zeros + margin + (layout->game->variant.reversed ? plane : 0);
}

static void take_buffers(struct cursor *cursor, const struct plan *plan,
                         struct thread_buffers *buffers) {
    const struct layout *layout = &plan->layout;
    struct scratch *scratch = &buffers->scratch;
    uint64_t block = layout_bytes(layout, plan->blocks.level, layout->n);
    scratch->best = take_anchored(cursor, layout, SLAB_LEVEL);
    scratch->won = take_anchored(cursor, layout, PLANE_LEVEL);
    scratch->near = take(cursor, MAX_NEAR_STEPS * layout_bytes(layout, ROW_LEVEL, layout->n));
    if (!layout->game->variant.accelerated)
        return;
    scratch->discard = take_anchored(cursor, layout, SLAB_LEVEL);
    scratch->solved_again = take_anchored(cursor, layout, SLAB_LEVEL);
    for (int s = 0; !layout->depth && s < layout->shape.steps; s++)
        scratch->offers[s] = take_anchored(cursor, layout, PLANE_LEVEL);
    buffers->values = take(cursor, block);
    for (int s = 0; s < layout->steps; s++)
        if (!step_leaves_block(&plan->blocks, &layout->step[s]))
            buffers->ray[s] = step_stays_in_slab(&layout->step[s])
                                  ? take_anchored(cursor, layout, SLAB_LEVEL)
                                  : take(cursor, block);
}

static uint64_t take_workspace(struct cursor cursor, const struct plan *plan,
                               struct workspace *workspace) {
    workspace->buffers = take(&cursor, (uint64_t)plan->threads * sizeof *workspace->buffers);
    const uint8_t *zeros = take_zeros(&cursor, &plan->layout);
    for (int t = 0; t < plan->threads; t++) {
        struct thread_buffers buffers = {.scratch.zeros = zeros};
        take_buffers(&cursor, plan, &buffers);
        if (workspace->buffers)
            workspace->buffers[t] = buffers;
    }
    for (int p = 0; p < plan->products; p++) {
        for (int origin = 0; origin < plan_origins(plan); origin++) {
            const struct ring *ring = &plan->product[p].ring[origin];
            workspace->ring[p][origin] = take(&cursor, ring->capacity + ring->overhang);
        }
    }
    return cursor.used;
}

uint64_t workspace_bytes(const struct plan *plan) {
    struct workspace workspace;
    uint64_t bytes = take_workspace((struct cursor){0}, plan, &workspace);
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void arena_free(struct arena *arena) {
    if (arena->base)
        munmap(arena->base, arena->size);
    *arena = (struct arena){0};
}

void arena_unfence(const struct arena *arena) {
    ASAN_UNPOISON_MEMORY_REGION(arena->base, arena->size);
}

zeck_status workspace_init(struct workspace *workspace, const struct plan *plan,
                           struct arena *arena, zeck_error *error) {
    uint64_t bytes = workspace_bytes(plan);
    if (bytes > arena->size) {
        arena_free(arena);
        void *base = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (base == MAP_FAILED)
            return FAIL_SYSTEM(error, errno,
                               "%s n=%" PRIu32 " was refused %" PRIu64 " MiB of memory",
                               plan->id.game->name, plan->id.n, bytes >> 20);
        *arena = (struct arena){base, bytes};
        /* Only a hint: the window is read as many streams at once, which strains the TLB. */
        (void)madvise(base, bytes, MADV_HUGEPAGE);
    }
    take_workspace((struct cursor){.base = arena->base}, plan, workspace);
    return ZECK_OK;
}
