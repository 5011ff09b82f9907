#include "tools/study/drawing/terminal.h"

#include <inttypes.h>
#include <stdio.h>

#include "format/game/moves.h"
#include "format/notation/notation.h"

enum { MOST_COUNTERS = 50 };

void terminal_show_position(const struct game *game, const zeck_position *position) {
    char text[POSITION_TEXT_SIZE];
    position_print(game, position, text);
    printf("\n%s\n", text);
    int top = game_top_bin(game, position->n);
    int width = snprintf(NULL, 0, "%" PRIu32, game->value[top]);
    for (int bin = top; bin >= 1; bin--) {
        uint32_t height = position->height[bin];
        printf("  F%-2d %*" PRIu32 " |%s", bin, width, game->value[bin], height ? " " : "");
        for (uint32_t counter = 0; counter < height && counter < MOST_COUNTERS; counter++)
            putchar('o');
        if (height > 3)
            printf("%s %" PRIu32, height > MOST_COUNTERS ? "..." : "", height);
        putchar('\n');
    }
}

static void print_pieces(const struct game *game, const struct pieces *pieces) {
    zeck_position position = {.n = (uint32_t)pieces_value(game, pieces)};
    position_exchange(&position, &(struct pieces){0}, pieces, 1);
    char text[POSITION_TEXT_SIZE];
    position_print(game, &position, text);
    fputs(text, stdout);
}

void terminal_show_moves(const struct game *game, const zeck_position *position) {
    zeck_move longest[GAME_MAX_RULES];
    int count = position_legal_rules(game, position, longest);
    puts("Legal moves:");
    for (int i = 0; i < count; i++) {
        const struct rule *rule = &game->rule[longest[i].rule];
        char name[MOVE_TEXT_SIZE];
        move_print(game, (zeck_move){longest[i].rule, 1}, name);
        printf("  %s", name);
        if (rule->letter) {
            fputs("  turns ", stdout);
            print_pieces(game, &rule->takes);
            fputs(" into ", stdout);
            print_pieces(game, &rule->gives);
        }
        move_print(game, longest[i], name);
        if (longest[i].times > 1)
            printf(", up to %s", name);
        putchar('\n');
    }
}
