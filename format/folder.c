#include "format/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "format/error.h"

void table_name(struct table_id id, char name[TABLE_NAME_SIZE]) {
    snprintf(name, TABLE_NAME_SIZE, "%.*s-%" PRIu32 ".%s.zdb", GAME_NAME_SIZE, id.game->name, id.n,
             store_name(id.store));
}

zeck_status table_path(const char *folder, struct table_id id, const char *suffix,
                       char path[PATH_MAX], zeck_error *error) {
    char name[TABLE_NAME_SIZE];
    table_name(id, name);
    if (snprintf(path, PATH_MAX, "%s/%s%s", folder, name, suffix) >= PATH_MAX)
        return FAIL(error, ZECK_BAD_INPUT, "the folder's name is too long: %.80s...", folder);
    return ZECK_OK;
}

/* Some file systems cannot sync a folder, and nobody can sync one that they may not read. */
zeck_status folder_sync(const char *folder, zeck_error *error) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int failure = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0)
        close(descriptor);
    if (failure && failure != EINVAL && failure != EACCES)
        return FAIL_SYSTEM(error, failure, "cannot sync the folder %s", folder);
    return ZECK_OK;
}

zeck_status folder_create(const char *folder, zeck_error *error) {
    char path[PATH_MAX];
    for (size_t end = 0; folder[end];) {
        end += 1 + strcspn(folder + end + 1, "/");
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        if (mkdir(path, 0777) == 0) {
            snprintf(path, sizeof path, "%.*s/..", (int)end, folder);
            TRY(folder_sync(path, error));
        } else if (errno != EEXIST) {
            return FAIL_SYSTEM(error, errno, "cannot create the folder %s", path);
        }
    }
    return ZECK_OK;
}

bool folder_has_table(const char *folder, struct table_id id) {
    char path[PATH_MAX];
    for (; id.store <= STORE_DEPTH; id.store++)
        if (table_path(folder, id, "", path, NULL) == ZECK_OK && access(path, F_OK) == 0)
            return true;
    return false;
}

bool folders_have_table(const struct folders *folders, struct table_id id) {
    for (size_t f = 0; f < folders->count; f++)
        if (folder_has_table(folders->name[f], id))
            return true;
    return false;
}

uint64_t folder_part_bytes(const char *folder, struct table_id id) {
    char path[PATH_MAX];
    struct stat file;
    bool found =
        table_path(folder, id, PART_SUFFIX, path, NULL) == ZECK_OK && stat(path, &file) == 0;
    return found ? (uint64_t)file.st_size : 0;
}

/* Accepts exactly the names that table_name writes. */
static bool read_name(const char *name, struct listed *listed) {
    const char *hyphen = strrchr(name, '-');
    if (!hyphen || hyphen - name >= GAME_NAME_SIZE)
        return false;
    *listed = (struct listed){.n = (uint32_t)strtoul(hyphen + 1, NULL, 10)};
    memcpy(listed->game, name, (size_t)(hyphen - name));
    struct game game;
    if (listed->n == 0 || game_parse(&game, listed->game, NULL) != ZECK_OK)
        return false;
    listed->variant = game.variant;
    for (; listed->store <= STORE_DEPTH; listed->store++) {
        char expected[TABLE_NAME_SIZE];
        table_name((struct table_id){&game, listed->n, listed->store}, expected);
        if (strcmp(name, expected) == 0)
            return true;
    }
    return false;
}

static int by_game_n_store(const void *left, const void *right) {
    const struct listed *a = left;
    const struct listed *b = right;
    int order = strcmp(a->game, b->game);
    if (order == 0)
        order = (a->n > b->n) - (a->n < b->n);
    if (order == 0)
        order = (int)a->store - (int)b->store;
    return order ? order : strcmp(a->folder, b->folder);
}

static zeck_status add_folder(const char *folder, struct listing *listing, zeck_error *error) {
    struct dirent **entry = NULL;
    int entries = scandir(folder, &entry, NULL, NULL);
    if (entries < 0)
        return errno == ENOENT ? ZECK_OK : FAIL_SYSTEM(error, errno, "cannot list %s", folder);

    struct listed *table =
        reallocarray(listing->table, listing->count + (size_t)entries + 1, sizeof *table);
    for (int e = 0; e < entries; e++) {
        if (table && read_name(entry[e]->d_name, &table[listing->count]))
            table[listing->count++].folder = folder;
        free(entry[e]);
    }
    free((void *)entry);
    if (!table)
        return FAIL_MEMORY(error, "the list of tables");
    listing->table = table;
    qsort(table, listing->count, sizeof *table, by_game_n_store);
    return ZECK_OK;
}

zeck_status folders_list(const struct folders *folders, struct listing *listing,
                         zeck_error *error) {
    *listing = (struct listing){0};
    zeck_status status = ZECK_OK;
    for (size_t f = 0; f < folders->count && status == ZECK_OK; f++)
        status = add_folder(folders->name[f], listing, error);
    if (status != ZECK_OK)
        listing_free(listing);
    return status;
}

zeck_status folder_list(const char *folder, struct listing *listing, zeck_error *error) {
    return folders_list(ONE_FOLDER(folder), listing, error);
}

void listing_free(struct listing *listing) {
    free(listing->table);
    *listing = (struct listing){0};
}
