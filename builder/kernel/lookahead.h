/* Rows keep the processor busy and leave memory idle, and slab steps do the opposite. So while rows
 * are solved, this fetches what those want next: this slab's rays, and the next one's sources. */
#ifndef BUILDER_KERNEL_LOOKAHEAD_H
#define BUILDER_KERNEL_LOOKAHEAD_H

#include "builder/kernel/isa.h"

struct lookahead {
    ptrdiff_t due, fetched; /* in bytes of each stream */
    int streams;
    const uint8_t *stream[2 * GAME_MAX_RULES];
};

SPECIALISED void lookahead_start(struct lookahead *ahead, const struct layout *layout,
                                 const struct slab *slab) {
    ahead->due = ahead->fetched = 0;
    ahead->streams = 0;
    for (int s = layout->shape.steps; s < layout->steps; s++) {
        const struct source *source = &slab->source[s];
        if (source->total >= 0)
            ahead->stream[ahead->streams++] =
                source->in + layout_bytes(layout, SLAB_LEVEL, (uint32_t)source->total);
        if (source->ray)
            ahead->stream[ahead->streams++] = source->ray;
    }
}

SPECIALISED void lookahead_advance(struct lookahead *ahead, ptrdiff_t bytes) {
    enum { CACHE_LINE = 64, INTO_LEVEL_2 = 2 };
    for (ahead->due += bytes; ahead->fetched < ahead->due; ahead->fetched += CACHE_LINE)
        for (int s = 0; s < ahead->streams; s++)
            __builtin_prefetch(ahead->stream[s] + ahead->fetched, 0, INTO_LEVEL_2);
}

#endif
