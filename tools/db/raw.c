/* zeck-db export --format raw: one table's decoded values, as they lie in the index. */
#include <endian.h>
#include <stdlib.h>
#include <sys/param.h>

#include "format/advice/advice.h"
#include "format/base/error.h"
#include "format/game/moves.h"
#include "tools/db/request.h"

enum { FRAMES_AT_ONCE = 32 };

struct raw {
    struct table *table;
    struct index index;
    struct decoder *decoder;
    uint16_t values[FRAMES_AT_ONCE * FRAME_DEPTHS];
};

/* In place. Every read but the last fills its last byte. */
static void keep_only_outcomes(const struct game *game, uint16_t *values, uint64_t count) {
    for (uint64_t at = 0; at < count; at += 8) {
        unsigned losses = 0;
        for (unsigned bit = 0; bit < 8 && at + bit < count; bit++)
            losses |= (unsigned)depth_is_loss(game, values[at + bit]) << bit;
        ((uint8_t *)values)[at / 8] = (uint8_t)losses;
    }
}

static zeck_status write_values(struct raw *raw, bool drops_depths, zeck_error *error) {
    struct table_id id = table_identity(raw->table);
    TRY(index_init(&raw->index, id.game, id.n, error));
    TRY(table_check_count(raw->table, &raw->index, error));
    TRY(decoder_open(&raw->decoder, &raw->index, error));
    uint64_t end = index_positions(&raw->index, id.n);
    uint64_t most = (uint64_t)FRAMES_AT_ONCE * frame_capacity(id.store);
    enum store written = drops_depths ? STORE_OUTCOME : id.store;
    for (uint64_t first = 0; first < end && !ferror(stdout); first += most) {
        uint64_t count = MIN(end - first, most);
        TRY(table_read(raw->table, raw->decoder, first, count, raw->values, error));
        if (written != id.store)
            keep_only_outcomes(id.game, raw->values, count);
        for (uint64_t i = 0; store_has_depths(written) && i < count; i++)
            raw->values[i] = htole16(raw->values[i]);
        fwrite(raw->values, 1, values_size(written, count), stdout);
    }
    return ZECK_OK;
}

zeck_status export_raw(const struct request *request, zeck_error *error) {
    struct raw *raw = calloc(1, sizeof *raw);
    if (!raw)
        return FAIL_BYTES(error, "an export", sizeof *raw);
    struct table_id id = {request->game, ranges_largest(&request->ns), request_store(request)};
    zeck_status status =
        table_search_to_scan(&request->folders, id, request->one_store, &raw->table, error);
    if (status == ZECK_OK)
        status = advise_on_table(raw->table, &request->folders,
                                 write_values(raw, request_drops_depths(request), error), error);
    decoder_close(raw->decoder);
    index_free(&raw->index);
    table_close(raw->table);
    free(raw);
    return status;
}
