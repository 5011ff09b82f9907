/* The rules of every game. docs/games.md prints them as they are played here. */
#include "format/game/game.h"

#include <stdio.h>
#include <string.h>

int pieces_in_bin(const struct pieces *pieces, int bin) {
    for (int t = 0; t < pieces->terms; t++)
        if (pieces->term[t].bin == bin)
            return pieces->term[t].count;
    return 0;
}

uint64_t pieces_value(const struct game *game, const struct pieces *pieces) {
    uint64_t value = 0;
    for (int t = 0; t < pieces->terms; t++)
        value += (uint64_t)pieces->term[t].count * game->value[pieces->term[t].bin];
    return value;
}

/* Bins must be added lowest first. Bin 0 stands for nothing. */
static void add_pieces(struct pieces *pieces, int bin, int count) {
    if (bin == 0)
        return;
    if (pieces->terms == 0 || pieces->term[pieces->terms - 1].bin != bin)
        pieces->term[pieces->terms++].bin = (uint8_t)bin;
    pieces->term[pieces->terms - 1].count += (uint8_t)count;
}

static void add_rule(struct game *game, struct rule rule) {
    int taken = rule.takes.term[rule.takes.terms - 1].bin;
    int given = rule.gives.term[rule.gives.terms - 1].bin;
    rule.top = (uint8_t)(taken > given ? taken : given);
    taken = rule.takes.term[0].bin;
    given = rule.gives.term[0].bin;
    rule.low = (uint8_t)(taken < given ? taken : given);
    game->rule[game->rules++] = rule;
}

static struct rule combine(struct variant variant, int i) {
    struct rule rule = {.letter = 'C', .number = (uint8_t)i};
    if (i <= variant.k)
        add_pieces(&rule.takes, 1, 1);
    for (int bin = i > variant.k ? i - variant.k : 1; bin <= i; bin++)
        add_pieces(&rule.takes, bin, variant.c);
    add_pieces(&rule.gives, i + 1, 1);
    return rule;
}

static struct rule split(struct variant variant, int i) {
    struct rule rule = {.letter = 'S', .number = (uint8_t)i};
    add_pieces(&rule.takes, i, variant.c + 1);
    if (i == variant.k + 1)
        add_pieces(&rule.gives, 1, 1);
    else if (i > variant.k + 1)
        add_pieces(&rule.gives, i - variant.k - 1, variant.c);
    add_pieces(&rule.gives, i + 1, 1);
    return rule;
}

/* The reversed game's literature swaps the names too: its Sk undoes the forward Ck. */
static struct rule undo(struct rule rule) {
    return (struct rule){.letter = rule.letter == 'C' ? 'S' : 'C',
                         .number = rule.number,
                         .takes = rule.gives,
                         .gives = rule.takes};
}

/* The next value is whatever makes the combine keep the total. */
static void describe_generalized(struct game *game) {
    struct variant variant = game->variant;
    game->value[game->bins = 1] = 1;
    for (int i = 1;; i++) {
        struct rule carry = combine(variant, i);
        uint64_t value = pieces_value(game, &carry.takes);
        if (value > ZECK_MAX_TOTAL)
            return;
        game->value[++game->bins] = (uint32_t)value;
        if (!variant.reversed)
            add_rule(game, carry);
        if (i > 1)
            add_rule(game, variant.reversed ? undo(split(variant, i)) : split(variant, i));
        if (variant.reversed)
            add_rule(game, undo(carry));
    }
}

/* Bins: two taken, then one or two given. */
struct quilt_rule {
    int take_low, take_high, give_low, give_high;
};

static void add_quilt_rule(struct game *game, struct quilt_rule bins) {
    struct rule rule = {.last_resort = bins.take_high > bins.give_high};
    add_pieces(&rule.takes, bins.take_low, 1);
    add_pieces(&rule.takes, bins.take_high, 1);
    add_pieces(&rule.gives, bins.give_low, 1);
    add_pieces(&rule.gives, bins.give_high, 1);
    add_rule(game, rule);
}

