#include "format/part/checkpoint.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "format/base/bytes.h"
#include "format/base/error.h"

#define CHECKPOINT_SUFFIX ".checkpoint" PART_SUFFIX
#define DRAFT_SUFFIX ".draft" PART_SUFFIX

/* Raise it when a section changes, or how blocks are laid out, ordered or shared among ranks. */
enum { CHECKPOINT_VERSION = 1 };

enum {
    NAME_SIZE = 64,
    IDENTITY_SIZE = NAME_SIZE + 4,
    HEAD_SIZE = IDENTITY_SIZE + 7 + CHECKSUM_SIZE,
    /* No two ranks write to one page, which NFS would write whole from each. */
    ALIGNMENT = 64 << 10,
};

static_assert((int)TABLE_NAME_SIZE <= NAME_SIZE, "a name fits");

static uint32_t head_checksum(const uint8_t head[HEAD_SIZE]) {
    return (uint32_t)crc32_z(0, head, HEAD_SIZE - CHECKSUM_SIZE);
}

static void put_head(const struct checkpoint *checkpoint, uint8_t head[HEAD_SIZE]) {
    memset(head, 0, NAME_SIZE);
    table_name(checkpoint->id, (char *)head);
    uint8_t *at = head + NAME_SIZE;
    bytes_put(&at, 2, CHECKPOINT_VERSION);
    bytes_put(&at, 2, __BYTE_ORDER__);
    bytes_put(&at, 1, (uint64_t)checkpoint->level);
    bytes_put(&at, 2, (uint64_t)checkpoint->ranks);
    bytes_put(&at, 4, checkpoint->layer);
    bytes_put(&at, CHECKSUM_SIZE, head_checksum(head));
}

static zeck_status take_head(struct checkpoint *checkpoint, const uint8_t head[HEAD_SIZE],
                             const char *path, zeck_error *error) {
    if (bytes_peek(head + HEAD_SIZE - CHECKSUM_SIZE, CHECKSUM_SIZE) != head_checksum(head))
        return FAIL(error, ZECK_DAMAGED, "%s is damaged", path);
    uint8_t expected[HEAD_SIZE];
    put_head(checkpoint, expected);
    if (memcmp(head, expected, IDENTITY_SIZE) != 0)
        return FAIL(error, ZECK_BAD_INPUT,
                    "%s is the checkpoint of another table, version of zeck or kind of machine; "
                    "finish it there, or remove it to start afresh",
                    path);
    const uint8_t *at = head + IDENTITY_SIZE;
    int level = (int)bytes_take(&at, 1);
    int ranks = (int)bytes_take(&at, 2);
    if (ranks != checkpoint->ranks)
        return FAIL(error, ZECK_BAD_INPUT,
                    "%s was saved by %d rank%s, and cannot be resumed by %d; run with %d, or "
                    "remove it to start afresh",
                    path, ranks, ranks == 1 ? "" : "s", checkpoint->ranks, ranks);
    checkpoint->level = level;
    checkpoint->layer = (uint32_t)bytes_take(&at, 4);
    return ZECK_OK;
}

zeck_status checkpoint_find(struct checkpoint *checkpoint, const char *folder, struct table_id id,
                            int ranks, zeck_error *error) {
    *checkpoint = (struct checkpoint){folder, id, .ranks = ranks};
    char path[PATH_MAX];
    TRY(table_path(folder, id, CHECKPOINT_SUFFIX, path, error));
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT ? ZECK_OK : FAIL_SYSTEM(error, errno, "cannot open %s", path);
    uint8_t head[HEAD_SIZE] = {0};
    int failure = read(descriptor, head, sizeof head) < 0 ? errno : 0;
    close(descriptor);
    return failure ? FAIL_SYSTEM(error, failure, "cannot read %s", path)
                   : take_head(checkpoint, head, path, error);
}

static void remove_file(const char *folder, struct table_id id, const char *suffix) {
    char path[PATH_MAX];
    if (table_path(folder, id, suffix, path, NULL) == ZECK_OK)
        unlink(path);
}

