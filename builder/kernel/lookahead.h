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

SPECIALISED void lookahead_start(struct lookahead *ahead, const struct slab *slab,
                                 struct specialization spec) {
    int streams = 0;
    for (const struct source *source = slab->slab_step; source < slab->end; source++) {
        ahead->stream[streams++] = source->in + (spec.reversed ? 0 : source->bytes);
        if (spec.accelerated && source->ray)
            ahead->stream[streams++] = source->ray + outward(0, slab->bytes, spec.reversed);
    }
    for (int r = 0; spec.accelerated && r < slab->plain_rays; r++)
        ahead->stream[streams++] = slab->plain_ray[r] + outward(0, slab->bytes, spec.reversed);
    ahead->due = ahead->fetched = 0;
    ahead->streams = streams;
}

SPECIALISED void lookahead_advance(struct lookahead *ahead, ptrdiff_t bytes) {
    enum { CACHE_LINE = 64, INTO_LEVEL_2 = 2 };
    for (ahead->due += bytes; ahead->fetched < ahead->due; ahead->fetched += CACHE_LINE)
        for (int s = 0; s < ahead->streams; s++)
            __builtin_prefetch(ahead->stream[s] + ahead->fetched, 0, INTO_LEVEL_2);
}

#endif
