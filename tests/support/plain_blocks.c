#include "tests/support/plain_blocks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "format/game/moves.h"
#include "format/game/score.h"

enum { MARGIN = 4096 };

const struct index *index_for(struct table_id id) {
    static struct game game;
    static struct index index;
    if (id.n > index.max_n || strcmp(id.game->name, game.name) != 0) {
        index_free(&index);
        game = *id.game;
        if (index_init(&index, &game, id.n, NULL) != ZECK_OK)
            abort();
    }
    return &index;
}

void block_write(const struct solved_block *block, const struct index *index,
                 const uint16_t *values) {
    const struct game *game = index->game;
    zeck_position position;
    index_unrank(index, block->layout->n, block->first, &position);
    for (uint64_t i = 0; i < block->count; i++, position_next(game, &position)) {
        uint64_t bit = layout_locate(block->layout, block->level, &position);
        uint8_t *byte = block->bytes + bit / 8;
        uint16_t score = score_from_depth(values[i], depth_is_loss(game, values[i]));
        if (block->layout->depth)
            memcpy(byte, &score, sizeof score);
        else
            *byte = (uint8_t)((*byte & ~(1U << bit % 8)) | (unsigned)values[i] << bit % 8);
    }
}

void block_read(const struct solved_block *block, const struct index *index, uint16_t *values) {
    zeck_position position;
    index_unrank(index, block->layout->n, block->first, &position);
    for (uint64_t i = 0; i < block->count; i++, position_next(index->game, &position)) {
        uint64_t bit = layout_locate(block->layout, block->level, &position);
        uint16_t score = 0;
        memcpy(&score, block->bytes + bit / 8, sizeof score);
        values[i] = block->layout->depth ? score_depth(score) : score >> bit % 8 & 1;
    }
}

static size_t mapped_size(const struct layout *layout) {
    return layout_bytes(layout, layout->bins, layout->n) + 2 * (size_t)MARGIN;
}

struct solved_block *range_block(struct table_id id, uint64_t first, uint64_t count,
                                 const void *values) {
    struct layout *layout = malloc(sizeof *layout);
    if (layout_init(layout, id.game, id.n, id.store == STORE_DEPTH, NULL) != ZECK_OK)
        abort();
    uint8_t *bytes = mmap(NULL, mapped_size(layout), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    struct solved_block *block = malloc(sizeof *block);
    *block = (struct solved_block){layout, layout->bins, id.n, first, count, bytes + MARGIN};
    uint16_t *plain = malloc(count * sizeof *plain);
    for (uint64_t i = 0; i < count; i++)
        plain[i] = (uint16_t)(layout->depth ? values_depth(values, i) : values_loss(values, i));
    block_write(block, index_for(id), plain);
    free(plain);
    return block;
}

void range_block_free(struct solved_block *block) {
    struct layout *layout = (struct layout *)block->layout;
    munmap(block->bytes - MARGIN, mapped_size(layout));
    layout_free(layout);
    free(layout);
    free(block);
}

zeck_status worker_open(struct part *part, struct table_id id, struct part_worker **worker) {
    return part_worker_open(part, &(struct encoding){.id = id, .index = index_for(id)}, worker,
                            NULL);
}

zeck_status worker_store(struct part_worker *worker, struct table_id id, uint64_t first,
                         uint64_t count, uint64_t losses, const void *values) {
    struct solved_block *block = range_block(id, first, count, values);
    zeck_status status = part_store(worker, block, losses, NULL);
    range_block_free(block);
    return status;
}
