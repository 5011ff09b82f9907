#include "format/part/part_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FLAGS = O_RDWR | O_CLOEXEC | O_NOFOLLOW, CREATE_FLAGS = OPEN_FLAGS | O_CREAT | O_EXCL };

/* Returns 0 or an errno value, which is ENOENT if `path` does not lead to this file. */
static int match_name(const struct part_file *file, const char *path) {
    struct stat held;
    struct stat named;
    if (fstat(file->descriptor, &held) != 0 || stat(path, &named) != 0)
        return errno == ESTALE ? ENOENT : errno; /* NFS's word for a file removed elsewhere */
    return held.st_dev == named.st_dev && held.st_ino == named.st_ino ? 0 : ENOENT;
}

/* Returns 0 or an errno value. A file system without locks is no failure. */
static int lock(struct part_file *file) {
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) == 0)
        file->exclusive = true;
    else if (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP)
        return errno;
    return 0;
}

/* The last holder may remove the name at any moment until the lock is ours, and then we retry. */
zeck_status part_file_open(struct part_file *file, const char *folder, struct table_id id,
                           zeck_error *error) {
    *file = (struct part_file){.folder = folder, .id = id, .descriptor = -1};
    TRY(table_path(folder, id, PART_SUFFIX, file->path, error));
    int failure = ENOENT;
    while (failure == ENOENT) {
        file->descriptor = open(file->path, CREATE_FLAGS, 0666);
        file->exclusive = file->descriptor >= 0;
        if (!file->exclusive && errno != EEXIST)
            return FAIL_SYSTEM(error, errno, "cannot create %s", file->path);
        if (!file->exclusive)
            file->descriptor = open(file->path, OPEN_FLAGS);
        failure = file->descriptor < 0 ? errno : lock(file);
        if (failure || (failure = match_name(file, file->path)))
            part_file_close(file, true);
    }
    if (failure == EWOULDBLOCK)
        return FAIL(error, ZECK_BUSY,
                    "another builder holds %s n=%" PRIu32 " (%s); try again later", id.game->name,
                    id.n, file->path);
    return failure ? FAIL_SYSTEM(error, failure, "cannot open %s", file->path) : ZECK_OK;
}

void part_file_close(struct part_file *file, bool keep) {
    if (file->descriptor < 0)
        return;
    if (!keep && match_name(file, file->path) == 0)
        unlink(file->path);
    close(file->descriptor);
    file->descriptor = -1;
}

static zeck_status fail_lost(const struct part_file *file, zeck_error *error) {
    return FAIL(error, ZECK_BUSY,
                "%s was removed, or taken over by another builder; try again later", file->path);
}

zeck_status part_file_check(const struct part_file *file, zeck_error *error) {
    int failure = match_name(file, file->path);
    if (failure == ENOENT)
        return fail_lost(file, error);
    return failure ? FAIL_SYSTEM(error, failure, "cannot find %s", file->path) : ZECK_OK;
}

zeck_status part_file_status(const struct part_file *file, int failure, zeck_error *error) {
    if (!failure)
        return ZECK_OK;
    TRY(part_file_check(file, error));
    error_write_system(error, failure, "cannot write %s", file->path);
    if (failure == EFBIG)
        error_append(error, "; raise the file-size limit and run the same command again");
    else if (failure == ENOSPC || failure == EDQUOT)
        error_append(error, "; make room and run the same command again");
    return ZECK_SYSTEM;
}

zeck_status part_file_write(const struct part_file *file, struct extent extent,
                            const uint8_t *bytes, zeck_error *error) {
    TRY(part_file_check(file, error));
    TRY(part_file_status(file, pages_write(file->descriptor, extent, bytes), error));
    sync_file_range(file->descriptor, (off_t)(extent.first * PAGE_BYTES), 0,
                    SYNC_FILE_RANGE_WRITE); /* part_file_sync sees any failure */
    return ZECK_OK;
}

