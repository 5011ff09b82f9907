/* Reads a position written as a bare list of numbers. */
#include <string.h>

#include "format/notation/scanner.h"

const char *const list_names[] = {[ZECK_LIST_HIGH_FIRST] = "high-first",
                                  [ZECK_LIST_LOW_FIRST] = "low-first",
                                  [ZECK_LIST_PIECES] = "pieces"};

static bool sees_separator(const struct scan *scan) {
    return scan_peek(scan) == ',' || scan_peek(scan) == ';';
}

/* Reads on from the point in 2.0, or in NumPy's 2. and 1.200000e+01. An exponent may not go past
 * the digits given, which a spreadsheet has then rounded. */
static zeck_status read_fraction(struct scan *scan, const char *what, uint64_t *number) {
    const char *digit = ++scan->at;
    while (scan_sees_digit(scan))
        scan->at++;
    const char *end = scan->at;
    uint64_t exponent = 0;
    if (scan_word(scan, "e+"))
        TRY(scan_digits(scan, "an exponent", &exponent));
    else if (end - digit == 3 && *number > 0 && *number < 1000)
        return REFUSE(
            scan,
            "three digits after a point could be thousands or decimals; write %s in digits alone",
            what);
    for (; exponent > 0 && digit < end; exponent--)
        *number = append_digit(*number, *digit++);
    while (digit < end && *digit == '0')
        digit++;
    if (digit < end || exponent > 0)
        return REFUSE(scan, "%s must be a whole number, with all its digits", what);
    return ZECK_OK;
}

bool scan_sees_list(const struct scan *scan, zeck_list list) {
    struct scan rest = *scan;
    rest.at += scan_peek(&rest) == '"';
    if (!scan_sees_digit(&rest))
        return sees_separator(scan);
    while (scan_sees_digit(&rest))
        rest.at++;
    if (scan_peek(&rest) == '.' && read_fraction(&rest, "a number", &(uint64_t){0}) != ZECK_OK)
        return list != ZECK_LIST_REFUSED;
    if (rest.at == rest.end)
        return list != ZECK_LIST_REFUSED || (scan->bracket && scan->bracket != '{');
    scan_spaces(&rest);
    return sees_separator(&rest) || scan_sees_digit(&rest) || scan_peek(&rest) == '"';
}

static zeck_status read_entry(struct scan *scan, zeck_list list, uint64_t *number) {
    bool pieces = list == ZECK_LIST_PIECES;
    if (scan->at == scan->end || sees_separator(scan))
        return REFUSE(scan, "the list has an empty %s",
                      pieces ? "piece" : "height; write 0 for a bin with no pieces");
    bool quoted = scan_word(scan, "\"");
    const char *what = pieces ? "a piece" : "a height";
    TRY(scan_digits(scan, what, number));
    if (scan_peek(scan) == '.')
        TRY(read_fraction(scan, what, number));
    if (quoted && scan_peek(scan) != '"')
        return REFUSE(scan, "it has more than one cell; give one position a line");
    scan->at += quoted;
    return ZECK_OK;
}

/* A list keeps to one separator, so that a second column is never taken for more of it. */
static zeck_status read_separator(struct scan *scan, char *separator) {
    const char *start = scan->at;
    int tabs = scan_spaces(scan);
    char found = tabs ? '\t' : ' ';
    if (sees_separator(scan)) {
        found = *scan->at++;
        scan_spaces(scan);
    } else if (tabs > 1) {
        return REFUSE(scan, "the list has an empty cell between two tabs");
    } else if (scan->at == start) {
        return REFUSE_NEXT(scan, "a comma, as a list holds only numbers,");
    }
    if (*separator && *separator != found)
        return REFUSE(scan,
                      "the list mixes separators; keep to commas, semicolons, tabs or spaces");
    *separator = found;
    return ZECK_OK;
}

static zeck_status count_entries(struct scan scan, zeck_list list, size_t *entries) {
    char separator = 0;
    for (*entries = 1;; ++*entries) {
        uint64_t number = 0;
        TRY(read_entry(&scan, list, &number));
        if (scan.at == scan.end)
            return ZECK_OK;
        TRY(read_separator(&scan, &separator));
    }
}

static zeck_status read_entries(struct scan scan, zeck_list list, size_t entries,
                                zeck_position *position) {
    char separator = 0;
    for (size_t i = 0; i < entries; i++) {
        uint64_t number = 0;
        if (i > 0)
            TRY(read_separator(&scan, &separator));
        TRY(read_entry(&scan, list, &number));
        size_t bin = list == ZECK_LIST_LOW_FIRST ? i + 1 : entries - i;
        if (list == ZECK_LIST_PIECES)
            TRY(scan_add_pieces(&scan, number, 1, position));
        else if (number > 0)
            TRY(scan_add_to_bin(&scan, bin, number, position));
    }
    return ZECK_OK;
}

static zeck_status refuse_with_readings(const struct scan *scan, size_t entries) {
    char reading[ZECK_LIST_PIECES + 1][POSITION_TEXT_SIZE];
    for (zeck_list list = ZECK_LIST_HIGH_FIRST; list <= ZECK_LIST_PIECES; list++) {
        zeck_position position = {0};
        if (read_entries(*scan, list, entries, &position) == ZECK_OK && position.n > 0)
            position_print(scan->game, &position, reading[list]);
        else
            strcpy(reading[list], "no position");
    }
    return REFUSE(scan,
                  "a bare list has three readings; choose --list high-first (%.250s), "
                  "--list low-first (%.250s) or --list pieces (%.250s)",
                  reading[ZECK_LIST_HIGH_FIRST], reading[ZECK_LIST_LOW_FIRST],
                  reading[ZECK_LIST_PIECES]);
}

zeck_status scan_list(const struct scan *scan, zeck_list list, zeck_position *position) {
    size_t entries = 0;
    TRY(count_entries(*scan, list, &entries));
    if (list == ZECK_LIST_REFUSED)
        return refuse_with_readings(scan, entries);
    /* Empty cells may be a spreadsheet's padding or empty low bins, and here those differ. */
    bool enclosed = scan->at > scan->text;
    if (list == ZECK_LIST_HIGH_FIRST && scan->padded && !enclosed)
        return REFUSE(scan, "the list ends in an empty height; remove it, or write 0 for a bin "
                            "with no pieces");
    return read_entries(*scan, list, entries, position);
}
