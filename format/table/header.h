/* The header record: what the table is, and its summary. */
#ifndef FORMAT_TABLE_HEADER_H
#define FORMAT_TABLE_HEADER_H

#include "format/codec/codec.h"

enum { FORMAT_VERSION = 1, HEADER_MAX_SIZE = 4096 };

/* Returns the size. */
size_t header_encode(struct table_id id, const struct summary *summary,
                     uint8_t bytes[HEADER_MAX_SIZE]);

/* Fails unless this is a sound header of the table `id`. Messages lack a subject: see file.h. */
zeck_status header_decode(struct table_id id, const uint8_t *bytes, size_t size,
                          struct summary *summary, enum codec *codec, zeck_error *error);

#endif
