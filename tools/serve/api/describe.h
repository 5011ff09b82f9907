/* JSON about games, tables and rules, for the API and for an exported page alike. */
#ifndef TOOLS_SERVE_API_DESCRIBE_H
#define TOOLS_SERVE_API_DESCRIBE_H

#include <stdio.h>

#include "query/zeck.h"

/* {game, about, tables: [{n, store}]} */
void describe_game(FILE *out, const zeck_game *game, const zeck_table *tables, size_t count);

/* The row that zeck-build printed. */
void describe_summary(FILE *out, const zeck_game *game, uint32_t n, const zeck_summary *summary);

/* The bins that a position of n can use. */
struct bins {
    int count;
    uint32_t value[ZECK_MAX_BIN + 1]; /* from 1, as heights are */
};

struct bins bins_within(const zeck_game *game, uint32_t n);

/* The most times over that each rule was played, among some moves. It starts as zeros. */
struct rules_met {
    uint32_t times[ZECK_MAX_RULES];
};

void rules_meet(struct rules_met *rules, const zeck_choice *choices, size_t count);

/* The items of an array: {takes, gives, moves} for each of those rules. */
void describe_rules(FILE *out, const zeck_game *game, int bins, const struct rules_met *rules);

#endif