/* Near the bottom the four regular families would need bins below 1, and these stand in. */
static const struct quilt_rule quilt_exceptions[] = {
    {1, 1, 0, 2}, {1, 2, 0, 3}, {1, 3, 0, 4}, {2, 2, 0, 4}, {3, 3, 2, 4}, {1, 4, 0, 5},
    {4, 4, 3, 5}, {1, 5, 2, 4}, {2, 5, 0, 6}, {4, 4, 1, 6}, {3, 6, 1, 7}, {5, 5, 1, 7},
    {6, 6, 5, 7}, {4, 7, 1, 8}, {6, 6, 2, 8}, {5, 8, 1, 9}, {6, 9, 2, 10}};

static void add_quilt_rules(struct game *game, int top) {
    if (top - 3 >= 2)
        add_quilt_rule(game, (struct quilt_rule){top - 3, top - 2, 0, top});
    if (top - 5 >= 2)
        add_quilt_rule(game, (struct quilt_rule){top - 5, top - 1, 0, top});
    if (top - 4 >= 7)
        add_quilt_rule(game, (struct quilt_rule){top - 4, top - 1, top - 9, top});
    if (top - 2 >= 7)
        add_quilt_rule(game, (struct quilt_rule){top - 2, top - 2, top - 7, top});
    for (size_t e = 0; e < sizeof quilt_exceptions / sizeof *quilt_exceptions; e++) {
        struct quilt_rule bins = quilt_exceptions[e];
        if ((bins.take_high > bins.give_high ? bins.take_high : bins.give_high) == top)
            add_quilt_rule(game, bins);
    }
}

static void describe_quilt(struct game *game) {
    for (int i = 1; i <= ZECK_MAX_BIN; i++) {
        uint64_t value = i < 5 ? (uint64_t)i : (uint64_t)game->value[i - 2] + game->value[i - 3];
        if (value > ZECK_MAX_TOTAL)
            return;
        game->value[game->bins = i] = (uint32_t)value;
        add_quilt_rules(game, i);
    }
}

/* Reversed moves only break pieces up, so no play leaves the lowest bins. */
static void keep_lowest_bins(struct game *game, int bins) {
    for (; game->bins > bins; game->bins--)
        game->value[game->bins] = GAME_ABSENT_VALUE;
    while (game->rule[game->rules - 1].top > bins)
        game->rules--;
}

static void write_name(struct game *game) {
    struct variant variant = game->variant;
    char family[12] = "";
    if (variant.quilt)
        strcpy(family, "-quilt");
    else if (variant.c > 1 || variant.k > 1)
        snprintf(family, sizeof family, "-c%uk%u", variant.c, variant.k);
    else if (!variant.reversed && !variant.accelerated)
        strcpy(family, "-classic");

    char bins[12] = "";
    if (variant.bins)
        snprintf(bins, sizeof bins, "-bins%u", variant.bins);

    char words[2 * GAME_NAME_SIZE]; /* the compiler cannot tell that the longest name fits */
    snprintf(words, sizeof words, "%s%s%s%s%s", variant.reversed ? "-reversed" : "",
             variant.accelerated ? "-accelerated" : "", family, bins,
             variant.misere ? "-misere" : "");
    memcpy(game->name, words + 1, strlen(words));
}

void game_init(struct game *game, struct variant variant) {
    memset(game, 0, sizeof *game);
    game->variant = variant;
    write_name(game);
    if (variant.quilt)
        describe_quilt(game);
    else
        describe_generalized(game);
    if (variant.bins)
        keep_lowest_bins(game, variant.bins);
    for (uint32_t total = 1, bin = 0; total < GAME_SMALL_TOTALS; total++) {
        bin += game->value[bin + 1] == total;
        game->top_bin[total] = (uint8_t)bin;
    }
}
