#include "tools/study/rows/records.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "format/base/error.h"
#include "format/notation/notation.h"

enum { MOST_FIELDS = 16, MOST_CELLS = 256, LINE_SIZE = 8192 };

#define BYTE_ORDER_MARK "\uFEFF"
#define BLANKS " \t"

/* What the lines so far have shown, above all the last header. */
struct columns {
    char separator;       /* 0 before any header */
    int cells;            /* how many it had */
    int of[MOST_FIELDS];  /* each field's cell, or -1 */
    bool titled, objects; /* there was text before any header; there was JSON */
};

static char *trim(char *text) {
    for (size_t gap = 1; gap > 0; text += gap)
        gap = strncmp(text, "\u00A0", 2) == 0 ? 2 : strspn(text, " \"");
    for (char *end = strchr(text, '\0'); end > text; *end = '\0')
        if (end[-1] == ' ' || end[-1] == '"')
            end--;
        else if (end - text >= 2 && strcmp(end - 2, "\u00A0") == 0)
            end -= 2;
        else
            break;
    return text;
}

/* Cuts the line up, outside quotes. Cell number `most` takes all that is left. */
static int split(char *line, char separator, int most, char **cell) {
    for (int count = 0;; line++) {
        char *start = line += separator == ' ' ? strspn(line, " ") : 0;
        for (bool quoted = false; *line && (quoted || *line != separator || count + 1 == most);
             line++)
            quoted ^= *line == '"';
        bool last = !*line;
        *line = '\0';
        cell[count++] = trim(start);
        if (last)
            return count;
    }
}

static bool names(const char *cell, const char *field) {
    for (; *field; cell++, field++)
        if (strncasecmp(cell, field, 1) != 0 && !(*cell == ' ' && *field == '_'))
            return false;
    return !*cell;
}

static bool find_fields(const struct record_format *format, char *const *cell,
                        struct columns *columns) {
    for (int f = 0; format->field[f]; f++) {
        int c = 0;
        while (c < columns->cells && !names(cell[c], format->field[f]))
            c++;
        columns->of[f] = c < columns->cells ? c : -1;
        if (columns->of[f] < 0 && !(format->optional >> f & 1))
            return false;
    }
    return true;
}

static bool read_header(const struct record_format *format, const char *line,
                        struct columns *columns) {
    for (const char *separator = "\t,;| "; *separator; separator++) {
        char copy[LINE_SIZE], *cell[MOST_CELLS];
        snprintf(copy, sizeof copy, "%s", line);
        struct columns found = {*separator, .cells = split(copy, *separator, MOST_CELLS, cell)};
        if (find_fields(format, cell, &found)) {
            *columns = found;
            return true;
        }
    }
    return false;
}

/* The command's own tab-separated rows need no header, as when grep has picked some out. */
static void assume_header(const struct record_format *format, const char *line,
                          struct columns *columns) {
    struct columns own = {.separator = '\t'};
    char copy[LINE_SIZE], *cell[MOST_CELLS];
    for (; format->field[own.cells]; own.cells++)
        own.of[own.cells] = own.cells;
    snprintf(copy, sizeof copy, "%s", line);
    int cells = split(copy, '\t', MOST_CELLS, cell);
    if (cells == own.cells && *cell[cells - 1])
        *columns = own;
}

/* Finds what follows "name": in the line. None of our texts holds an escape. */
static char *find_member(char *line, const char *name) {
    size_t length = strlen(name);
    for (char *at = line; (at = strchr(at, '"')); at++) {
        if (strncmp(at + 1, name, length) != 0 || at[1 + length] != '"')
            continue;
        char *colon = at + length + 2 + strspn(at + length + 2, BLANKS);
        if (*colon == ':')
            return colon + 1 + strspn(colon + 1, BLANKS);
    }
    return NULL;
}

