#include "format/game/layout.h"

#include <inttypes.h>
#include <stdlib.h>

#include "format/base/error.h"

/* Offsets within a plane have 32 bits. Only a game of few bins can come near this. */
enum { MOST_PLANE_BYTES = 1 << 30 };

static uint64_t row_length(const struct game *game, uint32_t total) {
    return total / game->value[2] + 1;
}

static uint64_t bytes_of_bits(const struct game *game, uint32_t total) {
    return (row_length(game, total) + 7) / 8;
}

static uint64_t bytes_of_scores(const struct game *game, uint32_t total) {
    return row_length(game, total) * sizeof(uint16_t);
}

static void place_rows(struct layout *layout) {
    bool reversed = layout->game->variant.reversed;
    for (uint32_t total = 0; total <= layout->n; total++) {
        uint32_t length = (uint32_t)row_length(layout->game, total);
        uint32_t spare = length < 64 ? 64 - length : 0;
        int32_t bytes = (int32_t)layout_bytes(layout, PLANE_LEVEL, total);
        int64_t planes = (int64_t)index_before(&layout->bytes, SLAB_LEVEL, total);
        layout->row[total] =
            (struct row){.valid = reversed ? UINT64_MAX >> spare : UINT64_MAX << spare,
                         .edge = reversed ? -bytes : bytes,
                         .length = (int32_t)length,
                         .excess = (int32_t)(-8 * layout_bytes(layout, ROW_LEVEL, total) % 64),
                         .plane = reversed ? -planes : planes};
    }
}

static void add_step(struct layout *layout, const struct rule *rule) {
    struct step *step = &layout->step[layout->steps++];
    step->rule = rule;
    for (int bin = 1; bin <= rule->top; bin++)
        step->shift[bin] =
            step->shift[bin - 1] + rule_change(rule, bin) * (int32_t)layout->game->value[bin];
}

static void add_steps(struct layout *layout, bool of_rows) {
    const struct game *game = layout->game;
    for (const struct rule *rule = game->rule; rule < game->rule + game->rules; rule++)
        if (rule_is_step(game, rule, layout->n) && rule_changes_rows(rule) == of_rows)
            add_step(layout, rule);
}

zeck_status layout_init(struct layout *layout, const struct game *game, uint32_t n, bool depth,
                        zeck_error *error) {
    int top = game_top_bin(game, n);
    *layout = (struct layout){
        .game = game, .n = n, .bins = top > SLAB_LEVEL ? top : SLAB_LEVEL, .depth = depth};
    row_shape_init(&layout->shape, game, n);
    TRY(index_init_blocks(&layout->bytes, game, n, ROW_LEVEL, layout->bins,
                          depth ? bytes_of_scores : bytes_of_bits, error));
    if (layout_bytes(layout, PLANE_LEVEL, n) > MOST_PLANE_BYTES)
        return FAIL(
            error, ZECK_BAD_INPUT,
            "%s n=%" PRIu32
            " is past the builder's limit: the positions of its three lowest bins take over 1 GiB",
            game->name, n);
    struct row *rows = calloc((size_t)n + 1 + 2 * (size_t)ROW_MARGIN, sizeof *rows);
    layout->row = rows ? rows + ROW_MARGIN : NULL;
    layout->step = calloc((size_t)game->rules, sizeof *layout->step);
    if (!rows || !layout->step)
        return FAIL_MEMORY(error, "the plan");
    place_rows(layout);
    add_steps(layout, true);
    add_steps(layout, false);
    return ZECK_OK;
}

void layout_free(struct layout *layout) {
    index_free(&layout->bytes);
    free(layout->row ? layout->row - ROW_MARGIN : NULL);
    free(layout->step);
    *layout = (struct layout){0};
}

uint64_t layout_locate_row(const struct layout *layout, int level, const zeck_position *position) {
    uint32_t total = position_total(layout->game, position, ROW_LEVEL);
    uint64_t offset = 0;
    for (int bin = PLANE_LEVEL; bin <= level; bin++) {
        uint32_t below = total;
        total += position->height[bin] * layout->game->value[bin];
        offset += layout_offset(layout, bin, total, below);
    }
    return offset;
}

uint64_t layout_locate(const struct layout *layout, int level, const zeck_position *position) {
    const struct game *game = layout->game;
    uint64_t width = layout->depth ? 16 : 1;
    uint64_t bit = position->height[2] * width;
    if (!game->variant.reversed)
        bit = 8 * layout_bytes(layout, ROW_LEVEL, position_total(game, position, ROW_LEVEL)) - bit -
              width;
    return 8 * layout_locate_row(layout, level, position) + bit;
}
