/* The rules of every game, typed in from their definitions. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/reference/reference.h"

static bool parse_word(const char *word, reference_game *game) {
    if (strcmp(word, "reversed") == 0)
        game->reversed = true;
    else if (strcmp(word, "accelerated") == 0)
        game->accelerated = true;
    else if (strcmp(word, "misere") == 0)
        game->misere = true;
    else if (strcmp(word, "quilt") == 0)
        game->quilt = true;
    else if (strncmp(word, "bins", 4) == 0) {
        game->most_bins = (int)strtol(word + 4, NULL, 10);
        return game->most_bins >= 2;
    } else if (strlen(word) == 4 && word[0] == 'c' && word[2] == 'k') {
        game->c = word[1] - '0';
        game->k = word[3] - '0';
        return game->c >= 1 && game->c <= 9 && game->k >= 1 && game->k <= 9;
    } else
        return strcmp(word, "classic") == 0;
    return true;
}

bool reference_parse_game(const char *name, reference_game *game) {
    *game = (reference_game){.c = 1, .k = 1};
    char word[16];
    for (int length = 0; sscanf(name, "%15[^-]%n", word, &length) == 1;) {
        if (!parse_word(word, game))
            return false;
        if (name[length] == '\0')
            return game->reversed ? !game->quilt : !game->most_bins;
        name += length + 1;
    }
    return false;
}

/* The value of a bin, given those below it. */
static uint64_t next_value(const reference_rules *rules, int bin) {
    const uint32_t *values = rules->values;
    if (rules->game.quilt)
        return bin < 5 ? (uint64_t)bin : (uint64_t)values[bin - 2] + values[bin - 3];
    int i = bin - 1, k = rules->game.k;
    uint64_t sum = 0;
    for (int j = i > k ? i - k : 1; j <= i; j++)
        sum += values[j];
    return (uint64_t)rules->game.c * sum + (i <= k);
}

static reference_rule *new_rule(reference_rules *rules) {
    return &rules->list[rules->count++];
}

/* A reversed game swaps the names as well as the sides, and its S1 undoes C1. */
static void name_and_orient(const reference_rules *rules, reference_rule *rule, bool combine,
                            int number) {
    if (rules->game.reversed) {
        reference_rule forward = *rule;
        memcpy(rule->takes, forward.gives, sizeof rule->takes);
        memcpy(rule->gives, forward.takes, sizeof rule->gives);
        combine = !combine;
    }
    snprintf(rule->name, sizeof rule->name, "%c%d", combine ? 'C' : 'S', number);
}

static void add_combine(reference_rules *rules, int i) {
    int k = rules->game.k;
    reference_rule *rule = new_rule(rules);
    for (int j = i > k ? i - k : 1; j <= i; j++)
        rule->takes[j] = (uint32_t)rules->game.c;
    if (i <= k)
        rule->takes[1]++;
    rule->gives[i + 1] = 1;
    name_and_orient(rules, rule, true, i);
}

static void add_split(reference_rules *rules, int i) {
    int k = rules->game.k;
    reference_rule *rule = new_rule(rules);
    rule->takes[i] = (uint32_t)rules->game.c + 1;
    rule->gives[i + 1] = 1;
    if (i == k + 1)
        rule->gives[1] = 1;
    else if (i > k + 1)
        rule->gives[i - k - 1] = (uint32_t)rules->game.c;
    name_and_orient(rules, rule, false, i);
}

static void add_generalized_rules(reference_rules *rules) {
    for (int i = 1; i < rules->bins; i++) {
        add_combine(rules, i);
        if (i > 1)
            add_split(rules, i);
    }
}

/* Bins (a, b) become (low, high), where low = 0 stands for no piece. */
static void add_quilt_rule(reference_rules *rules, int a, int b, int low, int high) {
    if (b > rules->bins || high > rules->bins)
        return;
    const uint32_t *q = rules->values;
    reference_rule *rule = new_rule(rules);
    rule->takes[a]++;
    rule->takes[b]++;
    rule->gives[high]++;
    rule->last_resort = a == 1 && b == 5;
    if (low) {
        rule->gives[low]++;
        snprintf(rule->name, sizeof rule->name, "%u+%u=%u+%u", q[b], q[a], q[high], q[low]);
    } else
        snprintf(rule->name, sizeof rule->name, "%u+%u=%u", q[b], q[a], q[high]);
}

