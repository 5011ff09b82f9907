/* The ways in which a frame's values become the bytes that zstd compresses. A table's header holds
 * one of these numbers, and DATA.md defines them. */
#ifndef FORMAT_CODEC_CODEC_H
#define FORMAT_CODEC_CODEC_H

#include "format/codec/frame.h"

enum codec {
    CODEC_NONE,        /* a summary has no values */
    CODEC_BITS,        /* outcomes as they are; only read */
    CODEC_CHANGES,     /* each outcome XOR the last but one; only read */
    CODEC_WIDE_DELTAS, /* two bytes a depth; only read */
    CODEC_OPEN,        /* see open_codec.h */
    CODEC_DELTAS,      /* see deltas.h */
    CODECS,
};

/* The one that new tables get. */
static inline enum codec codec_written(enum store store) {
    return store == STORE_DEPTH ? CODEC_DELTAS : store == STORE_OUTCOME ? CODEC_OPEN : CODEC_NONE;
}

static inline enum store codec_store(enum codec codec) {
    if (codec == CODEC_NONE)
        return STORE_SUMMARY;
    return codec == CODEC_DELTAS || codec == CODEC_WIDE_DELTAS ? STORE_DEPTH : STORE_OUTCOME;
}

/* Whether zeck has ever written this table in this codec. */
static inline bool codec_suits(enum codec codec, struct table_id id) {
    bool alternates = id.game->variant.reversed && !id.game->variant.accelerated;
    return codec_store(codec) == id.store && codec != (alternates ? CODEC_BITS : CODEC_CHANGES);
}

/* How many positions a frame has, unless it is the last of its run. */
static inline uint32_t codec_frame_length(enum codec codec) {
    return codec == CODEC_WIDE_DELTAS ? FRAME_DEPTHS / 2 : frame_capacity(codec_store(codec));
}

/* The most bytes that a frame takes in a file: even depths that do not compress fit. */
enum { FRAME_MAX_SIZE = 3 * FRAME_DEPTHS + 512 };

#endif
