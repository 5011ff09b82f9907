/* The pages of an LMDB 0.9 file, which are in the word size and byte order of their writer. */
#ifndef FORMAT_LMDB_PAGE_H
#define FORMAT_LMDB_PAGE_H

#include <assert.h>
#include <stdbool.h>

#include "format/base/file.h"

enum { KEY_MAX_SIZE = 9 };

struct key {
    size_t size;
    uint8_t byte[KEY_MAX_SIZE];
};

struct record {
    struct key key;
    uint64_t offset; /* of the value in the file; the value lies wholly inside it */
    uint32_t size;
};

struct root {
    uint64_t page;
    int depth; /* 0 for an empty tree */
};

struct tree {
    struct file file;
    uint32_t page_size;
    uint64_t pages;
    struct root records, free_pages;
};

enum { PAGE_MIN_SIZE = 512, PAGE_MAX_SIZE = 32768, META_PAGES = 2 };

enum page_type { PAGE_BRANCH = 1, PAGE_LEAF = 2, PAGE_OVERFLOW = 4, PAGE_META = 8 };

struct page_head {
    size_t number;
    uint16_t unused, type;
    union {
        struct {
            uint16_t lower, upper; /* the gap between the nodes' offsets and the nodes */
        };
        uint32_t extent; /* how many pages an overflow value takes */
    };
};

struct node_head {
    uint32_t size;  /* of a leaf's value; in a branch, the low bits of the child's number */
    uint16_t flags; /* in a branch, the high bits */
    uint16_t key_size;
};

enum { NODE_OVERFLOWS = 1 };

static_assert(sizeof(struct page_head) == sizeof(size_t) + 8, "as LMDB's MDB_page");
static_assert(sizeof(struct node_head) == 8, "as LMDB's MDB_node");

#define LMDB_MAGIC 0xBEEFC0DEU

enum { LMDB_DATA_VERSION = 1, TREE_MAX_DEPTH = 32 };

struct meta_tree {
    uint32_t page_size; /* set in the tree of free pages only */
    uint16_t flags, depth;
    size_t branch_pages, leaf_pages, overflow_pages, entries, root;
};

struct meta {
    struct page_head head;
    uint32_t magic, version;
    size_t address, map_size;
    struct meta_tree free_pages, records;
    size_t last_page, transaction;
};

static_assert(sizeof(struct meta) == 15 * sizeof(size_t) + 32, "as LMDB's MDB_meta");

/* A branch or leaf whose head is sound. */
struct page {
    const uint8_t *bytes;
    struct page_head head;
    int nodes;
};

struct node {
    struct record record; /* in a branch, only the key counts */
    uint64_t page;        /* a branch's child, or the first page of an overflow value, or else 0 */
};

/* `height` is 1 for a leaf. `buffer` has room for a page. */
zeck_status page_read(const struct tree *tree, uint64_t number, int height, void *buffer,
                      struct page *page, zeck_error *error);

zeck_status page_node(const struct tree *tree, const struct page *page, int at, struct node *node,
                      zeck_error *error);

/* Returns ZECK_DAMAGED. */
#define FAIL_PAGE(error, number)                                                                   \
    FAIL_DAMAGED(error, "page %llu of its tree is unsound", (unsigned long long)(number))

#endif
