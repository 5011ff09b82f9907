/* Writes an LMDB 0.9 file from front to back: large values, then the B+ tree, then the meta pages.
 *
 * liblmdb would map the whole file, which `ulimit -v` forbids for a large table. Functions here
 * return 0 or an errno value. */
#ifndef FORMAT_LMDB_TREE_WRITER_H
#define FORMAT_LMDB_TREE_WRITER_H

#include "format/lmdb/tree.h"

/* LMDB takes its page size from the file, so one size serves every machine. */
enum { PAGE_BYTES = 4096 };

struct extent {
    uint64_t first, pages;
};

static inline uint64_t pages_for(uint64_t bytes) {
    return (bytes + PAGE_BYTES - 1) / PAGE_BYTES;
}

/* Every write goes through here, from a buffer that is aligned to a page. */
int pages_write(int descriptor, struct extent extent, const uint8_t *bytes);

/* What comes before a value that has pages of its own. */
struct page_head overflow_head(struct extent extent);

/* Set `descriptor` and `next_page`, and leave the rest zero. The first failure is kept for
 * tree_writer_end, and the calls in between do nothing. */
struct tree_writer {
    _Alignas(PAGE_BYTES) uint8_t page[PAGE_BYTES];
    size_t nodes, node_bytes; /* in `page` */
    int descriptor;
    uint64_t next_page;
    struct meta_tree tree;
    struct child {
        struct key key;
        uint64_t page;
    } * child; /* the pages of the level in hand */
    size_t children;
    int failure;
};

/* Keys must come in order. The second is for a value that fills pages already written. */
void tree_writer_put(struct tree_writer *writer, struct key key, const void *value, size_t size);
void tree_writer_put_written(struct tree_writer *writer, struct key key, struct extent extent);

/* Writes the rest of the tree, and fills in the start of both `meta_pages`. The file is whole once
 * the caller has written those. */
int tree_writer_end(struct tree_writer *writer, uint8_t meta_pages[META_PAGES * PAGE_BYTES]);

#endif
