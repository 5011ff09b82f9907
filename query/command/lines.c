#include "query/command/lines.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "format/base/error.h"

bool lines_take(struct lines *lines, struct line *line) {
    if (lines->after_return && lines->start < lines->end) {
        lines->start += lines->buffer[lines->start] == '\n';
        lines->after_return = false;
    }
    char *text = lines->buffer + lines->start;
    char *limit = lines->buffer + lines->end;
    char *end = text + strcspn(text, "\r\n");
    bool has_nul = end < limit && *end == '\0';
    while (end < limit && *end == '\0')
        end += 1 + strcspn(end + 1, "\r\n");
    if (end == limit && !(lines->ended && (end > text || lines->too_long)))
        return false;

    *line = (struct line){.text = text};
    if (lines->too_long || end - text > LINE_MAX_BYTES)
        line->fault = "it is longer than 64 KiB; give one position a line";
    else if (has_nul)
        line->fault = "it holds a NUL byte, so it is not UTF-8 text; if it is UTF-16, pass it "
                      "through iconv -f UTF-16 -t UTF-8";
    lines->number++;
    lines->too_long = false;
    lines->after_return = *end == '\r';
    lines->start = (size_t)(end - lines->buffer) + (end < limit);
    *end = '\0';
    return true;
}

bool lines_arrive(double seconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, (int)(seconds * 1000)) >
           0;
}

zeck_status lines_read(struct lines *lines, zeck_error *error) {
    size_t kept = lines->end - lines->start;
    if (kept > LINE_MAX_BYTES) {
        lines->too_long = true;
        kept = 0;
    }
    memmove(lines->buffer, lines->buffer + lines->start, kept);
    ssize_t got = read(STDIN_FILENO, lines->buffer + kept, LINES_BUFFER_BYTES - kept);
    if (got < 0)
        return FAIL_SYSTEM(error, errno, "cannot read standard input");
    lines->ended = got == 0;
    lines->start = 0;
    lines->end = kept + (size_t)got;
    lines->buffer[lines->end] = '\0';
    return ZECK_OK;
}
