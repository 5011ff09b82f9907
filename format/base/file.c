#include "format/base/file.h"

#include <errno.h>
#include <unistd.h>

zeck_status file_copy(const struct file *file, uint64_t offset, size_t size, void *buffer,
                      zeck_error *error) {
    if (offset > file->size || size > file->size - offset)
        return FAIL_DAMAGED(error, "it points past its own end");
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(file->descriptor, (uint8_t *)buffer + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return FAIL(error, ZECK_DAMAGED, "was cut short while it was being read");
        if (got < 0 && errno != EINTR)
            return FAIL_SYSTEM(error, errno, "cannot be read");
        done += got > 0 ? (size_t)got : 0;
    }
    return ZECK_OK;
}

zeck_status file_fetch(const struct file *file, uint64_t offset, size_t size, void *buffer,
                       const uint8_t **bytes, zeck_error *error) {
    uint64_t number = offset / KEPT_PAGE_SIZE;
    size_t within = offset % KEPT_PAGE_SIZE;
    *bytes = buffer;
    if (!file->kept || within + size > KEPT_PAGE_SIZE || number >= file->size / KEPT_PAGE_SIZE)
        return file_copy(file, offset, size, buffer, error);

    size_t at = ((number + (file->serial << 20)) * 0x9E3779B97F4A7C15U >> 40) % KEPT_PAGES;
    struct kept_page *page = &file->kept->page[at];
    if (page->serial != file->serial || page->number != number) {
        page->serial = 0;
        TRY(file_copy(file, offset - within, KEPT_PAGE_SIZE, file->kept->bytes[at], error));
        *page = (struct kept_page){file->serial, number};
    }
    *bytes = file->kept->bytes[at] + within;
    return ZECK_OK;
}

void file_close(struct file *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}
