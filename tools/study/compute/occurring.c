/* A set of lengths for every position would take many times as long as the shortest and the
 * longest do. But games in which few pieces above the ones have a twin already come in every
 * length. So the search allows few twins at first, and more only while a length is absent. */
#include "tools/study/compute/occurring.h"

#include <search.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "format/game/moves.h"

struct known {
    uint64_t rank;
    uint64_t lengths[]; /* a bit for each number of turns that the game can go on for */
};

struct search {
    const struct index *index;
    size_t words;
    uint32_t most_twins;
    void *known; /* a tree */
};

static int compare_known(const void *left, const void *right) {
    uint64_t a = ((const struct known *)left)->rank, b = ((const struct known *)right)->rank;
    return (a > b) - (a < b);
}

static uint32_t count_twins(const struct index *index, const zeck_position *position) {
    uint32_t twins = 0;
    for (int bin = 2; bin <= index->bins; bin++)
        twins += position->height[bin] - (position->height[bin] > 0);
    return twins;
}

/* Returns NULL if memory runs out. The position is left as it was. */
static const uint64_t *find_lengths(struct search *search, zeck_position *position) {
    const struct game *game = search->index->game;
    struct known key = {index_rank(search->index, position)};
    struct known **found = tfind(&key, &search->known, compare_known);
    if (found)
        return (*found)->lengths;
    struct known *known = calloc(1, sizeof *known + search->words * sizeof *known->lengths);
    if (known)
        known->rank = key.rank;
    if (!known || !tsearch(known, &search->known, compare_known)) {
        free(known);
        return NULL;
    }
    known->lengths[0] = 1;
    for (zeck_move move = {0, 1};
         move.rule < (uint32_t)game->rules && game->rule[move.rule].top <= search->index->bins;
         move.rule++) {
        if (!pieces_available(&game->rule[move.rule].takes, position->height))
            continue;
        known->lengths[0] &= ~(uint64_t)1;
        position_play(game, position, move);
        bool allowed = count_twins(search->index, position) <= search->most_twins;
        const uint64_t *next = allowed ? find_lengths(search, position) : NULL;
        position_unplay(game, position, move);
        if (allowed && !next)
            return NULL;
        for (size_t w = 0; next && w < search->words; w++)
            known->lengths[w] |= next[w] << 1 | (w > 0 ? next[w - 1] >> 63 : 0);
    }
    return known->lengths;
}

zeck_status first_absent_length(const struct index *index, uint32_t n, uint32_t shortest,
                                uint32_t longest, uint32_t *absent, zeck_error *error) {
    zeck_position opening;
    position_opening(index->game, n, &opening);
    *absent = shortest;
    for (uint32_t twins = 1; twins <= n && *absent <= longest; twins *= 2) {
        struct search search = {index, longest / 64 + 1, twins, NULL};
        const uint64_t *lengths = find_lengths(&search, &opening);
        while (lengths && *absent <= longest && lengths[*absent / 64] >> *absent % 64 & 1)
            ++*absent;
        bool failed = !lengths;
        tdestroy(search.known, free);
        if (failed)
            return FAIL_MEMORY(error, "the lengths of games");
    }
    return ZECK_OK;
}
