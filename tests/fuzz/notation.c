/* libFuzzer's entry into the position and move parsers. Whatever they accept must be sound and
 * must survive printing and a second reading; whatever they refuse must get a message. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/notation/notation.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A space in front keeps a text off the fast path. */
static void assert_scanner_agrees(const struct game *game, const char *text, zeck_list list,
                                  const zeck_position *reading) {
    char *spaced = NULL;
    int length = asprintf(&spaced, " %s", text);
    assert(length > 0);
    zeck_position position;
    zeck_status status = position_parse(game, spaced, list, &position, NULL);
    assert(reading ? status == ZECK_OK && memcmp(reading, &position, sizeof position) == 0
                   : status != ZECK_OK);
    free(spaced);
}

static void try_position(const struct game *game, const char *text, zeck_list list) {
    zeck_position position;
    zeck_error error = {""};
    zeck_status status = position_parse(game, text, list, &position, &error);
    assert(status == ZECK_OK || (status == ZECK_BAD_INPUT && error.message[0]));
    assert_scanner_agrees(game, text, list, status == ZECK_OK ? &position : NULL);
    if (status != ZECK_OK)
        return;
    assert(!notation_is_blank(text));

    uint64_t total = 0;
    for (int bin = 0; bin <= ZECK_MAX_BIN; bin++)
        total += (uint64_t)position.height[bin] * game->value[bin];
    assert(total == position.n && total > 0);

    char canonical[POSITION_TEXT_SIZE];
    position_print(game, &position, canonical);
    zeck_position again;
    status = position_parse(game, canonical, ZECK_LIST_REFUSED, &again, NULL);
    assert(status == ZECK_OK && memcmp(&again, &position, sizeof again) == 0);
}

static void try_move(const struct game *game, const char *text) {
    zeck_move move;
    zeck_error error = {""};
    zeck_status status = move_parse(game, text, &move, &error);
    assert(status == ZECK_OK || (status == ZECK_BAD_INPUT && error.message[0]));
    if (status != ZECK_OK)
        return;
    assert(move.rule < (uint32_t)game->rules && move.times > 0);

    char canonical[MOVE_TEXT_SIZE];
    move_print(game, move, canonical);
    zeck_move again;
    status = move_parse(game, canonical, &again, NULL);
    assert(status == ZECK_OK && again.rule == move.rule && again.times == move.times);
}

/* The first byte picks the game and the reading of lists, and the rest is the text. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"classic", "reversed-accelerated", "c9k9",
                                        "accelerated-quilt"};
    static struct game games[4];
    if (size == 0)
        return 0;
    struct game *game = &games[data[0] % 4];
    if (game->bins == 0)
        game_parse(game, names[data[0] % 4], NULL);

    char *text = strndup((const char *)data + 1, size - 1);
    assert(text);
    try_position(game, text, (zeck_list)(data[0] / 4 % 4));
    try_move(game, text);
    free(text);
    return 0;
}
