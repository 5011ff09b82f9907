/* The bytes of a file, read with pread: a map would turn a file cut short into SIGBUS.
 *
 * This module and those that parse its bytes know no file names. Their messages lack a subject,
 * as in "is cut short", which their callers supply. */
#ifndef FORMAT_BASE_FILE_H
#define FORMAT_BASE_FILE_H

#include <stddef.h>

#include "format/base/error.h"

#define FAIL_DAMAGED(error, ...) FAIL(error, ZECK_DAMAGED, "is damaged: " __VA_ARGS__)

enum { KEPT_PAGE_SIZE = 4096, KEPT_PAGES = 512 };

/* Pages that one thread has lately fetched, from any of its files. It starts as zeros. */
struct kept_pages {
    struct kept_page {
        uint64_t serial, number;
    } page[KEPT_PAGES];
    uint8_t bytes[KEPT_PAGES][KEPT_PAGE_SIZE];
};

struct file {
    uint64_t size;
    struct kept_pages *kept; /* or NULL, and then threads may share the file */
    int descriptor;          /* or -1 */
    uint64_t serial;         /* among the files that share `kept`, from 1 */
};

zeck_status file_copy(const struct file *file, uint64_t offset, size_t size, void *buffer,
                      zeck_error *error);

/* For what will be wanted again. Points *bytes into a kept page, which lasts until the next fetch,
 * or else at `buffer`. */
zeck_status file_fetch(const struct file *file, uint64_t offset, size_t size, void *buffer,
                       const uint8_t **bytes, zeck_error *error);

/* Closes the descriptor, if it has one. */
void file_close(struct file *file);

#endif
