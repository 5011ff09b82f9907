/* zeck-study triples: every reversed position of ones, twos and threes. */
#include <inttypes.h>

#include "format/notation/notation.h"
#include "tools/study/compute/triples.h"
#include "tools/study/drawing/plot.h"
#include "tools/study/exact.h"

static const char *const fields[] = {"a", "b", "c", "outcome", "move", NULL};

/* Any more, and a square is smaller than a printer's dot. */
enum { MOST_DRAWN = 100000 };

static double count_bytes(const struct study *study, uint32_t n) {
    return (double)triples_bytes(&study->game, n);
}

/* Each is solved, and then printed. */
static double count_work(const struct study *study, uint32_t n) {
    return 2 * triples_count(&study->game, n);
}

static zeck_status solve(const struct study *study, struct fold_job job, void *triples,
                         zeck_error *error) {
    return triples_solve(triples, &study->game, job.n, job.progress, error);
}

static void print_triple(struct output *output, const struct game *game,
                         const struct triples *triples, const zeck_position *triple) {
    for (int bin = 1; bin <= 3; bin++)
        output_number(output, triple->height[bin]);
    output_text(output, triple_is_loss(triples, triple) ? "loss" : "win");
    zeck_move winning[TRIPLE_RULES];
    if (triple_winning_moves(triples, triple, winning) == 0) {
        output_missing(output);
        return;
    }
    char text[MOVE_TEXT_SIZE];
    move_print(game, winning[0], text);
    output_text(output, text);
}

static void plot_triples(const struct picture *picture, const struct game *game,
                         const struct triples *triples) {
    const uint32_t *value = game->value;
    char title[PLOT_TEXT_SIZE];
    snprintf(title, sizeof title, "positions with a + %" PRIu32 "b + %" PRIu32 "c = %" PRIu32,
             value[2], value[3], triples->n);
    plot_write_style(picture, game->name, title);

    FILE *script = picture->source;
    fputs("$triples << END\n", script);
    zeck_position triple = triple_first(triples->n);
    do
        fprintf(script, "%" PRIu32 " %" PRIu32 " %d\n", triple.height[2], triple.height[3],
                triple_is_loss(triples, &triple));
    while (triple_next(game, &triple));
    fprintf(script,
            "END\n"
            "set xlabel 'b, the number of %" PRIu32 "s'\n"
            "set ylabel 'c, the number of %" PRIu32 "s'\n"
            "most_b = %" PRIu32 "; most_c = %" PRIu32 "\n",
            value[2], value[3], triples->n / value[2], triples->n / value[3]);
    fputs("set xrange [-0.7:most_b + 0.7]\n"
          "set yrange [-0.7:most_c + 0.7]\n"
          "if (most_b < 10) { set xtics 1 }\n"
          "if (most_c < 10) { set ytics 1 }\n"
          "set style fill solid noborder\n"
          "half = most_b < 60 ? 0.45 : 0.5\n"
          "plot for [loss = 0:1] $triples using 1:($3 == loss ? $2 : NaN):(half):(half) \\\n"
          "    with boxxyerror linecolor rgb (loss ? '" COLOUR_LOSS "' : '" COLOUR_WIN "') \\\n"
          "    title (loss ? 'loss' : 'win').' for the player to move'\n",
          script);
}

static void print_triples(struct study *study, uint32_t n, void *triples) {
    struct output output = study_output(study, fields);
    zeck_position triple = triple_first(n);
    do {
        print_triple(&output, &study->game, triples, &triple);
        if (triple.height[1] < study->game.value[2]) {
            progress_advance(&study->progress, n, triple.height[2] + 1);
            progress_make_way(&study->progress);
        }
    } while (triple_next(&study->game, &triple));
    if (study->given.plot)
        plot_triples(&study->picture, &study->game, triples);
    triples_free(triples);
}

static zeck_status check_drawable(const struct study *study, uint32_t n, zeck_error *error) {
    TRY(study_one_n(study, "the picture of triples", error));
    if (triples_count(&study->game, n) <= MOST_DRAWN)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "n=%" PRIu32 " has about %.0f triples, and a picture holds %d; take a smaller n", n,
                triples_count(&study->game, n), MOST_DRAWN);
}

zeck_status study_triples(struct study *study, zeck_error *error) {
    static const struct exact exact = {
        false, NULL, count_bytes, count_work, sizeof(struct triples), solve, print_triples};
    uint32_t largest = ranges_largest(&study->ns);
    TRY(study_needs_reversed(study, error));
    if (study->given.plot)
        TRY(check_drawable(study, largest, error));
    TRY(exact_prepare(study, &exact, largest, error));
    struct output output = study_output(study, fields);
    output_header(&output);
    return exact_run(study, &exact, error);
}
