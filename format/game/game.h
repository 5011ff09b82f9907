/* A game as data: its piece values, and what each rule takes and gives.
 * Move generation, the builder's plan and its kernels all read this one description. */
#ifndef FORMAT_GAME_GAME_H
#define FORMAT_GAME_GAME_H

#include <stdbool.h>
#include <stdint.h>

#include "zeck_types.h"

enum {
    GAME_NAME_SIZE = 40,
    GAME_MAX_RULES = 4 * ZECK_MAX_BIN,
    RULE_MAX_TERMS = 10, /* Ci of c9k9 takes from ten bins */
    GAME_SMALL_TOTALS = 1024,
    /* The value of each bin that a game of fewer bins leaves out. No table's n is as large, so its
     * slabs simply have no room for such a piece. */
    GAME_ABSENT_VALUE = 1 << 24,
};

/* What a game's name says. Classic is c = k = 1; in the quilt both are 0. */
struct variant {
    uint8_t c, k;
    uint8_t bins; /* a reversed game may have only its lowest bins; 0 for all of them */
    bool quilt, reversed, accelerated, misere;
};

/* One side of a rule: so many pieces in each of a few bins, lowest bin first. */
struct pieces {
    uint8_t terms;
    struct {
        uint8_t bin, count;
    } term[RULE_MAX_TERMS];
};

/* No bin stands on both sides of a rule, so a move is legal exactly when it leaves no height
 * negative. Apart from a last resort, a rule changes the height of its top bin by one: up in a
 * forward game, down in a reversed one. */
struct rule {
    char letter;      /* 'C' or 'S'; 0 in the quilt, whose moves are written by value */
    uint8_t number;   /* the k of Ck and Sk */
    uint8_t low, top; /* the lowest and the highest bin touched */
    bool last_resort; /* legal only when no other rule is */
    struct pieces takes, gives;
};

struct game {
    struct variant variant;
    char name[GAME_NAME_SIZE]; /* canonical */
    int bins; /* as the name says, or as many as have a value of at most ZECK_MAX_TOTAL */
    uint32_t value[ZECK_MAX_BIN + 1];
    int rules; /* ordered by top bin, then C before S, which is the order that breaks ties */
    struct rule rule[GAME_MAX_RULES];
    uint8_t top_bin[GAME_SMALL_TOTALS]; /* the parser asks for every term */
};

/* Reads a name such as "Misere-Reversed". Returns ZECK_BAD_INPUT if it names no game. */
zeck_status game_parse(struct game *game, const char *name, zeck_error *error);

/* Describes a variant that game_parse could have produced. */
void game_init(struct game *game, struct variant variant);

/* The highest bin whose value is at most `total`, or 0 for 0. */
static inline int game_top_bin(const struct game *game, uint32_t total) {
    if (total < GAME_SMALL_TOTALS)
        return game->top_bin[total];
    int bin = game->top_bin[GAME_SMALL_TOTALS - 1];
    while (bin < game->bins && game->value[bin + 1] <= total)
        bin++;
    return bin;
}

/* The highest bin in which a position has a piece. */
static inline int position_top_bin(const struct game *game, const zeck_position *position) {
    int bin = game_top_bin(game, position->n);
    while (position->height[bin] == 0)
        bin--;
    return bin;
}

/* The value that a position holds in bins 1..level. */
static inline uint32_t position_total(const struct game *game, const zeck_position *position,
                                      int level) {
    uint32_t total = position->height[1];
    for (int bin = 2; bin <= level; bin++)
        total += position->height[bin] * game->value[bin];
    return total;
}

/* How many of these pieces lie in `bin`. */
int pieces_in_bin(const struct pieces *pieces, int bin);

/* What these pieces add up to. */
uint64_t pieces_value(const struct game *game, const struct pieces *pieces);

/* What the rule adds to the height of `bin`. */
static inline int rule_change(const struct rule *rule, int bin) {
    return pieces_in_bin(&rule->gives, bin) - pieces_in_bin(&rule->takes, bin);
}

#endif