void checkpoint_remove_draft(const char *folder, struct table_id id) {
    remove_file(folder, id, DRAFT_SUFFIX);
}

void checkpoint_remove(const char *folder, struct table_id id) {
    remove_file(folder, id, DRAFT_SUFFIX);
    remove_file(folder, id, CHECKPOINT_SUFFIX);
}

/* Returns 0 or an errno value. */
static int sync_and_close(FILE *file) {
    int failure = fflush(file) == 0 && fdatasync(fileno(file)) == 0 ? 0 : errno;
    return fclose(file) == 0 || failure ? failure : errno;
}

zeck_status checkpoint_begin(const struct checkpoint *checkpoint, zeck_error *error) {
    char path[PATH_MAX];
    TRY(table_path(checkpoint->folder, checkpoint->id, DRAFT_SUFFIX, path, error));
    unlink(path);
    FILE *file = fopen(path, "wxe");
    if (!file)
        return FAIL_SYSTEM(error, errno, "cannot create %s", path);
    uint8_t head[HEAD_SIZE];
    put_head(checkpoint, head);
    fwrite(head, 1, sizeof head, file); /* into the buffer, so a failure shows below */
    int failure = sync_and_close(file);
    return failure ? FAIL_SYSTEM(error, failure, "cannot write %s", path) : ZECK_OK;
}

zeck_status checkpoint_commit(const struct checkpoint *checkpoint, zeck_error *error) {
    char draft[PATH_MAX];
    char path[PATH_MAX];
    TRY(table_path(checkpoint->folder, checkpoint->id, DRAFT_SUFFIX, draft, error));
    TRY(table_path(checkpoint->folder, checkpoint->id, CHECKPOINT_SUFFIX, path, error));
    if (rename(draft, path) != 0)
        return FAIL_SYSTEM(error, errno, "cannot rename %s to %s", draft, path);
    return folder_sync(checkpoint->folder, error);
}

uint64_t section_room(uint64_t bytes) {
    return (bytes + CHECKSUM_SIZE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* The checksum starts from the head's and the offset, so a section is sound only in its place. */
void section_open(struct section *section, const struct checkpoint *checkpoint, uint64_t earlier,
                  bool writes) {
    uint8_t head[HEAD_SIZE];
    put_head(checkpoint, head);
    section->file = NULL;
    section->writes = writes;
    section->checksum = head_checksum(head) + (uint32_t)(earlier / ALIGNMENT);
    section->failure = 0;
    if (table_path(checkpoint->folder, checkpoint->id, writes ? DRAFT_SUFFIX : CHECKPOINT_SUFFIX,
                   section->path, NULL) != ZECK_OK)
        section->failure = ENAMETOOLONG;
    else if (!(section->file = fopen(section->path, writes ? "r+e" : "re")) ||
             setvbuf(section->file, section->buffer, _IOFBF, sizeof section->buffer) != 0 ||
             fseeko(section->file, (off_t)(ALIGNMENT + earlier), SEEK_SET) != 0)
        section->failure = errno;
}

void section_copy(struct section *section, void *bytes, size_t size) {
    if (section->failure)
        return;
    FILE *file = section->file;
    if ((section->writes ? fwrite(bytes, 1, size, file) : fread(bytes, 1, size, file)) < size)
        section->failure = ferror(file) ? errno : EOF;
    section->checksum = (uint32_t)crc32_z(section->checksum, bytes, size);
}

zeck_status section_close(struct section *section, zeck_error *error) {
    uint32_t expected = section->checksum;
    uint32_t found = expected;
    section_copy(section, &found, sizeof found);
    int failure = section->failure;
    if (section->file && section->writes && !failure)
        failure = sync_and_close(section->file);
    else if (section->file)
        fclose(section->file);
    if (failure == EOF || (!failure && found != expected))
        return FAIL(error, ZECK_DAMAGED, "%s is damaged", section->path);
    if (failure)
        return FAIL_SYSTEM(error, failure, "cannot %s %s", section->writes ? "write" : "read",
                           section->path);
    return ZECK_OK;
}
