#include "format/lmdb/tree.h"

#include <inttypes.h>
#include <string.h>

/* Other versions, word sizes and byte orders have the magic number too, near the same place. */
static bool is_other_lmdb(const struct meta *meta) {
    uint32_t word[8];
    memcpy(word, meta, sizeof word);
    for (size_t i = 0; i < sizeof word / sizeof *word; i++)
        if (word[i] == LMDB_MAGIC || word[i] == __builtin_bswap32(LMDB_MAGIC))
            return true;
    return false;
}

static zeck_status read_first_meta(const struct file *file, struct meta *meta, zeck_error *error) {
    if (file->size == 0)
        return FAIL(error, ZECK_DAMAGED, "is empty");
    *meta = (struct meta){0};
    TRY(file_copy(file, 0, file->size < sizeof *meta ? file->size : sizeof *meta, meta, error));
    if (meta->magic == LMDB_MAGIC && meta->version == LMDB_DATA_VERSION)
        return ZECK_OK;
    if (is_other_lmdb(meta))
        return FAIL(error, ZECK_DAMAGED,
                    "is damaged, or was written by another version of LMDB or with another word "
                    "size or byte order; to bring it across, use mdb_dump -n where it was built "
                    "and mdb_load -n here, or zeck-db export");
    return FAIL(error, ZECK_DAMAGED, "is not a table: it does not begin as an LMDB file does");
}

static bool root_is_sound(const struct meta_tree *tree, size_t last_page) {
    if (tree->depth == 0)
        return tree->root == SIZE_MAX;
    return tree->depth <= TREE_MAX_DEPTH && tree->root >= META_PAGES && tree->root <= last_page;
}

static bool meta_is_sound(const struct meta *meta, size_t number, uint32_t page_size) {
    return meta->head.number == number && meta->head.type == PAGE_META &&
           meta->magic == LMDB_MAGIC && meta->version == LMDB_DATA_VERSION &&
           meta->free_pages.page_size == page_size && meta->last_page >= META_PAGES - 1 &&
           meta->last_page < INT64_MAX / page_size &&
           root_is_sound(&meta->records, meta->last_page) &&
           root_is_sound(&meta->free_pages, meta->last_page);
}

zeck_status tree_open(struct tree *tree, struct file file, zeck_error *error) {
    struct meta meta[META_PAGES];
    TRY(read_first_meta(&file, &meta[0], error));
    uint32_t page_size = meta[0].free_pages.page_size;
    if (file.size < META_PAGES * PAGE_MIN_SIZE || file.size < (uint64_t)META_PAGES * page_size)
        return FAIL(error, ZECK_DAMAGED, "is cut short: it ends inside LMDB's meta pages");
    if (page_size < PAGE_MIN_SIZE || page_size > PAGE_MAX_SIZE || page_size & (page_size - 1))
        return FAIL_DAMAGED(error, "its page size is %" PRIu32, page_size);
    TRY(file_copy(&file, page_size, sizeof *meta, &meta[1], error));
    for (size_t m = 0; m < META_PAGES; m++)
        if (!meta_is_sound(&meta[m], m, page_size))
            return FAIL_PAGE(error, m);

    const struct meta *later = &meta[meta[1].transaction > meta[0].transaction];
    if (later->records.flags != 0)
        return FAIL(error, ZECK_DAMAGED, "is damaged, or is some other LMDB file");
    uint64_t pages = later->last_page + 1;
    if (file.size < pages * page_size)
        return FAIL(error, ZECK_DAMAGED,
                    "is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes", file.size,
                    pages * page_size);
    *tree = (struct tree){.file = file,
                          .page_size = page_size,
                          .pages = pages,
                          .records = {later->records.root, later->records.depth},
                          .free_pages = {later->free_pages.root, later->free_pages.depth}};
    return ZECK_OK;
}

int key_compare(const struct key *a, const struct key *b) {
    int order = memcmp(a->byte, b->byte, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

/* The last node whose key is not above `key`, or else the first. */
static zeck_status search_page(const struct tree *tree, const struct page *page,
                               const struct key *key, struct node *node, zeck_error *error) {
    int low = 0;
    for (int high = page->nodes - 1; low < high;) {
        int middle = (low + high + 1) / 2;
        TRY(page_node(tree, page, middle, node, error));
        if (key_compare(&node->record.key, key) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return page_node(tree, page, low, node, error);
}

/* No record is ever deleted, so a branch's keys are its children's first, and one descent does. */
zeck_status tree_floor(const struct tree *tree, struct key key, struct record *record,
                       zeck_error *error) {
    uint8_t buffer[PAGE_MAX_SIZE];
    struct node node = {.page = tree->records.page};
    for (int height = tree->records.depth; height > 0; height--) {
        struct page page;
        TRY(page_read(tree, node.page, height, buffer, &page, error));
        TRY(search_page(tree, &page, &key, &node, error));
    }
    *record = key_compare(&node.record.key, &key) <= 0 ? node.record : (struct record){0};
    return ZECK_OK;
}
