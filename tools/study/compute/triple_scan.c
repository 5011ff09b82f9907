#include "tools/study/compute/triple_scan.h"

#include <stdlib.h>

#include "format/base/error.h"

/* The index runs from the most threes and twos to the fewest. */
static void pack_losses(const struct game *game, const struct triples *triples, uint8_t *losses) {
    uint64_t rank = 0;
    for (uint32_t c = triples->n / game->value[3] + 1; c-- > 0;) {
        const uint8_t *row = triples->loss + c * triples->stride;
        for (uint32_t b = (triples->n - c * game->value[3]) / game->value[2] + 1; b-- > 0; rank++)
            losses[rank / 8] |= (uint8_t)(row[b] << rank % 8);
    }
}

zeck_status triple_scan_open(struct triple_scan *opened, const struct game *game,
                             const struct triples *triples, zeck_error *error) {
    size_t bytes = triples_bytes(game, triples->n) / 8 + 1;
    *opened = (struct triple_scan){.losses = calloc(bytes, 1)};
    if (!opened->losses)
        return FAIL_BYTES(error, "the triples", bytes);
    pack_losses(game, triples, opened->losses);
    struct variant variant = game->variant;
    variant.bins = 3;
    struct game three_bins;
    game_init(&three_bins, variant);
    TRY(zeck_open(".", three_bins.name, &opened->database, error)); /* no file is read */
    TRY(zeck_scan_open(opened->database, 1, &opened->scan, error));
    zeck_scan_lend(opened->scan, triples->n, opened->losses);
    return ZECK_OK;
}

void triple_scan_close(struct triple_scan *opened) {
    zeck_scan_close(opened->scan);
    zeck_close(opened->database);
    free(opened->losses);
}
