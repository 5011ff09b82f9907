#include "format/table/header.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "format/base/bytes.h"
#include "format/base/file.h"

enum {
    MAGIC = 0x7A65636B, /* "zeck" */
    FIXED_SIZE = 70,    /* up to the piece values */
    RULE_MAX_SIZE = 1 + 2 * 2 * RULE_MAX_TERMS,
};

static_assert(GAME_NAME_SIZE == 40, "the name's field in the header");
static_assert(FIXED_SIZE + 4 * ZECK_MAX_BIN + 1 + SUMMARY_MAX_MOVES * (4 + RULE_MAX_SIZE) +
                      CHECKSUM_SIZE <=
                  HEADER_MAX_SIZE,
              "any header fits");

/* A rule is stored as what it does to the heights, so a reader needs no list of rules. */
static void put_rule(uint8_t **at, const struct rule *rule) {
    bytes_put(at, 1, rule->takes.terms + rule->gives.terms);
    for (int bin = rule->low; bin <= rule->top; bin++) {
        if (rule_change(rule, bin) != 0) {
            bytes_put(at, 1, (uint8_t)bin);
            bytes_put(at, 1, (uint8_t)rule_change(rule, bin));
        }
    }
}

static void put_piece_values(uint8_t **at, struct table_id id) {
    int bins = game_top_bin(id.game, id.n);
    bytes_put(at, 1, (uint8_t)bins);
    for (int bin = 1; bin <= bins; bin++)
        bytes_put(at, 4, id.game->value[bin]);
}

size_t header_encode(struct table_id id, const struct summary *summary,
                     uint8_t bytes[HEADER_MAX_SIZE]) {
    uint8_t *at = bytes;
    bytes_put(&at, 4, MAGIC);
    bytes_put(&at, 2, FORMAT_VERSION);
    bytes_put(&at, 1, id.store);
    bytes_put(&at, 1, codec_written(id.store));
    memset(at, 0, GAME_NAME_SIZE);
    memcpy(at, id.game->name, strlen(id.game->name));
    at += GAME_NAME_SIZE;
    bytes_put(&at, 4, id.n);
    bytes_put(&at, 8, summary->positions);
    bytes_put(&at, 8, summary->losses);
    bytes_put(&at, 1, (uint8_t)summary->winner);
    put_piece_values(&at, id);
    bytes_put(&at, 1, (uint8_t)summary->first_moves);
    for (int m = 0; m < summary->first_moves; m++) {
        bytes_put(&at, 4, summary->first_move[m].times);
        put_rule(&at, &id.game->rule[summary->first_move[m].rule]);
    }
    bytes_put(&at, CHECKSUM_SIZE, crc32_z(0, bytes, (size_t)(at - bytes)));
    return (size_t)(at - bytes);
}

/* Steps past the bytes from `expected` to `expected_end`, if they come next. */
static bool take_exactly(const uint8_t **at, const uint8_t *end, const uint8_t *expected,
                         const uint8_t *expected_end) {
    ptrdiff_t size = expected_end - expected;
    if (end - *at < size || memcmp(*at, expected, (size_t)size) != 0)
        return false;
    *at += size;
    return true;
}

static bool take_move(const uint8_t **at, const uint8_t *end, const struct game *game,
                      zeck_move *move) {
    if (end - *at < 4)
        return false;
    move->times = (uint32_t)bytes_take(at, 4);
    for (move->rule = 0; move->rule < (uint32_t)game->rules; move->rule++) {
        uint8_t rule[RULE_MAX_SIZE];
        uint8_t *rule_end = rule;
        put_rule(&rule_end, &game->rule[move->rule]);
        if (take_exactly(at, end, rule, rule_end))
            return move->times > 0;
    }
    return false;
}

static bool take_summary(const uint8_t *at, const uint8_t *end, struct table_id id,
                         struct summary *summary) {
    summary->positions = bytes_take(&at, 8);
    summary->losses = bytes_take(&at, 8);
    summary->winner = (int)bytes_take(&at, 1);

    uint8_t values[1 + 4 * ZECK_MAX_BIN];
    uint8_t *values_end = values;
    put_piece_values(&values_end, id);
    if (!take_exactly(&at, end, values, values_end) || at == end)
        return false;

    summary->first_moves = (int)bytes_take(&at, 1);
    for (int m = 0; m < summary->first_moves; m++)
        if (m == SUMMARY_MAX_MOVES || !take_move(&at, end, id.game, &summary->first_move[m]))
            return false;
    return at == end && (summary->winner == 1 || summary->winner == 2) &&
           summary->losses <= summary->positions;
}

/* Every version keeps the magic number, the version and the closing checksum where they are. */
static zeck_status check_version(const uint8_t *bytes, size_t size, zeck_error *error) {
    if (size < 6 + CHECKSUM_SIZE || bytes_peek(bytes, 4) != MAGIC ||
        bytes_peek(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE) !=
            crc32_z(0, bytes, size - CHECKSUM_SIZE))
        return FAIL_DAMAGED(error, "its header fails its checksum");
    unsigned version = (unsigned)bytes_peek(bytes + 4, 2);
    if (version != FORMAT_VERSION)
        return FAIL(error, ZECK_DAMAGED,
                    "is in format version %u, and this zeck reads version %d; use a newer zeck",
                    version, FORMAT_VERSION);
    return ZECK_OK;
}

zeck_status header_decode(struct table_id id, const uint8_t *bytes, size_t size,
                          struct summary *summary, enum codec *codec, zeck_error *error) {
    TRY(check_version(bytes, size, error));
    if (size < FIXED_SIZE + CHECKSUM_SIZE)
        return FAIL_DAMAGED(error, "its header is too short");
    const uint8_t *at = bytes + 6;
    unsigned store = (unsigned)bytes_take(&at, 1);
    *codec = (enum codec)bytes_take(&at, 1);
    const char *game = (const char *)at;
    at += GAME_NAME_SIZE;
    uint32_t n = (uint32_t)bytes_take(&at, 4);
    if (strncmp(game, id.game->name, GAME_NAME_SIZE) != 0 || n != id.n || store != id.store)
        return FAIL(error, ZECK_DAMAGED,
                    "has the wrong name: it holds the table %.*s-%" PRIu32 ".%s.zdb, so rename it",
                    GAME_NAME_SIZE, game, n, store <= STORE_DEPTH ? store_name(store) : "?");
    if (*codec >= CODECS)
        return FAIL(error, ZECK_DAMAGED,
                    "has codec %u, which this zeck does not know; use a newer zeck", *codec);
    if (!codec_suits(*codec, id) || !take_summary(at, bytes + size - CHECKSUM_SIZE, id, summary))
        return FAIL_DAMAGED(error, "its header does not fit its game");
    return ZECK_OK;
}
