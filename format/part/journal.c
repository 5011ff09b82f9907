#include "format/part/journal.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "format/base/bytes.h"
#include "format/table/folder.h"

static const uint8_t MAGIC[8] = {'z', 'e', 'c', 'k', 'p', 'a', 'r', 't'};

/* Raise it when a journal changes, or how a table is cut into blocks or a range into runs. */
enum { PART_VERSION = 3 };

/* A tail is the magic, the fields of struct journal, the identity and a checksum. */
enum { FIELDS_SIZE = 13, NAME_SIZE = 64, IDENTITY_SIZE = NAME_SIZE + 11 };

static_assert(sizeof MAGIC + FIELDS_SIZE + IDENTITY_SIZE + CHECKSUM_SIZE == JOURNAL_TAIL_SIZE,
              "the tail is all of these");
static_assert((int)TABLE_NAME_SIZE <= NAME_SIZE, "a name fits");

/* All that must agree for one builder to carry on from another. */
static void put_identity(struct table_id id, uint8_t *at) {
    memset(at, 0, NAME_SIZE);
    table_name(id, (char *)at);
    at += NAME_SIZE;
    bytes_put(&at, 2, PART_VERSION);
    bytes_put(&at, 1, codec_written(id.store));
    bytes_put(&at, 2, sizeof(size_t));
    bytes_put(&at, 2, __BYTE_ORDER__);
    bytes_put(&at, 4, PAGE_BYTES);
}

/* Seven bits to a byte, lowest first, since journals stay in the finished table. */
static void put_number(uint8_t **at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *(*at)++ = (uint8_t)(number | 0x80);
    *(*at)++ = (uint8_t)number;
}

static uint64_t take_number(const uint8_t **at) {
    uint64_t number = 0;
    for (int shift = 0, more = 1; more && shift < 64; shift += 7, ++*at) {
        number |= (uint64_t)(**at & 0x7F) << shift;
        more = **at & 0x80;
    }
    return number;
}

size_t journal_entry_put(uint8_t bytes[JOURNAL_ENTRY_MAX_SIZE], const struct journal_entry *entry) {
    uint8_t *at = bytes;
    put_number(&at, entry->range.first);
    put_number(&at, entry->range.count);
    put_number(&at, entry->range.losses);
    put_number(&at, entry->run.first - entry->range.first);
    put_number(&at, entry->range.count - entry->run.count); /* like the last, most often 0 */
    put_number(&at, entry->run.start);
    return (size_t)(at - bytes);
}

struct journal_entry journal_entry_take(const uint8_t **at) {
    struct journal_entry entry = {0};
    entry.range.first = take_number(at);
    entry.range.count = take_number(at);
    entry.range.losses = take_number(at);
    entry.run.first = entry.range.first + take_number(at);
    entry.run.count = (uint32_t)(entry.range.count - take_number(at));
    entry.run.start = (uint32_t)take_number(at);
    return entry;
}

static uint32_t checksum(const uint8_t *end, uint32_t entries_size) {
    size_t size = journal_size(entries_size);
    return (uint32_t)crc32_z(0, end - size, size - CHECKSUM_SIZE);
}

void journal_seal(struct table_id id, const struct journal *journal, uint8_t *end) {
    uint8_t *at = mempcpy(end - JOURNAL_TAIL_SIZE, MAGIC, sizeof MAGIC);
    bytes_put(&at, 6, journal->chunk.first);
    bytes_put(&at, 2, journal->chunk.pages);
    bytes_put(&at, 4, journal->entries_size);
    bytes_put(&at, 1, (uint64_t)journal->block_level);
    put_identity(id, at);
    at += IDENTITY_SIZE;
    bytes_put(&at, CHECKSUM_SIZE, checksum(end, journal->entries_size));
}

void journal_label(struct table_id id, uint8_t meta_pages[META_PAGES * PAGE_BYTES]) {
    size_t size = (size_t)META_PAGES * PAGE_BYTES;
    memset(meta_pages, 0, size);
    journal_seal(id, &(struct journal){.chunk = {0, META_PAGES}}, meta_pages + size);
}

/* False unless it could be the tail of a journal that stops at page `end`. */
static bool take_tail(const uint8_t *tail, uint64_t end, struct journal *journal) {
    const uint8_t *at = tail + sizeof MAGIC;
    struct extent *chunk = &journal->chunk;
    chunk->first = bytes_take(&at, 6);
    chunk->pages = bytes_take(&at, 2);
    journal->entries_size = (uint32_t)bytes_take(&at, 4);
    journal->block_level = (int)bytes_take(&at, 1);
    return memcmp(tail, MAGIC, sizeof MAGIC) == 0 && chunk->first + chunk->pages == end &&
           journal_size(journal->entries_size) <= chunk->pages * PAGE_BYTES;
}

static enum journal_kind kind_of(struct table_id id, const uint8_t *end, uint32_t entries_size) {
    const uint8_t *sum = end - CHECKSUM_SIZE;
    if (bytes_peek(sum, CHECKSUM_SIZE) != checksum(end, entries_size))
        return JOURNAL_NONE;
    uint8_t identity[IDENTITY_SIZE];
    put_identity(id, identity);
    return memcmp(sum - IDENTITY_SIZE, identity, IDENTITY_SIZE) ? JOURNAL_FOREIGN : JOURNAL_OURS;
}

zeck_status journal_read(const struct file *file, struct table_id id, uint64_t end,
                         enum journal_kind *kind, struct journal *journal, uint8_t **entries,
                         zeck_error *error) {
    *kind = JOURNAL_NONE;
    uint8_t tail[JOURNAL_TAIL_SIZE];
    TRY(file_copy(file, end * PAGE_BYTES - sizeof tail, sizeof tail, tail, error));
    if (!take_tail(tail, end, journal))
        return ZECK_OK;
    size_t size = journal_size(journal->entries_size);
    uint8_t *bytes = malloc(size);
    if (!bytes)
        return FAIL(error, ZECK_SYSTEM, "cannot be read: out of memory");
    zeck_status status = file_copy(file, end * PAGE_BYTES - size, size, bytes, error);
    if (status == ZECK_OK)
        *kind = kind_of(id, bytes + size, journal->entries_size);
    if (*kind == JOURNAL_OURS && entries)
        *entries = bytes;
    else
        free(bytes);
    return status;
}