static void add_quilt_rules(reference_rules *rules) {
    static const int irregular[][4] = {
        {1, 2, 0, 3}, {1, 3, 0, 4}, {1, 1, 0, 2}, {2, 2, 0, 4}, {3, 3, 2, 4},  {4, 4, 1, 6},
        {4, 4, 3, 5}, {5, 5, 1, 7}, {6, 6, 2, 8}, {6, 6, 5, 7}, {1, 4, 0, 5},  {2, 5, 0, 6},
        {3, 6, 1, 7}, {4, 7, 1, 8}, {5, 8, 1, 9}, {1, 5, 2, 4}, {6, 9, 2, 10},
    };
    for (size_t i = 0; i < sizeof irregular / sizeof *irregular; i++)
        add_quilt_rule(rules, irregular[i][0], irregular[i][1], irregular[i][2], irregular[i][3]);
    for (int i = 2; i <= rules->bins; i++) {
        add_quilt_rule(rules, i, i + 1, 0, i + 3);
        add_quilt_rule(rules, i, i + 4, 0, i + 5);
    }
    for (int i = 7; i <= rules->bins; i++) {
        add_quilt_rule(rules, i, i, i - 5, i + 2);
        add_quilt_rule(rules, i, i + 3, i - 5, i + 4);
    }
}

void reference_describe(reference_game game, uint32_t n, reference_rules *rules) {
    *rules = (reference_rules){.game = game, .n = n};
    for (uint64_t value; (value = next_value(rules, rules->bins + 1)) <= n;) {
        assert(rules->bins + 1 < REFERENCE_BINS);
        rules->values[++rules->bins] = (uint32_t)value;
        if (rules->bins == game.most_bins)
            break;
    }
    if (game.quilt)
        add_quilt_rules(rules);
    else
        add_generalized_rules(rules);
}

void reference_start(const reference_rules *rules, uint32_t *heights) {
    memset(heights, 0, REFERENCE_BINS * sizeof *heights);
    uint32_t rest = rules->n;
    for (int bin = rules->game.reversed ? rules->bins : 1; bin >= 1; bin--) {
        heights[bin] = rest / rules->values[bin];
        rest %= rules->values[bin];
    }
}

static bool is_legal(const reference_rules *rules, const reference_rule *rule,
                     const uint32_t *heights) {
    for (int bin = 1; bin <= rules->bins; bin++)
        if (heights[bin] < rule->takes[bin])
            return false;
    return true;
}

/* Visits the turns of one rule, and says whether there were any. */
static bool play_rule(const reference_rules *rules, const reference_rule *rule,
                      const uint32_t *heights, reference_turn_visitor *visit, void *context) {
    if (!is_legal(rules, rule, heights))
        return false;
    uint32_t next[REFERENCE_BINS] = {0};
    for (int bin = 1; bin <= rules->bins; bin++)
        next[bin] = heights[bin];
    uint32_t repeats = 0;
    do {
        for (int bin = 1; bin <= rules->bins; bin++)
            next[bin] += rule->gives[bin] - rule->takes[bin];
        visit(context, rule, ++repeats, next);
    } while (rules->game.accelerated && is_legal(rules, rule, next));
    return true;
}

void reference_turns(const reference_rules *rules, const uint32_t *heights,
                     reference_turn_visitor *visit, void *context) {
    bool moved = false;
    for (int i = 0; i < rules->count; i++)
        if (!rules->list[i].last_resort)
            moved |= play_rule(rules, &rules->list[i], heights, visit, context);
    for (int i = 0; i < rules->count && !moved; i++)
        if (rules->list[i].last_resort)
            play_rule(rules, &rules->list[i], heights, visit, context);
}
