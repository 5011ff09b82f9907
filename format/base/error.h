/* How a failure travels from where it happens to the caller. */
#ifndef FORMAT_BASE_ERROR_H
#define FORMAT_BASE_ERROR_H

#include "zeck_types.h"

/* Writes the message into `error`, which may be NULL. */
__attribute__((format(printf, 2, 3))) void error_write(zeck_error *error, const char *format, ...);

/* Add to the message that is there. */
__attribute__((format(printf, 2, 3))) void error_prepend(zeck_error *error, const char *format,
                                                         ...);
__attribute__((format(printf, 2, 3))) void error_append(zeck_error *error, const char *format, ...);

/* As error_write, followed by ": " and the system's words for the errno value `code`. */
__attribute__((format(printf, 3, 4))) void error_write_system(zeck_error *error, int code,
                                                              const char *format, ...);

/* Says that there was no memory for `what`, how much that takes unless `bytes` is 0, and a remedy.
 */
void error_write_memory(zeck_error *error, const char *what, uint64_t bytes);

/* Use as `return FAIL(...)`. They are macros so that static analysis sees the status. */
#define FAIL(error, status, ...) (error_write(error, __VA_ARGS__), status)
#define FAIL_SYSTEM(error, code, ...) (error_write_system(error, code, __VA_ARGS__), ZECK_SYSTEM)
#define FAIL_BYTES(error, what, bytes) (error_write_memory(error, what, bytes), ZECK_SYSTEM)
#define FAIL_MEMORY(error, what) FAIL_BYTES(error, what, 0) /* for what is always small */

/* Passes a failure on. Use it only where there is nothing to release. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        zeck_status tried_ = (call);                                                               \
        if (tried_ != ZECK_OK)                                                                     \
            return tried_;                                                                         \
    } while (0)

#endif
