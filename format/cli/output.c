#include "format/cli/output.h"

#include <math.h>
#include <string.h>

#include "format/notation/notation.h"

static void send_line(struct rows *rows) {
    fwrite_unlocked(rows->line, 1, rows->used, rows->out);
    rows->used = 0;
}

static inline void put_bytes(struct rows *rows, const char *bytes, size_t size) {
    if (size > sizeof rows->line - rows->used) {
        send_line(rows);
        fwrite_unlocked(bytes, 1, size, rows->out);
    } else {
        size_t used = rows->used; /* or the compiler reads it again after the copy */
        memcpy(rows->line + used, bytes, size);
        rows->used = used + size;
    }
}

static inline void put(struct rows *rows, const char *text) {
    put_bytes(rows, text, strlen(text));
}

static inline void put_char(struct rows *rows, char character) {
    put_bytes(rows, &character, 1);
}

/* An export writes tens of millions of these a second: too many for sprintf. */
static void put_number(struct rows *rows, uint64_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    while (first < sizeof digits)
        put_char(rows, digits[first++]);
}

static void begin_field(struct rows *rows) {
    if (rows->style == ROWS_JSON) {
        put_bytes(rows, rows->at ? ",\"" : "{\"", 2);
        put(rows, rows->field[rows->at]);
        put(rows, "\":");
    } else if (rows->at) {
        put_char(rows, rows->style == ROWS_CSV ? ',' : '\t');
    }
}

static void end_field(struct rows *rows) {
    if (rows->field[++rows->at])
        return;
    if (rows->style == ROWS_JSON)
        put_char(rows, '}');
    put_char(rows, '\n');
    send_line(rows);
    rows->at = 0;
}

static void put_text(struct rows *rows, const char *text) {
    if (rows->style == ROWS_JSON)
        put_char(rows, '"');
    put(rows, text);
    if (rows->style == ROWS_JSON)
        put_char(rows, '"');
}

void rows_header(struct rows *rows) {
    for (int i = 0; rows->style != ROWS_JSON && rows->field[i]; i++)
        rows_text(rows, rows->field[i]);
}

void rows_text(struct rows *rows, const char *text) {
    begin_field(rows);
    put_text(rows, text);
    end_field(rows);
}

void rows_number(struct rows *rows, uint64_t number) {
    begin_field(rows);
    put_number(rows, number);
    end_field(rows);
}

void rows_real(struct rows *rows, long double number, int significant_digits) {
    if (!isfinite(number)) {
        rows_missing(rows);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.*Lg", significant_digits, number);
    begin_field(rows);
    put(rows, text);
    end_field(rows);
}

void rows_missing(struct rows *rows) {
    begin_field(rows);
    if (rows->style == ROWS_JSON)
        put(rows, "null");
    else if (rows->style == ROWS_TSV)
        put(rows, "-");
    end_field(rows);
}

static void begin_list(struct rows *rows, int count) {
    begin_field(rows);
    if (rows->style == ROWS_JSON)
        put(rows, "[");
    else if (count == 0 && rows->style == ROWS_TSV)
        put(rows, "-");
}

static void end_list(struct rows *rows) {
    put(rows, rows->style == ROWS_JSON ? "]" : "");
    end_field(rows);
}

void rows_moves(struct rows *rows, const struct game *game, const zeck_move *moves, int count) {
    begin_list(rows, count);
    for (int i = 0; i < count; i++) {
        char text[MOVE_TEXT_SIZE];
        move_print(game, moves[i], text);
        put(rows, i ? "," : "");
        put_text(rows, text);
    }
    end_list(rows);
}

void rows_numbers(struct rows *rows, const uint32_t *numbers, int count) {
    begin_list(rows, count);
    for (int i = 0; i < count; i++) {
        put(rows, i ? "," : "");
        put_number(rows, numbers[i]);
    }
    end_list(rows);
}

void rows_summary(struct rows *rows, const struct game *game, uint32_t n,
                  const struct summary *summary) {
    rows_text(rows, game->name);
    rows_number(rows, n);
    rows_number(rows, (uint64_t)summary->winner);
    rows_number(rows, summary->positions);
    rows_number(rows, summary->losses);
    rows_moves(rows, game, summary->first_move, summary->first_moves);
}