static zeck_status read_object(const struct record_format *format, char *line, char **text,
                               zeck_error *error) {
    if (!strchr(line, '}'))
        return FAIL(error, ZECK_BAD_INPUT,
                    "it is cut short; each line is to hold one whole object");
    for (int f = 0; format->field[f]; f++)
        text[f] = find_member(line, format->field[f]);
    for (int f = 0; format->field[f]; f++) {
        if (!text[f])
            continue;
        bool list = *text[f] == '[';
        text[f][strcspn(text[f], list ? "]" : ",}")] = '\0';
        text[f] = trim(text[f] + list);
    }
    return ZECK_OK;
}

static zeck_status read_line(const struct record_format *format, size_t number, char *line,
                             struct columns *columns, zeck_error *error) {
    char *text[MOST_FIELDS] = {0}, *cell[MOST_CELLS];
    char nothing[] = "";
    if (line[strspn(line, BLANKS)] == '{') {
        columns->objects = true;
        TRY(read_object(format, line, text, error));
    } else {
        if (notation_is_blank(line) || read_header(format, line, columns))
            return ZECK_OK;
        if (!columns->separator)
            assume_header(format, line, columns);
        if (!columns->separator) {
            columns->titled = true;
            return ZECK_OK;
        }
        int cells = split(line, columns->separator, columns->cells, cell);
        for (int f = 0; format->field[f]; f++)
            text[f] = columns->of[f] >= 0 && columns->of[f] < cells ? cell[columns->of[f]] : NULL;
    }
    for (int f = 0; format->field[f]; f++) {
        if (!text[f] && !(format->optional >> f & 1))
            return FAIL(error, ZECK_BAD_INPUT, "it has no %s", format->field[f]);
        text[f] = text[f] ? text[f] : nothing;
    }
    return format->take(format->context, number, text, error);
}

/* A line ends with LF, CR or both. */
static zeck_status get_line(FILE *file, char line[LINE_SIZE], zeck_error *error) {
    int byte = 0;
    for (size_t length = 0;
         (line[length] = '\0', byte = getc(file)) != EOF && byte != '\n' && byte != '\r';
         line[length++] = (char)byte) {
        if (byte == '\0')
            return FAIL(error, ZECK_BAD_INPUT,
                        "it holds a NUL byte, so it is not UTF-8 text; if it is UTF-16, pass it "
                        "through iconv -f UTF-16 -t UTF-8");
        if (length + 1 == LINE_SIZE)
            return FAIL(error, ZECK_BAD_INPUT, "it is longer than 8 KiB, which no row is");
    }
    if (byte == '\r' && (byte = getc(file)) != '\n')
        ungetc(byte, file);
    return ZECK_OK;
}

static zeck_status read_lines(FILE *file, const char *path, const struct record_format *format,
                              zeck_error *error) {
    struct columns columns = {0};
    for (size_t number = 1; !feof(file); number++) {
        char line[LINE_SIZE];
        zeck_error reason;
        zeck_status status = get_line(file, line, &reason);
        if (ferror(file))
            return FAIL_SYSTEM(error, errno, "cannot read %s", path);
        size_t mark = strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0
                          ? strlen(BYTE_ORDER_MARK)
                          : 0;
        if (status == ZECK_OK)
            status = read_line(format, number, line + mark, &columns, &reason);
        if (status != ZECK_OK)
            return FAIL(error, status, "%s, line %zu: %s", path, number, reason.message);
    }
    if (!columns.titled || columns.separator || columns.objects)
        return ZECK_OK;
    error_write(error, "%s has no header that names the columns", path);
    for (int f = 0; format->field[f]; f++)
        if (!(format->optional >> f & 1))
            error_append(error, " %s", format->field[f]);
    return ZECK_BAD_INPUT;
}

zeck_status records_read(const char *path, const struct record_format *format, zeck_error *error) {
    if (strcmp(path, "-") == 0)
        return read_lines(stdin, "standard input", format, error);
    FILE *file = fopen(path, "re");
    if (!file) {
        int code = errno;
        error_write_system(error, code, "cannot read %s", path);
        return code == ENOENT ? ZECK_BAD_INPUT : ZECK_SYSTEM;
    }
    zeck_status status = read_lines(file, path, format, error);
    fclose(file);
    return status;
}
