/* Results on standard output: tab-separated rows, or JSON Lines with the same field names.
 * A row ends by itself after its last field. command_finish notices a failed write. */
#ifndef FORMAT_CLI_OUTPUT_H
#define FORMAT_CLI_OUTPUT_H

#include <stdio.h>

#include "zeck_types.h"

struct game;
struct summary;

enum output_style { OUTPUT_TSV, OUTPUT_CSV, OUTPUT_JSON };

struct output {
    FILE *out;
    enum output_style style;
    const char *const *field; /* names, ending in NULL */
    int at;                   /* the next field to write */

    /* A call to stdio for each piece would halve the speed of an export. */
    size_t used;
    char line[1024];
};

/* Writes the field names, except in JSON. */
void output_header(struct output *output);

/* Text must be the product's own: a name, a position, a move. Such text needs no quoting. */
void output_text(struct output *output, const char *text);
void output_number(struct output *output, uint64_t number);
void output_real(struct output *output, long double number, int significant_digits);

/* A value that is unknown or does not exist. */
void output_missing(struct output *output);

/* Joined by commas, or a JSON array. */
void output_moves(struct output *output, const struct game *game, const zeck_move *moves,
                  int count);
void output_numbers(struct output *output, const uint32_t *numbers, int count);

/* A JSON array whose items the caller writes to output->out between these two calls. */
void output_begin_array(struct output *output);
void output_end_array(struct output *output);

#define SUMMARY_FIELDS "game", "n", "winner", "positions", "losses", "first_moves"
void output_summary(struct output *output, const struct game *game, uint32_t n,
                    const struct summary *summary);

#endif
