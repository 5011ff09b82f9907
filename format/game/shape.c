#include "format/game/shape.h"

void row_shape_init(struct row_shape *shape, const struct game *game, uint32_t n) {
    *shape = (struct row_shape){.two = (int)game->value[2], .three = (int)game->value[3]};
    for (const struct rule *rule = game->rule; rule < game->rule + game->rules; rule++) {
        if (!rule_is_step(game, rule, n) || !rule_changes_rows(rule))
            continue;
        int twos = rule_change(rule, 2);
        shape->step[shape->steps++] =
            (struct row_step){.shift = rule_change(rule, 1) + twos * shape->two,
                              .twos = twos,
                              .ones_taken = pieces_in_bin(&rule->takes, 1),
                              .threes_taken = pieces_in_bin(&rule->takes, 3)};
        shape->near += rule->top == PLANE_LEVEL;
        shape->reach = twos > shape->reach ? twos : shape->reach;
    }
}
