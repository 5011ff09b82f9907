#include "format/notation/scanner.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* What pasting from a paper or a web page leaves behind: the no-break, thin, narrow and zero-width
 * spaces, and the byte-order mark. */
static const char *const wide_spaces[] = {"\u00A0", "\u2009", "\u202F", "\u200B", "\uFEFF"};

struct pair {
    const char *open, *close;
};

static const struct pair quotes[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"$", "$"}};
static const struct pair brackets[] = {{"(", ")"}, {"[", "]"}, {"{", "}"}, {"\\{", "\\}"}};

static size_t bytes_left(const struct scan *scan) {
    return (size_t)(scan->end - scan->at);
}

/* ASCII alone, whatever the locale. */
static int lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static inline bool take_first(struct scan *scan, const char *token) {
    const char *at = scan->at;
    for (; *token; token++, at++)
        if (at == scan->end || lower(*at) != *token)
            return false;
    scan->at = at;
    return true;
}

static bool take_last(struct scan *scan, const char *token) {
    size_t length = strlen(token);
    if (bytes_left(scan) < length || memcmp(scan->end - length, token, length) != 0)
        return false;
    scan->end -= length;
    return true;
}

/* Most bytes are plain, and need no second look for a space. */
static bool is_plain(char byte) {
    return byte > ' ' && byte <= '~';
}

static bool take_space(struct scan *scan, bool (*take)(struct scan *, const char *)) {
    if (take(scan, " ") || take(scan, "\t") || take(scan, "\r") || take(scan, "\n"))
        return true;
    for (size_t i = 0; i < COUNT(wide_spaces); i++)
        if (take(scan, wide_spaces[i]))
            return true;
    return false;
}

int scan_spaces(struct scan *scan) {
    int tabs = 0;
    while (scan->at < scan->end && !is_plain(*scan->at) && take_space(scan, take_first))
        tabs += scan->at[-1] == '\t';
    return tabs;
}

static void trim(struct scan *scan) {
    scan_spaces(scan);
    while (scan->at < scan->end && !is_plain(scan->end[-1]) && take_space(scan, take_last))
        continue;
}

static bool take_pair(struct scan *scan, struct pair pair, bool nests) {
    struct scan inside = *scan;
    if (!take_first(&inside, pair.open) || !take_last(&inside, pair.close))
        return false;
    if (!nests && memmem(inside.at, bytes_left(&inside), pair.close, strlen(pair.close)))
        return false;
    *scan = inside;
    trim(scan);
    return true;
}

static bool take_empty_cell(struct scan *scan) {
    take_last(scan, "\"\"");
    return take_last(scan, ",") || take_last(scan, ";") || take_last(scan, "\t");
}

void scan_unwrap(struct scan *scan) {
    for (struct scan rest = *scan; take_empty_cell(&rest); *scan = rest) {
        trim(&rest);
        rest.padded = true;
    }
    for (size_t i = 0; i < COUNT(quotes); i++)
        take_pair(scan, quotes[i], false);
    for (size_t i = 0; i < COUNT(brackets) && !scan->bracket; i++)
        if (take_pair(scan, brackets[i], true))
            scan->bracket = brackets[i].open[strlen(brackets[i].open) - 1];
}

void scan_start(struct scan *scan, const struct game *game, const char *text, zeck_error *error) {
    *scan = (struct scan){.at = text, .end = text + strlen(text), .game = game, .error = error};
    trim(scan);
    scan->text = scan->at;
    /* Every wrapping leaves something other than a digit last. */
    if (scan->at < scan->end && (scan->end[-1] < '0' || scan->end[-1] > '9'))
        scan_unwrap(scan);
}

/* To skip a spreadsheet's #N/A, #DIV/0! or #NAME? would be to lose a row without a word. */
bool notation_is_comment(const char *text) {
    if (*text != '#' || strncmp(text, "#N/A", 4) == 0)
        return false;
    size_t capitals = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return capitals == 0 || (text[1 + capitals] != '!' && text[1 + capitals] != '?');
}