zeck_status part_file_sync(const struct part_file *file, zeck_error *error) {
    return part_file_status(file, fdatasync(file->descriptor) == 0 ? 0 : errno, error);
}

/* Returns 0 or an errno value. */
static int fill_copy(int from, int to, const uint8_t *meta_pages, uint64_t pages) {
    int failure = pages_write(to, (struct extent){0, META_PAGES}, meta_pages);
    off_t end = (off_t)(pages * PAGE_BYTES);
    for (off_t in = (off_t)META_PAGES * PAGE_BYTES, out = in; !failure && in < end;) {
        ssize_t copied = copy_file_range(from, &in, to, &out, (size_t)(end - in), 0);
        if (copied == 0 || (copied < 0 && errno != EINTR))
            failure = copied == 0 ? EIO : errno;
    }
    return failure || fdatasync(to) == 0 ? failure : errno;
}

/* Every copy has one name, so none is left behind for long. If two builders copy at once, either
 * may rename the later copy, whose maker then has the part. */
zeck_status part_file_replace(struct part_file *file, const uint8_t *meta_pages, uint64_t pages,
                              zeck_error *error) {
    char path[PATH_MAX];
    TRY(table_path(file->folder, file->id, ".copy" PART_SUFFIX, path, error));
    unlink(path);
    int copy = open(path, CREATE_FLAGS, 0666);
    if (copy < 0)
        return errno == EEXIST ? fail_lost(file, error)
                               : FAIL_SYSTEM(error, errno, "cannot create %s", path);
    int original = file->descriptor;
    file->descriptor = copy;
    file->exclusive = true;
    int failure = lock(file);
    if (!failure)
        failure = fill_copy(original, copy, meta_pages, pages);
    if (!failure && match_name(file, path) == 0 && rename(path, file->path) != 0 && errno != ENOENT)
        failure = errno;
    close(original);
    if (!failure)
        return part_file_check(file, error);
    unlink(path);
    return FAIL_SYSTEM(error, failure, "cannot copy %s in order to resume it", file->path);
}

/* No other file has this one's inode number, so nothing is overwritten. A rename goes by name, and
 * may catch the file of a builder who has just taken over, which is then put back. */
zeck_status part_file_set_aside(const struct part_file *file, char aside[PATH_MAX],
                                zeck_error *error) {
    struct stat held;
    if (fstat(file->descriptor, &held) != 0)
        return part_file_status(file, errno, error);
    char suffix[64];
    snprintf(suffix, sizeof suffix, ".aside-%ju" PART_SUFFIX, (uintmax_t)held.st_ino);
    TRY(table_path(file->folder, file->id, suffix, aside, error));
    if (rename(file->path, aside) != 0)
        return part_file_status(file, errno, error);
    if (match_name(file, aside) == 0)
        return ZECK_OK;
    return rename(aside, file->path) == 0 ? fail_lost(file, error)
                                          : FAIL_SYSTEM(error, errno, "cannot rename %s", aside);
}

/* A link made from the descriptor cannot be to another builder's file. Where there are no hard
 * links, setting the file aside first does as well. */
zeck_status part_file_publish(const struct part_file *file, bool *taken, zeck_error *error) {
    char final[PATH_MAX];
    char own[PATH_MAX];
    TRY(table_path(file->folder, file->id, "", final, error));
    TRY(part_file_check(file, error));
    snprintf(own, sizeof own, "/proc/self/fd/%d", file->descriptor);
    bool linked = linkat(AT_FDCWD, own, AT_FDCWD, final, AT_SYMLINK_FOLLOW) == 0;
    *taken = !linked && errno == EEXIST;
    if (linked || *taken)
        return ZECK_OK;
    TRY(part_file_set_aside(file, own, error));
    if (rename(own, final) != 0)
        return FAIL_SYSTEM(error, errno, "cannot rename %s to %s", own, final);
    return ZECK_OK;
}
