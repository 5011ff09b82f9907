/* The codec for outcomes. Two losses are never a move apart, so a position with a move to a loss
 * that is already known needs no bit. The others are open: about a third of all. DATA.md has the
 * whole definition. */
#ifndef FORMAT_CODEC_OPEN_CODEC_H
#define FORMAT_CODEC_OPEN_CODEC_H

#include "format/codec/frame.h"

/* The most bytes that a frame has before zstd, and how far a false one can lead the decoder. */
enum { OPEN_MAX_SIZE = FRAME_OUTCOMES + 1, OPEN_BUFFER_SIZE = OPEN_MAX_SIZE + 1024 };

/* One thread's working memory, for the frames of one game up to some n. It is released by free. */
struct open_coder;

size_t open_coder_size(const struct game *game, uint32_t max_n);

/* Unless `portable`, it uses pext and pdep where those are quick. The bytes are the same. */
zeck_status open_coder_new(struct open_coder **coder, const struct game *game, uint32_t max_n,
                           bool portable, zeck_error *error);

/* Both take the `count` positions from `start`, in the order of solving. */

/* `row` holds `start`, in a block as format/game/layout.h lays it out. Returns the size, or 0 if
 * two losses are a move apart. */
size_t open_encode(struct open_coder *coder, const zeck_position *start, uint32_t count,
                   const uint8_t *row, uint8_t bytes[OPEN_BUFFER_SIZE]);

enum open_fit { OPEN_TOO_SHORT, OPEN_EXACT, OPEN_TO_SPARE };

/* Writes a bit a position, in index order, and tells how the bytes fitted them. The positions may
 * be fewer than were encoded, if they end with a row. */
enum open_fit open_decode(struct open_coder *coder, const zeck_position *start, uint32_t count,
                          uint8_t bytes[OPEN_BUFFER_SIZE], size_t size, void *values);

#endif
