/* Prints the header that lists the solvers for builder/kernel/solve.c to compile. It runs during
 * the build. The games with middling rows and few steps are faster with their shape as a constant.
 */
#include <stdio.h>

#include "format/game/shape.h"

static const struct variant fixed[] = {{.c = 1, .k = 1}, {.c = 1, .k = 1, .reversed = true},
                                       {.c = 1, .k = 2}, {.c = 1, .k = 2, .reversed = true},
                                       {.c = 2, .k = 1}, {.c = 2, .k = 1, .reversed = true}};

/* Depths spend most of their time in the codec, so only the Fibonacci shapes are worth their code.
 */
enum { FIXED = sizeof fixed / sizeof *fixed, FIXED_FOR_DEPTH = 2 };

static void print_shape(int number) {
    struct game game;
    struct row_shape shape;
    game_init(&game, fixed[number]);
    row_shape_init(&shape, &game, ZECK_MAX_TOTAL);
    printf("static const struct row_shape shape_%d = { /* %s */\n", number, game.name);
    printf("    .two = %d, .three = %d, .reach = %d, .near = %d, .steps = %d, .step = {\n",
           shape.two, shape.three, shape.reach, shape.near, shape.steps);
    for (const struct row_step *step = shape.step; step < shape.step + shape.steps; step++)
        printf("    {.shift = %d, .twos = %d, .ones_taken = %d, .threes_taken = %d},\n",
               step->shift, step->twos, step->ones_taken, step->threes_taken);
    puts("}};");
}

/* One for plain and one for accelerated games. A negative shape stands for any. */
static void print_solvers(int depth, int reversed, int shape) {
    for (int accelerated = 0; accelerated < 2; accelerated++) {
        char fields[64];
        char name[64];
        snprintf(fields, sizeof fields, ".depth = %d, .reversed = %d, .accelerated = %d", depth,
                 reversed, accelerated);
        snprintf(name, sizeof name, "%s%s%s", depth ? "scores" : "bits",
                 reversed ? "_reversed" : "", accelerated ? "_accelerated" : "");
        if (shape >= 0)
            printf("    DO(solve_%s_%d, %s, .fixed = true, .shape = &shape_%d) \\\n", name, shape,
                   fields, shape);
        else
            printf("    DO(solve_%s, %s) \\\n", name, fields);
    }
}

int main(void) {
    for (int shape = 0; shape < FIXED; shape++)
        print_shape(shape);
    puts("#define FOR_EACH_SPECIALIZATION(DO) \\");
    for (int depth = 0; depth < 2; depth++) {
        for (int shape = 0; shape < (depth ? FIXED_FOR_DEPTH : FIXED); shape++)
            print_solvers(depth, fixed[shape].reversed, shape);
        for (int reversed = 0; reversed < 2; reversed++)
            print_solvers(depth, reversed, -1);
    }
    return puts("") < 0 || fflush(stdout) != 0;
}
