/* The codec for depths: each less the one before, which nearly always fits in a byte. A delta
 * starts from an even number, so its lowest bit still says who wins, which is far more predictable
 * than whether the winner has changed. */
#ifndef FORMAT_CODEC_DELTAS_H
#define FORMAT_CODEC_DELTAS_H

#include "format/codec/frame.h"

enum { DELTAS_MAX_SIZE = 3 * FRAME_DEPTHS };

/* Takes scores (see format/game/score.h) from `score` on, or back if `reversed`. Returns the size,
 * or 0 if a depth is past the limit. */
size_t deltas_encode(const uint16_t *score, uint32_t count, bool reversed,
                     uint8_t bytes[DELTAS_MAX_SIZE]);

/* Both return false unless the bytes hold exactly `count` depths. */
bool deltas_decode(const uint8_t *bytes, size_t size, uint32_t count, uint16_t *depth);
bool wide_deltas_decode(const uint8_t *bytes, size_t size, uint32_t count, uint16_t *depth);

#endif
