/* Results on standard output: tab-separated rows, or JSON Lines with the same field names.
 * A row ends by itself after its last field. command_finish notices a failed write. */
#ifndef FORMAT_CLI_OUTPUT_H
#define FORMAT_CLI_OUTPUT_H

#include <stdio.h>

#include "format/game/store.h"

enum row_style { ROWS_TSV, ROWS_CSV, ROWS_JSON };

struct rows {
    FILE *out;
    enum row_style style;
    const char *const *field; /* names, ending in NULL */
    int at;                   /* the next field to write */

    /* A call to stdio for each piece would halve the speed of an export. */
    size_t used;
    char line[1024];
};

/* Writes the field names, except in JSON. */
void rows_header(struct rows *rows);

/* Text must be the product's own: a name, a position, a move. Such text needs no quoting. */
void rows_text(struct rows *rows, const char *text);
void rows_number(struct rows *rows, uint64_t number);
void rows_real(struct rows *rows, long double number, int significant_digits);

/* A value that is unknown or does not exist. */
void rows_missing(struct rows *rows);

/* Joined by commas, or a JSON array. */
void rows_moves(struct rows *rows, const struct game *game, const zeck_move *moves, int count);
void rows_numbers(struct rows *rows, const uint32_t *numbers, int count);

#define SUMMARY_FIELDS "game", "n", "winner", "positions", "losses", "first_moves"
void rows_summary(struct rows *rows, const struct game *game, uint32_t n,
                  const struct summary *summary);

#endif
