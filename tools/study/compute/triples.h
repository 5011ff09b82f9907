/* Reversed positions of a, b and c pieces in bins 1, 2 and 3: in a Fibonacci game, of ones, twos
 * and threes. No reversed move leads out of them, so they are solved without a table. */
#ifndef TOOLS_STUDY_COMPUTE_TRIPLES_H
#define TOOLS_STUDY_COMPUTE_TRIPLES_H

#include <stddef.h>

#include "format/cli/progress.h"
#include "format/game/game.h"

enum { TRIPLE_RULES = 3 }; /* S1, C2 and S2, each of which gives at most one winning move */

/* The outcomes of all triples with total n. */
struct triples {
    uint32_t n;
    size_t stride;
    uint8_t *loss; /* 0 or 1, at c * stride + b */
    uint32_t most_repeats;
    struct triple_rule {
        uint32_t ones, twos, threes; /* that it takes */
        ptrdiff_t step;              /* that it makes in `loss` */
    } rule[TRIPLE_RULES];
};

/* About how many triples have this total. */
double triples_count(const struct game *game, uint32_t n);

/* The size of `loss`, which has a spare row and column. */
size_t triples_bytes(const struct game *game, uint32_t n);

/* The game must be a reversed one. `progress` may be NULL. On failure there is nothing to free. */
zeck_status triples_solve(struct triples *triples, const struct game *game, uint32_t n,
                          struct progress *progress, zeck_error *error);
void triples_free(struct triples *triples);

/* Walks the triples of n, by c and then by b, from all ones:
 *
 *     zeck_position triple = triple_first(n);
 *     do use(&triple); while (triple_next(game, &triple));
 */
static inline zeck_position triple_first(uint32_t n) {
    return (zeck_position){.n = n, .height = {0, n}};
}

bool triple_next(const struct game *game, zeck_position *triple);

static inline size_t triple_place(const struct triples *triples, const zeck_position *triple) {
    return triple->height[3] * triples->stride + triple->height[2];
}

static inline bool triple_is_loss(const struct triples *triples, const zeck_position *triple) {
    return triples->loss[triple_place(triples, triple)];
}

/* Lists the winning moves in the order that breaks ties, and returns how many there are. */
int triple_winning_moves(const struct triples *triples, const zeck_position *triple,
                         zeck_move moves[TRIPLE_RULES]);

#endif
