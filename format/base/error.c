#include "format/base/error.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 3, 0))) static void
write_from(zeck_error *error, size_t start, const char *format, va_list arguments) {
    if (error)
        vsnprintf(error->message + start, sizeof error->message - start, format, arguments);
}

void error_write(zeck_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
}

void error_prepend(zeck_error *error, const char *format, ...) {
    if (!error)
        return;
    zeck_error rest = *error;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
    error_append(error, "%s", rest.message);
}

void error_append(zeck_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_from(error, error ? strlen(error->message) : 0, format, arguments);
    va_end(arguments);
}

void error_write_system(zeck_error *error, int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
    char words[128];
    error_append(error, ": %s", strerror_r(code, words, sizeof words));
}

void error_write_memory(zeck_error *error, const char *what, uint64_t bytes) {
    error_write(error, "out of memory for %s", what);
    bool large = bytes >= 1 << 20;
    if (bytes > 0)
        error_append(error, " (%.1f %s)", (double)bytes / (large ? 1 << 20 : 1 << 10),
                     large ? "MiB" : "KiB");
    error_append(error, "; free some, or raise the limit that ulimit -v or the job sets");
}
