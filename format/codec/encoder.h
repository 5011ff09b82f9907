/* Turns the frames of a solved block into bytes, in the codec that new tables get. */
#ifndef FORMAT_CODEC_ENCODER_H
#define FORMAT_CODEC_ENCODER_H

#include "format/codec/codec.h"
#include "format/game/layout.h"

/* One thread's working memory, for one table. */
struct encoder;

struct encoding {
    struct table_id id;
    const struct index *index; /* must reach id.n, and outlive the encoder */
    bool portable;             /* keep to the instructions that every processor has */
};

zeck_status encoder_open(struct encoder **encoder, const struct encoding *encoding,
                         zeck_error *error);
void encoder_close(struct encoder *encoder);

/* `block` must hold the excerpt. Writes at most *size bytes, and sets *size to how many. */
zeck_status encode_frame(struct encoder *encoder, const struct solved_block *block,
                         struct excerpt excerpt, uint8_t *bytes, size_t *size, zeck_error *error);

#endif
