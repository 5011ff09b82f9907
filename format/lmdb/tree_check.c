/* Checks every page of both of LMDB's trees: the records, and the lists of free pages. */
#include <stdlib.h>

#include "format/lmdb/tree.h"

struct check {
    const struct tree *tree;
    uint8_t *seen;    /* a bit a page */
    uint8_t *buffers; /* a page for each height */
    bool in_free_pages;
    struct key previous;  /* the last record's key */
    struct key separator; /* what the next record's key must be, unless empty */
    record_visitor *visit;
    void *context;
};

static zeck_status mark(struct check *check, uint64_t page, zeck_error *error) {
    if (page < META_PAGES || page >= check->tree->pages || check->seen[page / 8] >> page % 8 & 1)
        return FAIL_PAGE(error, page);
    check->seen[page / 8] |= (uint8_t)(1U << page % 8);
    return ZECK_OK;
}

static zeck_status mark_overflow(struct check *check, const struct node *node, zeck_error *error) {
    const struct tree *tree = check->tree;
    struct page_head head;
    TRY(file_copy(&tree->file, node->page * tree->page_size, sizeof head, &head, error));
    if (head.number != node->page || head.type != PAGE_OVERFLOW ||
        (uint64_t)head.extent * tree->page_size < sizeof head + node->record.size)
        return FAIL_PAGE(error, node->page);
    for (uint32_t p = 0; p < head.extent; p++)
        TRY(mark(check, node->page + p, error));
    return ZECK_OK;
}

/* The value is a count, then so many page numbers, highest first. */
static zeck_status mark_free_pages(struct check *check, const struct record *record,
                                   zeck_error *error) {
    const struct file *file = &check->tree->file;
    size_t count = 0;
    TRY(file_copy(file, record->offset, sizeof count, &count, error));
    if (record->key.size != sizeof(size_t) || count >= record->size / sizeof count)
        return FAIL_DAMAGED(error, "its list of free pages is unsound");
    for (size_t i = 1, page = 0; i <= count; i++) {
        TRY(file_copy(file, record->offset + i * sizeof page, sizeof page, &page, error));
        TRY(mark(check, page, error));
    }
    return ZECK_OK;
}

static zeck_status check_record(struct check *check, const struct record *record,
                                zeck_error *error) {
    if (key_compare(&check->previous, &record->key) >= 0 ||
        (check->separator.size && key_compare(&check->separator, &record->key) != 0))
        return FAIL_DAMAGED(error, "its keys are out of order");
    check->previous = record->key;
    check->separator.size = 0;
    return check->visit ? check->visit(check->context, record, error) : ZECK_OK;
}

static zeck_status check_leaf_node(struct check *check, const struct node *node,
                                   zeck_error *error) {
    if (node->page)
        TRY(mark_overflow(check, node, error));
    return check->in_free_pages ? mark_free_pages(check, &node->record, error)
                                : check_record(check, &node->record, error);
}

static zeck_status check_page(struct check *check, uint64_t number, int height, zeck_error *error) {
    const struct tree *tree = check->tree;
    struct page page;
    TRY(page_read(tree, number, height, check->buffers + (size_t)(height - 1) * tree->page_size,
                  &page, error));
    TRY(mark(check, number, error));
    for (int at = 0; at < page.nodes; at++) {
        struct node node;
        TRY(page_node(tree, &page, at, &node, error));
        if (height == 1) {
            TRY(check_leaf_node(check, &node, error));
            continue;
        }
        if (at > 0 && node.record.key.size == 0)
            return FAIL_PAGE(error, number);
        if (at > 0)
            check->separator = node.record.key;
        TRY(check_page(check, node.page, height - 1, error));
    }
    return ZECK_OK;
}

static zeck_status check_root(struct check *check, struct root root, zeck_error *error) {
    if (root.depth == 0)
        return ZECK_OK;
    check->buffers = malloc((size_t)root.depth * check->tree->page_size);
    zeck_status status = check->buffers ? check_page(check, root.page, root.depth, error)
                                        : FAIL_MEMORY(error, "its pages");
    free(check->buffers);
    return status;
}

/* LMDB loses no page, so one without a use means that a page has lost nodes. */
static zeck_status check_all_seen(const struct check *check, zeck_error *error) {
    for (uint64_t page = META_PAGES; page < check->tree->pages; page++)
        if (!(check->seen[page / 8] >> page % 8 & 1))
            return FAIL_PAGE(error, page);
    return ZECK_OK;
}

zeck_status tree_check(const struct tree *tree, record_visitor *visit, void *context,
                       zeck_error *error) {
    struct check check = {.tree = tree, .visit = visit, .context = context};
    check.seen = calloc(tree->pages / 8 + 1, 1);
    if (!check.seen)
        return FAIL_BYTES(error, "the list of its pages", tree->pages / 8 + 1);
    zeck_status status = check_root(&check, tree->records, error);
    check.in_free_pages = true;
    if (status == ZECK_OK)
        status = check_root(&check, tree->free_pages, error);
    if (status == ZECK_OK)
        status = check_all_seen(&check, error);
    free(check.seen);
    return status;
}
