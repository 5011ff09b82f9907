#include "format/lmdb/tree_writer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "format/base/array.h"

enum {
    PAGE_ROOM = PAGE_BYTES - sizeof(struct page_head),
    OFFSET_SIZE = sizeof(uint16_t),
    NODE_MAX_SIZE = PAGE_ROOM / 2 - OFFSET_SIZE, /* LMDB's limit, so that any page can be split */
    MAX_CHILDREN = PAGE_ROOM / (OFFSET_SIZE + sizeof(struct node_head) + KEY_MAX_SIZE + 1),
    FREE_PAGES_FLAGS = 0x4008, /* MDB_NOSUBDIR | MDB_INTEGERKEY */
};

int pages_write(int descriptor, struct extent extent, const uint8_t *bytes) {
    size_t size = extent.pages * PAGE_BYTES;
    for (size_t done = 0; done < size;) {
        ssize_t wrote = pwrite(descriptor, bytes + done, size - done,
                               (off_t)(extent.first * PAGE_BYTES + done));
        if (wrote < 0 && errno != EINTR)
            return errno;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return 0;
}

struct page_head overflow_head(struct extent extent) {
    return (struct page_head){
        .number = extent.first, .type = PAGE_OVERFLOW, .extent = (uint32_t)extent.pages};
}

static void append_pages(struct tree_writer *writer, uint64_t pages, const uint8_t *bytes) {
    if (!writer->failure)
        writer->failure =
            pages_write(writer->descriptor, (struct extent){writer->next_page, pages}, bytes);
    writer->next_page += pages;
}

static size_t node_size(const struct key *key, size_t value_size) {
    return (sizeof(struct node_head) + key->size + value_size + 1) / 2 * 2;
}

/* Offsets fill a page from its head, and nodes from its end. Returns the place for the value. */
static uint8_t *add_node(struct tree_writer *writer, struct node_head head, const struct key *key,
                         size_t value_size) {
    writer->node_bytes += node_size(key, value_size);
    uint16_t start = (uint16_t)(PAGE_BYTES - writer->node_bytes);
    memcpy(writer->page + sizeof(struct page_head) + writer->nodes++ * OFFSET_SIZE, &start,
           OFFSET_SIZE);
    head.key_size = (uint16_t)key->size;
    return mempcpy(mempcpy(writer->page + start, &head, sizeof head), key->byte, key->size);
}

/* Returns the page's number. */
static uint64_t end_page(struct tree_writer *writer, enum page_type type) {
    struct page_head head = {.number = writer->next_page,
                             .type = (uint16_t)type,
                             .lower = (uint16_t)(sizeof head + writer->nodes * OFFSET_SIZE),
                             .upper = (uint16_t)(PAGE_BYTES - writer->node_bytes)};
    memcpy(writer->page, &head, sizeof head);
    append_pages(writer, 1, writer->page);
    memset(writer->page, 0, PAGE_BYTES);
    writer->nodes = writer->node_bytes = 0;
    return head.number;
}

static void end_leaf(struct tree_writer *writer) {
    if (writer->nodes > 0)
        writer->child[writer->children - 1].page = end_page(writer, PAGE_LEAF);
}

static void add_record(struct tree_writer *writer, struct key key, struct node_head head,
                       const void *bytes, size_t size) {
    if ((writer->nodes + 1) * OFFSET_SIZE + writer->node_bytes + node_size(&key, size) > PAGE_ROOM)
        end_leaf(writer);
    if (writer->nodes == 0) {
        struct child *child = array_grow(writer->child, writer->children, sizeof *child);
        if (!child) {
            writer->failure = ENOMEM;
            return;
        }
        writer->child = child;
        child[writer->children++].key = key;
    }
    memcpy(add_node(writer, head, &key, size), bytes, size);
    writer->tree.entries++;
}

static void add_overflow_record(struct tree_writer *writer, struct key key, struct extent extent,
                                size_t size) {
    size_t first = extent.first;
    add_record(writer, key, (struct node_head){.size = (uint32_t)size, .flags = NODE_OVERFLOWS},
               &first, sizeof first);
    writer->tree.overflow_pages += extent.pages;
}

void tree_writer_put_written(struct tree_writer *writer, struct key key, struct extent extent) {
    add_overflow_record(writer, key, extent, extent.pages * PAGE_BYTES - sizeof(struct page_head));
}

void tree_writer_put(struct tree_writer *writer, struct key key, const void *value, size_t size) {
    if (node_size(&key, size) <= NODE_MAX_SIZE) {
        add_record(writer, key, (struct node_head){.size = (uint32_t)size}, value, size);
        return;
    }
    struct extent extent = {writer->next_page, pages_for(sizeof(struct page_head) + size)};
    uint8_t *bytes = aligned_alloc(PAGE_BYTES, extent.pages * PAGE_BYTES);
    if (!bytes) {
        writer->failure = ENOMEM;
        return;
    }
    struct page_head head = overflow_head(extent);
    memset(bytes + (extent.pages - 1) * PAGE_BYTES, 0, PAGE_BYTES);
    memcpy(mempcpy(bytes, &head, sizeof head), value, size);
    append_pages(writer, extent.pages, bytes);
    free(bytes);
    add_overflow_record(writer, key, extent, size);
}

/* Replaces the children by their parents, shared evenly, as LMDB needs two or more in each. */
static void write_branches(struct tree_writer *writer) {
    struct child *child = writer->child;
    size_t parents = (writer->children + MAX_CHILDREN - 1) / MAX_CHILDREN;
    for (size_t p = 0, c = 0; p < parents; p++) {
        struct key first = child[c].key;
        for (size_t end = c + (writer->children - c) / (parents - p); c < end; c++) {
            struct node_head head = {.size = (uint32_t)child[c].page,
                                     .flags = (uint16_t)(child[c].page >> 32)};
            add_node(writer, head, writer->nodes > 0 ? &child[c].key : &(struct key){0}, 0);
        }
        child[p] = (struct child){first, end_page(writer, PAGE_BRANCH)};
    }
    writer->children = parents;
    writer->tree.branch_pages += parents;
}

/* mdb_load takes the map size as the limit for a copy, so leave room. */
static size_t map_size(uint64_t bytes) {
    uint64_t mebibyte = 1 << 20;
    return (size_t)(((bytes + bytes / 16) / mebibyte + 8) * mebibyte);
}

int tree_writer_end(struct tree_writer *writer, uint8_t meta_pages[META_PAGES * PAGE_BYTES]) {
    end_leaf(writer);
    struct meta_tree *tree = &writer->tree;
    tree->leaf_pages = writer->children;
    for (tree->depth = writer->children > 0; writer->children > 1; tree->depth++)
        write_branches(writer);
    tree->root = writer->children > 0 ? writer->child[0].page : SIZE_MAX;
    free(writer->child);
    for (size_t m = 0; m < META_PAGES; m++) {
        struct meta meta = {
            .head = {.number = m, .type = PAGE_META},
            .magic = LMDB_MAGIC,
            .version = LMDB_DATA_VERSION,
            .map_size = map_size(writer->next_page * PAGE_BYTES),
            .free_pages = {.page_size = PAGE_BYTES, .flags = FREE_PAGES_FLAGS, .root = SIZE_MAX},
            .records = *tree,
            .last_page = writer->next_page - 1,
            .transaction = m};
        memcpy(meta_pages + m * PAGE_BYTES, &meta, sizeof meta);
    }
    return writer->failure;
}
