#include "format/lmdb/page.h"

#include <string.h>

zeck_status page_read(const struct tree *tree, uint64_t number, int height, void *buffer,
                      struct page *page, zeck_error *error) {
    if (number < META_PAGES || number >= tree->pages)
        return FAIL_PAGE(error, number);
    TRY(file_fetch(&tree->file, number * tree->page_size, tree->page_size, buffer, &page->bytes,
                   error));
    struct page_head *head = &page->head;
    memcpy(head, page->bytes, sizeof *head);
    page->nodes = (head->lower - (int)sizeof *head) / (int)sizeof(uint16_t);
    if (head->number != number || head->type != (height > 1 ? PAGE_BRANCH : PAGE_LEAF) ||
        page->nodes < 1 || head->lower % 2 || head->lower > head->upper ||
        head->upper > tree->page_size)
        return FAIL_PAGE(error, number);
    return ZECK_OK;
}

/* Finds the value of a leaf's node, whose key ends `at` bytes into the page. */
static bool place_value(const struct tree *tree, const struct page *page, struct node_head head,
                        size_t at, struct node *node) {
    size_t room = tree->page_size - at;
    node->record.size = head.size;
    if (head.flags == 0) {
        node->record.offset = page->head.number * (uint64_t)tree->page_size + at;
        return head.size <= room;
    }

    size_t first = 0;
    if (head.flags != NODE_OVERFLOWS || room < sizeof first)
        return false;
    memcpy(&first, page->bytes + at, sizeof first);
    node->page = first;
    node->record.offset = node->page * tree->page_size + sizeof(struct page_head);
    return first >= META_PAGES && first < tree->pages &&
           node->record.offset + head.size <= tree->pages * tree->page_size;
}

zeck_status page_node(const struct tree *tree, const struct page *page, int at, struct node *node,
                      zeck_error *error) {
    uint16_t start = 0;
    struct node_head head;
    memcpy(&start, page->bytes + sizeof page->head + (size_t)at * sizeof start, sizeof start);
    if (start < page->head.upper || start % 2 || start > tree->page_size - sizeof head)
        return FAIL_PAGE(error, page->head.number);
    memcpy(&head, page->bytes + start, sizeof head);
    size_t key_end = start + sizeof head + head.key_size;
    if (key_end > tree->page_size)
        return FAIL_PAGE(error, page->head.number);

    *node = (struct node){0};
    struct key *key = &node->record.key;
    key->size = head.key_size < KEY_MAX_SIZE ? head.key_size : KEY_MAX_SIZE;
    memcpy(key->byte, page->bytes + start + sizeof head, key->size);
    if (page->head.type == PAGE_BRANCH)
        node->page = head.size | (uint64_t)head.flags << 32;
    else if (!place_value(tree, page, head, key_end, node))
        return FAIL_PAGE(error, page->head.number);
    return ZECK_OK;
}
