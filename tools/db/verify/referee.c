#include "tools/db/verify/referee.h"

#include "format/base/error.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"

zeck_status referee_open(struct referee *referee, const struct table *table,
                         const struct index *index, size_t cache_bytes, zeck_error *error) {
    *referee = (struct referee){.table = table, .id = table_identity(table), .index = index};
    TRY(decoder_open(&referee->decoder, index, error));
    return cache_init(&referee->cache, cache_bytes, error);
}

void referee_close(struct referee *referee) {
    decoder_close(referee->decoder);
    cache_free(&referee->cache);
}

zeck_status referee_find_frame(struct referee *referee, uint64_t index,
                               const struct cached_frame **cached, zeck_error *error) {
    struct cache_key key = {.store = referee->id.store};
    *cached = cache_find(&referee->cache, key, index);
    if (*cached)
        return ZECK_OK;
    return cache_load(&referee->cache, referee->decoder, referee->table, key, index, cached, error);
}

static zeck_status look_up(struct referee *referee, const zeck_position *position,
                           zeck_value *value, zeck_error *error) {
    uint64_t index = index_rank(referee->index, position);
    const struct cached_frame *cached = NULL;
    TRY(referee_find_frame(referee, index, &cached, error));
    *value = cached_value(referee->id.game, referee->id.store, cached, index);
    return ZECK_OK;
}

/* The winner hurries and the loser stalls. */
static bool is_better(zeck_value offer, zeck_value best) {
    if (offer.outcome != best.outcome)
        return offer.outcome == ZECK_WIN;
    return offer.outcome == ZECK_WIN ? offer.depth < best.depth : offer.depth > best.depth;
}

static const char *outcome_name(zeck_value value) {
    return value.outcome == ZECK_LOSS ? "loss" : "win";
}

/* Without depths, one winning move settles it. */
static zeck_status deduce(struct referee *referee, const zeck_position *position, zeck_value *value,
                          zeck_error *error) {
    *value = (zeck_value){referee->id.game->variant.misere ? ZECK_WIN : ZECK_LOSS, 0};
    struct successors walk;
    successors_start(&walk, referee->id.game, position);
    for (bool first = true; successors_next(&walk); first = false) {
        zeck_value next;
        TRY(look_up(referee, &walk.position, &next, error));
        zeck_value offer = {next.outcome == ZECK_LOSS ? ZECK_WIN : ZECK_LOSS, next.depth + 1};
        if (first || is_better(offer, *value))
            *value = offer;
        if (value->outcome == ZECK_WIN && next.depth == ZECK_NO_DEPTH)
            break;
    }
    return ZECK_OK;
}

zeck_status referee_check_position(struct referee *referee, const zeck_position *position,
                                   zeck_error *error) {
    zeck_value stored;
    zeck_value deduced;
    TRY(look_up(referee, position, &stored, error));
    TRY(deduce(referee, position, &deduced, error));
    bool depths = store_has_depths(referee->id.store);
    if (depths ? stored.depth == deduced.depth : stored.outcome == deduced.outcome)
        return ZECK_OK;

    char text[POSITION_TEXT_SIZE];
    position_print(referee->id.game, position, text);
    if (depths)
        return FAIL_DAMAGED(error,
                            "it breaks the rules: %s has depth %d, and its successors give it %d",
                            text, stored.depth, deduced.depth);
    return FAIL_DAMAGED(error, "it breaks the rules: %s is a %s, and its successors make it a %s",
                        text, outcome_name(stored), outcome_name(deduced));
}

/* A summary-only table has no values, so there any legal moves, in order, will pass. */
zeck_status referee_check_opening(struct referee *referee, zeck_error *error) {
    const struct game *game = referee->id.game;
    const struct summary *summary = table_summary(referee->table);
    bool has_values = store_has_values(referee->id.store);
    zeck_position opening;
    position_opening(game, referee->id.n, &opening);

    int met = 0;
    bool over = true;
    bool agrees = true;
    struct successors walk;
    for (successors_start(&walk, game, &opening); successors_next(&walk); over = false) {
        bool listed = met < summary->first_moves &&
                      summary->first_move[met].rule == walk.move.rule &&
                      summary->first_move[met].times == walk.move.times;
        zeck_value next = {.outcome = listed ? ZECK_LOSS : ZECK_WIN};
        if (has_values)
            TRY(look_up(referee, &walk.position, &next, error));
        agrees &= (next.outcome == ZECK_LOSS) == listed;
        met += listed;
    }
    bool wins = over ? game->variant.misere : met > 0;
    if (!agrees || met != summary->first_moves || summary->winner != (wins ? 1 : 2))
        return FAIL_DAMAGED(error, "its summary's winner or first moves are wrong");
    return has_values ? referee_check_position(referee, &opening, error) : ZECK_OK;
}
