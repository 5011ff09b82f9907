#include "tests/support/forged.h"

#include <check.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "format/codec/frame.h"
#include "format/lmdb/tree_writer.h"
#include "format/table/folder.h"
#include "format/table/header.h"
#include "format/table/keys.h"

enum { NONE, BITS, CHANGES, STEPS, CODEC_OFFSET = 7, PLAIN_SIZE = FRAME_OUTCOMES / 8 };

static uint8_t codec_for(struct table_id id) {
    if (id.store != STORE_OUTCOME)
        return id.store == STORE_DEPTH ? STEPS : NONE;
    return id.game->variant.reversed && !id.game->variant.accelerated ? CHANGES : BITS;
}

static void code_values(uint8_t codec, const void *values, uint64_t first, uint32_t count,
                        uint8_t *plain) {
    for (uint32_t j = 0; j < count; j++) {
        if (codec == STEPS) {
            unsigned last = j > 0 ? values_depth(values, first + j - 1) : 0;
            unsigned step = values_depth(values, first + j) - (last & ~1U) + 128;
            plain[j] = (uint8_t)step;
            plain[count + j] = (uint8_t)(step >> 8);
        } else {
            bool before = codec == CHANGES && j >= 2 && values_loss(values, first + j - 2);
            plain[j / 8] |= (uint8_t)((values_loss(values, first + j) ^ before) << j % 8);
        }
    }
}

static void put_chunk(struct tree_writer *writer, struct table_id id, uint64_t number,
                      const void *values, uint64_t first, uint32_t count) {
    uint8_t plain[PLAIN_SIZE] = {0};
    code_values(codec_for(id), values, first, count, plain);
    uint8_t chunk[2 * PLAIN_SIZE];
    uint8_t *packed = chunk + 2 + CHECKSUM_SIZE;
    size_t size = ZSTD_compress(packed, sizeof chunk - 2 - CHECKSUM_SIZE, plain,
                                values_size(id.store, count), 1);
    ck_assert(!ZSTD_isError(size));

    char covered[TABLE_NAME_SIZE + 12];
    table_name(id, covered);
    uint8_t *at = (uint8_t *)covered + strlen(covered);
    bytes_put(&at, 8, first);
    bytes_put(&at, 4, count);
    uLong checksum = crc32_z(0, (uint8_t *)covered, (size_t)(at - (uint8_t *)covered));
    at = chunk;
    bytes_put(&at, 2, CHECKSUM_SIZE + size);
    bytes_put(&at, CHECKSUM_SIZE, crc32_z(checksum, packed, size));
    tree_writer_put(writer, key_make(KEY_CHUNK, number), chunk, (size_t)(at - chunk) + size);
}

static void put_header(struct tree_writer *writer, struct table_id id,
                       const struct summary *summary) {
    uint8_t header[HEADER_MAX_SIZE];
    size_t size = header_encode(id, summary, header);
    header[CODEC_OFFSET] = codec_for(id);
    bytes_put(&(uint8_t *){header + size - CHECKSUM_SIZE}, CHECKSUM_SIZE,
              crc32_z(0, header, size - CHECKSUM_SIZE));
    tree_writer_put(writer, key_make(KEY_HEADER, 0), header, size);
}

static void put_run(struct tree_writer *writer, uint64_t chunk, uint64_t first, uint64_t count) {
    uint8_t record[12] = {0};
    uint8_t *at = record;
    bytes_put(&at, 4, count);
    bytes_put(&at, 4, chunk);
    tree_writer_put(writer, key_make(KEY_RUN, first), record, sizeof record);
}

void forged_write(struct table_id id, const struct summary *summary, const void *values,
                  uint64_t count, uint32_t frame) {
    char name[TABLE_NAME_SIZE];
    table_name(id, name);
    (void)unlink(name);
    struct tree_writer writer = {.descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, 0644),
                                 .next_page = META_PAGES};
    for (uint64_t first = 0; first < count; first += frame)
        put_chunk(&writer, id, first / frame, values, first, (uint32_t)MIN(frame, count - first));
    put_header(&writer, id, summary);
    for (uint64_t first = 0; first < count; first += frame)
        put_run(&writer, first / frame, first, MIN(frame, count - first));

    _Alignas(PAGE_BYTES) uint8_t meta_pages[META_PAGES * PAGE_BYTES] = {0};
    ck_assert_int_eq(tree_writer_end(&writer, meta_pages), 0);
    ck_assert_int_eq(pages_write(writer.descriptor, (struct extent){0, META_PAGES}, meta_pages), 0);
    ck_assert_int_eq(close(writer.descriptor), 0);
}
