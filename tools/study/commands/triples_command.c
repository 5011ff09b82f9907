/* zeck-study triples: every reversed position of ones, twos and threes. */
#include <inttypes.h>

#include "format/notation/notation.h"
#include "tools/study/compute/triple_scan.h"
#include "tools/study/drawing/cells.h"
#include "tools/study/drawing/plot.h"
#include "tools/study/exact.h"

static const char *const fields[] = {"a", "b", "c", "outcome", "move", NULL};

static double count_bytes(const struct study *study, uint32_t n) {
    return (double)triples_bytes(&study->game, n);
}

/* Each is solved, and then printed. */
static double count_work(const struct study *study, uint32_t n) {
    return 2 * triples_count(&study->game, n);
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

static zeck_status write_map(const struct study *study, zeck_scan *scan, uint32_t n,
                             zeck_error *error) {
    const uint32_t *value = study->game.value;
    char title[PLOT_TEXT_SIZE];
    char x_label[PLOT_TEXT_SIZE];
    char y_label[PLOT_TEXT_SIZE];
    snprintf(title, sizeof title, "positions with a + %" PRIu32 "b + %" PRIu32 "c = %" PRIu32,
             value[2], value[3], n);
    snprintf(x_label, sizeof x_label, "b, the number of %" PRIu32 "s", value[2]);
    snprintf(y_label, sizeof y_label, "c, the number of %" PRIu32 "s", value[3]);
    zeck_classes classes;
    TRY(zeck_scan_by(scan, "h2, h3", error));
    TRY(zeck_scan_count(scan, &n, 1, &classes, error));
    return cells_write(&(struct cell_map){study->game.name, title, x_label, y_label, &classes},
                       &study->picture, error);
}

static zeck_status plot_triples(const struct study *study, const struct triples *triples,
                                zeck_error *error) {
    struct triple_scan solved;
    zeck_status status = triple_scan_open(&solved, &study->game, triples, error);
    if (status == ZECK_OK)
        status = write_map(study, solved.scan, triples->n, error);
    triple_scan_close(&solved);
    return status;
}

static zeck_status solve(const struct study *study, struct fold_job job, void *triples,
                         zeck_error *error) {
    TRY(triples_solve(triples, &study->game, job.n, job.progress, error));
    zeck_status status = study->given.plot ? plot_triples(study, triples, error) : ZECK_OK;
    if (status != ZECK_OK)
        triples_free(triples);
    return status;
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
    triples_free(triples);
}

static zeck_status check_drawable(const struct study *study, uint32_t n, zeck_error *error) {
    TRY(study_one_n(study, "the picture of triples", error));
    if (triples_count(&study->game, n) <= CELLS_MOST)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "n=%" PRIu32 " has about %.0f triples, and a picture holds %d; take a smaller n", n,
                triples_count(&study->game, n), CELLS_MOST);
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
