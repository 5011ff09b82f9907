/* What lies behind zeck_game. */
#ifndef QUERY_RULES_H
#define QUERY_RULES_H

#include "format/game/game.h"
#include "query/zeck.h"

struct zeck_game {
    struct game rules;
};

/* Callers may fill in positions themselves, and format/ trusts the ones that it is given. */
zeck_status position_check(const struct game *game, const zeck_position *position,
                           zeck_error *error);

#endif