bool notation_is_blank(const char *line) {
    if (*line >= '0' && *line <= '9')
        return false;
    struct scan scan = {.at = line, .end = line + strlen(line)};
    scan_spaces(&scan);
    while (scan_word(&scan, ",") || scan_word(&scan, ";") || scan_word(&scan, "\""))
        continue;
    return scan.at == scan.end || notation_is_comment(scan.at);
}

bool scan_word(struct scan *scan, const char *word) {
    if (!take_first(scan, word))
        return false;
    scan_spaces(scan);
    return true;
}

bool scan_times_sign(struct scan *scan) {
    return scan_word(scan, "x") || scan_word(scan, "*") || scan_word(scan, "·") ||
           scan_word(scan, "⋅") || scan_word(scan, "×") || scan_word(scan, "\\cdot");
}

bool scan_plus_sign(struct scan *scan) {
    return scan_word(scan, "+") || scan_word(scan, "∧") || scan_word(scan, "\\wedge") ||
           scan_word(scan, "\\land");
}

char scan_bin_letter(struct scan *scan) {
    char letter = (char)lower(scan_peek(scan));
    if (letter != 'f' && letter != 'g' && letter != 'q')
        return 0;
    scan->at++;
    scan_spaces(scan);
    return letter;
}

bool scan_sees_term(const struct scan *scan) {
    struct scan rest = *scan;
    if (scan_bin_letter(&rest))
        return scan_sees_digit(&rest) || scan_word(&rest, "_") || scan_word(&rest, "{");
    scan_word(&rest, "-");
    return scan_sees_digit(&rest);
}

static zeck_status refuse_number(struct scan *scan, const char *what) {
    if (scan->at == scan->end)
        return REFUSE(scan, "%s is missing at the end", what);
    struct scan rest = *scan;
    if ((scan_word(&rest, "-") || scan_word(&rest, "−")) && scan_sees_digit(&rest))
        return REFUSE(scan, "%s cannot be negative", what);
    return REFUSE_NEXT(scan, what);
}

zeck_status scan_digits(struct scan *scan, const char *what, uint64_t *number) {
    if (!scan_sees_digit(scan))
        return refuse_number(scan, what);
    uint64_t value = 0;
    do
        value = append_digit(value, *scan->at++);
    while (scan_sees_digit(scan));
    *number = value;
    return ZECK_OK;
}

zeck_status scan_number(struct scan *scan, const char *what, uint64_t *number) {
    TRY(scan_digits(scan, what, number));
    if (scan_peek(scan) == '.')
        return REFUSE(scan, "%s must be a whole number, written in digits alone", what);
    return ZECK_OK;
}

zeck_status scan_script(struct scan *scan, const char *what, uint64_t *number) {
    bool braced = scan_word(scan, "{");
    TRY(scan_number(scan, what, number));
    scan_spaces(scan);
    if (braced && !scan_word(scan, "}"))
        return REFUSE_NEXT(scan, "'}'");
    return ZECK_OK;
}

enum { EXCERPT_BYTES = 60, EXCERPT_SIZE = EXCERPT_BYTES + sizeof "..." };

/* The start of a text, cut between characters, with nothing that would disturb a terminal. */
static const char *excerpt(const char *text, char copy[EXCERPT_SIZE]) {
    size_t length = strnlen(text, EXCERPT_BYTES);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    snprintf(copy, EXCERPT_SIZE, "%.*s%s", (int)length, text, text[length] ? "..." : "");
    for (char *at = copy; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\t')
            *at = '?';
    return copy;
}

void scan_blame(const struct scan *scan, const char *format, ...) {
    char reason[sizeof scan->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    char copy[EXCERPT_SIZE];
    error_write(scan->error, "cannot read '%s': %s", excerpt(scan->text, copy), reason);
}

void scan_blame_next(const struct scan *scan, const char *wanted) {
    char copy[EXCERPT_SIZE];
    if (scan->at == scan->end)
        scan_blame(scan, "expected %s at the end", wanted);
    else if (scan->at == scan->text)
        scan_blame(scan, "expected %s", wanted);
    else
        scan_blame(scan, "expected %s before '%s'", wanted, excerpt(scan->at, copy));
}
