#include "format/cli/output.h"

#include <math.h>
#include <string.h>

#include "format/base/decimal.h"
#include "format/game/store.h"
#include "format/notation/notation.h"

static void send_line(struct output *output) {
    fwrite_unlocked(output->line, 1, output->used, output->out);
    output->used = 0;
}

static inline void put_bytes(struct output *output, const char *bytes, size_t size) {
    if (size > sizeof output->line - output->used) {
        send_line(output);
        fwrite_unlocked(bytes, 1, size, output->out);
    } else {
        size_t used = output->used; /* or the compiler reads it again after the copy */
        memcpy(output->line + used, bytes, size);
        output->used = used + size;
    }
}

static inline void put(struct output *output, const char *text) {
    put_bytes(output, text, strlen(text));
}

static inline void put_char(struct output *output, char character) {
    put_bytes(output, &character, 1);
}

static void put_number(struct output *output, uint64_t number) {
    if (sizeof output->line - output->used < DECIMAL_MAX_DIGITS)
        send_line(output);
    output->used = (size_t)(decimal_put(output->line + output->used, number) - output->line);
}

static void begin_field(struct output *output) {
    if (output->style == OUTPUT_JSON) {
        put_bytes(output, output->at ? ",\"" : "{\"", 2);
        put(output, output->field[output->at]);
        put(output, "\":");
    } else if (output->at) {
        put_char(output, output->style == OUTPUT_CSV ? ',' : '\t');
    }
}

static void end_field(struct output *output) {
    if (output->field[++output->at])
        return;
    if (output->style == OUTPUT_JSON)
        put_char(output, '}');
    put_char(output, '\n');
    send_line(output);
    output->at = 0;
}

static void put_text(struct output *output, const char *text) {
    if (output->style == OUTPUT_JSON)
        put_char(output, '"');
    put(output, text);
    if (output->style == OUTPUT_JSON)
        put_char(output, '"');
}

void output_header(struct output *output) {
    for (int i = 0; output->style != OUTPUT_JSON && output->field[i]; i++)
        output_text(output, output->field[i]);
}

void output_text(struct output *output, const char *text) {
    begin_field(output);
    put_text(output, text);
    end_field(output);
}

void output_number(struct output *output, uint64_t number) {
    begin_field(output);
    put_number(output, number);
    end_field(output);
}

void output_real(struct output *output, long double number, int significant_digits) {
    if (!isfinite(number)) {
        output_missing(output);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.*Lg", significant_digits, number);
    begin_field(output);
    put(output, text);
    end_field(output);
}

void output_missing(struct output *output) {
    begin_field(output);
    if (output->style == OUTPUT_JSON)
        put(output, "null");
    else if (output->style == OUTPUT_TSV)
        put(output, "-");
    end_field(output);
}

static void begin_list(struct output *output, int count) {
    begin_field(output);
    if (output->style == OUTPUT_JSON)
        put(output, "[");
    else if (count == 0 && output->style == OUTPUT_TSV)
        put(output, "-");
}

static void end_list(struct output *output) {
    put(output, output->style == OUTPUT_JSON ? "]" : "");
    end_field(output);
}

void output_begin_array(struct output *output) {
    begin_list(output, 1);
    send_line(output);
}

void output_end_array(struct output *output) {
    end_list(output);
}

void output_moves(struct output *output, const struct game *game, const zeck_move *moves,
                  int count) {
    begin_list(output, count);
    for (int i = 0; i < count; i++) {
        char text[MOVE_TEXT_SIZE];
        move_print(game, moves[i], text);
        put(output, i ? "," : "");
        put_text(output, text);
    }
    end_list(output);
}

void output_numbers(struct output *output, const uint32_t *numbers, int count) {
    begin_list(output, count);
    for (int i = 0; i < count; i++) {
        put(output, i ? "," : "");
        put_number(output, numbers[i]);
    }
    end_list(output);
}

void output_summary(struct output *output, const struct game *game, uint32_t n,
                    const struct summary *summary) {
    output_text(output, game->name);
    output_number(output, n);
    output_number(output, (uint64_t)summary->winner);
    output_number(output, summary->positions);
    output_number(output, summary->losses);
    output_moves(output, game, summary->first_move, summary->first_moves);
}
