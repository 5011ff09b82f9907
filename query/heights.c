/* Probes an array of positions that are given by their heights. */
#include <inttypes.h>

#include "query/reader.h"
#include "query/sorted.h"

struct heights {
    const struct game *game;
    const uint32_t *height;
    size_t bins;
};

static const void *heights_address(const void *source, size_t number) {
    const struct heights *heights = source;
    return heights->height + number * heights->bins;
}

static zeck_status read_heights(const void *source, size_t number, zeck_position *position,
                                zeck_error *error) {
    const struct heights *heights = source;
    const struct game *game = heights->game;
    const uint32_t *height = heights_address(source, number);
    uint64_t total = 0;
    *position = (zeck_position){0};
    for (size_t bin = 1; bin <= heights->bins; bin++) {
        position->height[bin] = height[bin - 1];
        total += (uint64_t)height[bin - 1] * game->value[bin];
        if (bin > (size_t)game->bins && height[bin - 1])
            return FAIL(error, ZECK_BAD_INPUT, "it has a piece in bin %zu, and %s has only %d bins",
                        bin, game->name, game->bins);
        if (total > ZECK_MAX_TOTAL)
            return FAIL(error, ZECK_BAD_INPUT, "it is past the limit on n, %" PRIu32,
                        ZECK_MAX_TOTAL);
    }
    position->n = (uint32_t)total;
    return total > 0 ? ZECK_OK : FAIL(error, ZECK_BAD_INPUT, "it has no pieces, and n starts at 1");
}

zeck_status zeck_probe_heights(zeck_reader *reader, const uint32_t *heights, size_t count,
                               size_t bins, uint8_t *loss, int32_t *depth, zeck_error *error) {
    if (bins > ZECK_MAX_BIN)
        return FAIL(error, ZECK_BAD_INPUT, "a position has at most %d heights, not %zu",
                    ZECK_MAX_BIN, bins);
    struct heights source = {reader->game, heights, bins};
    struct questions questions = {reader,  ZECK_ASK_VALUE, count,
                                  &source, read_heights,   .address = heights_address};
    zeck_status status = ZECK_OK;
    for (size_t i = 0; i < count; i++) {
        zeck_position position;
        zeck_choice choice;
        status = sorted_answer_next(&questions, i, &position, &choice, error);
        if (status != ZECK_OK) {
            error_prepend(error, "heights[%zu]: ", i);
            break;
        }
        loss[i] = choice.value.outcome == ZECK_LOSS;
        depth[i] = choice.value.depth;
    }
    sorted_finish(&questions);
    return status;
}
