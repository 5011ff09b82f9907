#include "query/expression/mistakes.h"

#include <stdarg.h>
#include <stdio.h>

/* A sign stands before any that it begins with. Those without a mend are the language's own. */
static const struct {
    const char *sign, *mend;
} signs[] = {
    {"===", "write =="},
    {"==", NULL},
    {"=<", "write <="},
    {"=>", "write >= for 'at least', or the word implies"},
    {"=", "a lone = tests nothing; write =="},
    {"<>", "write !="},
    {"<<", "there are no shifts; multiply by a power of 2"},
    {">>", "there are no shifts; divide by a power of 2"},
    {"->", "write the word implies"},
    {"^", "there is no ^; write h1*h1 for a power, or != for 'one but not both'"},
    {"**", "there are no powers; write h1*h1"},
    {"//", "write /, which rounds down already"},
    {"&&", NULL},
    {"&", "write 'and' or &&, or % 2 for the lowest bit"},
    {"||", NULL},
    {"|", "write 'or' or ||, or abs(h1) for an absolute value"},
    {"~", "write 'not' or !"},
    {"mod ", "write % for a remainder"},
    {"xor ", "write != for 'one but not both'"},
    {".", "there are only whole numbers; multiply both sides instead"},
    {"[", "only round brackets group"},
    {"{", "only round brackets group"},
    {"?", "there is no ?:; a test gives 1 or 0, so multiply by it"},
};

const char *mistake_in_sign(const struct scan *scan) {
    for (size_t s = 0; s < sizeof signs / sizeof *signs; s++) {
        struct scan rest = *scan;
        if (scan_word(&rest, signs[s].sign))
            return signs[s].mend;
    }
    return NULL;
}

enum { SHOWN_BEFORE = 60, SHOWN_AFTER = 30 };

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* Returns how many columns it took. Nothing is written that would disturb a terminal. */
static int append_text(zeck_error *error, const char *from, const char *to) {
    int columns = 0;
    for (; from < to; from++) {
        error_append(error, "%c", (unsigned char)*from < ' ' || *from == 0x7F ? ' ' : *from);
        columns += !continues_character(*from);
    }
    return columns;
}

void mistake_write(const struct scan *scan, const char *format, ...) {
    char mend[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mend, sizeof mend, format, arguments);
    va_end(arguments);

    const char *from = scan->at - scan->text > SHOWN_BEFORE ? scan->at - SHOWN_BEFORE : scan->text;
    const char *to = scan->end - scan->at > SHOWN_AFTER ? scan->at + SHOWN_AFTER : scan->end;
    while (from < scan->at && continues_character(*from))
        from++;
    while (to > scan->at && continues_character(*to))
        to--;
    error_write(scan->error, "cannot read the expression: %s\n%s", mend,
                from > scan->text ? " ..." : "    ");
    int columns = append_text(scan->error, from, scan->at);
    append_text(scan->error, scan->at, to);
    error_append(scan->error, "%s\n    %*s^", to < scan->end ? "..." : "", columns, "");
}
