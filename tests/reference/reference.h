/* A plain solver that the tests hold the builder against. It is written from the rules of the
 * games alone, and shares no code or header with the rest of the project. Slow on purpose: it
 * tries every turn from every position. It aborts when memory runs out. */
#ifndef TESTS_REFERENCE_REFERENCE_H
#define TESTS_REFERENCE_REFERENCE_H

#include <stdbool.h>
#include <stdint.h>

/* A position is an array of heights: heights[i] counts the pieces in bin i, from bin 1. Calls
 * read bins 1 to rules->bins only, so an array of any greater length will do. */
#define REFERENCE_BINS 40

/* The Fibonacci games have c = k = 1. The quilt ignores c and k. */
typedef struct {
    int c, k;
    int most_bins; /* or 0 for no limit */
    bool quilt, reversed, accelerated, misere;
} reference_game;

typedef struct {
    char name[32];
    uint32_t takes[REFERENCE_BINS], gives[REFERENCE_BINS];
    bool last_resort;
} reference_rule;

/* A game cut down to the pieces that are worth at most n. */
typedef struct {
    reference_game game;
    uint32_t n;
    int bins;
    uint32_t values[REFERENCE_BINS];
    int count;
    reference_rule list[5 * REFERENCE_BINS];
} reference_rules;

/* Told of one turn: a rule played `repeats` times, and the position that it leaves. */
typedef void reference_turn_visitor(void *context, const reference_rule *rule, uint32_t repeats,
                                    const uint32_t *heights);

/* Reads a name such as reversed-accelerated-c2k1-misere. Returns false if it is none. */
bool reference_parse_game(const char *name, reference_game *game);

void reference_describe(reference_game game, uint32_t n, reference_rules *rules);

/* Fills REFERENCE_BINS heights with the opening position. */
void reference_start(const reference_rules *rules, uint32_t *heights);

/* Visits every legal turn. */
void reference_turns(const reference_rules *rules, const uint32_t *heights,
                     reference_turn_visitor *visit, void *context);

/* For the player to move. Depth counts the turns left if the winner hurries and the loser stalls.
 */
typedef struct {
    bool loss;
    int depth;
} reference_value;

typedef struct {
    reference_rules rules;
    uint64_t positions, losses;
    uint64_t *ways;   /* ways[bin * (n + 1) + total]: partitions of total into bins 1..bin */
    uint16_t *values; /* 0 while unsolved, then 1 + 2 * depth + loss */
} reference_table;

typedef void reference_position_visitor(void *context, const uint32_t *heights);

/* Solves every position of n, in two bytes of memory each. */
reference_table *reference_solve(reference_game game, uint32_t n);
void reference_free(reference_table *table);

reference_value reference_look_up(const reference_table *table, const uint32_t *heights);

/* Visits every position, from the one with the largest pieces to all ones. */
void reference_positions(const reference_rules *rules, reference_position_visitor *visit,
                         void *context);

#endif
