/* The keys of a table's records: a letter, then a big-endian number. */
#ifndef FORMAT_TABLE_KEYS_H
#define FORMAT_TABLE_KEYS_H

#include "format/base/bytes.h"
#include "format/lmdb/tree.h"

enum key_kind {
    KEY_CHUNK = 'C',  /* by its number: many runs, end to end */
    KEY_HEADER = 'H', /* number 0 only */
    KEY_RUN = 'R',    /* by its first index: where the run lies */
};

static inline struct key key_make(enum key_kind kind, uint64_t number) {
    struct key key = {.size = KEY_MAX_SIZE, .byte = {(uint8_t)kind}};
    uint8_t *at = &key.byte[1];
    bytes_put(&at, 8, number);
    return key;
}

static inline bool key_is(const struct key *key, enum key_kind kind) {
    return key->size == KEY_MAX_SIZE && key->byte[0] == kind;
}

static inline uint64_t key_number(const struct key *key) {
    return bytes_peek(&key->byte[1], 8);
}

/* Finds the record with exactly this key. Returns ZECK_NOT_COVERED, and no words, without one. */
static inline zeck_status key_find(const struct tree *tree, enum key_kind kind, uint64_t number,
                                   struct record *record, zeck_error *error) {
    struct key key = key_make(kind, number);
    TRY(tree_floor(tree, key, record, error));
    return key_compare(&record->key, &key) == 0 ? ZECK_OK : ZECK_NOT_COVERED;
}

#endif
