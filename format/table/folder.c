#include "format/table/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "format/base/array.h"
#include "format/base/error.h"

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

zeck_status folder_room(const char *folder, uint64_t *bytes, zeck_error *error) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", folder);
    struct statvfs disk;
    for (char *path = copy; statvfs(path, &disk) != 0; path = dirname(path))
        if (errno != ENOENT || strcmp(path, ".") == 0)
            return FAIL_SYSTEM(error, errno, "cannot find the free space in %s", folder);
    *bytes = disk.f_blocks ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
    return ZECK_OK;
}

bool folder_has_table(const char *folder, struct table_id id) {
    char path[PATH_MAX];
    struct stat file;
    for (; id.store <= STORE_DEPTH; id.store++)
        if (table_path(folder, id, "", path, NULL) == ZECK_OK && lstat(path, &file) == 0)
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

/* Reads GAME-N.STORE.zdb in any letter case, and with what a download or a copy adds to it. */
static bool read_name(const char *name, struct listed *listed) {
    const char *ending = strcasestr(name, ".zdb");
    if (!ending || ending[4 + strspn(ending + 4, " .()0123456789")] != '\0')
        return false;
    const char *hyphen = strchr(name, '-');
    while (hyphen && !isdigit((unsigned char)hyphen[1]))
        hyphen = strchr(hyphen + 1, '-');
    if (!hyphen || hyphen - name >= GAME_NAME_SIZE)
        return false;
    memcpy(listed->game, name, (size_t)(hyphen - name));
    unsigned long long n = strtoull(hyphen + 1, NULL, 10);
    struct game game;
    if (n == 0 || n > ZECK_MAX_TOTAL || game_parse(&game, listed->game, NULL) != ZECK_OK)
        return false;
    while (!strcasestr(hyphen, store_name(listed->store)))
        if (listed->store++ == STORE_DEPTH)
            return false;

    memcpy(listed->game, game.name, GAME_NAME_SIZE);
    listed->variant = game.variant;
    listed->n = (uint32_t)n;
    char right[TABLE_NAME_SIZE];
    table_name((struct table_id){&game, listed->n, listed->store}, right);
    listed->stray = strcmp(name, right) == 0 ? STRAY_NONE : STRAY_MISNAMED;
    return true;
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

static zeck_status add_listed(struct listing *listing, struct listed listed, const char *name,
                              zeck_error *error) {
    struct listed *table = array_grow(listing->table, listing->count, sizeof listed);
    if (!table)
        return FAIL_BYTES(error, "the list of tables", 2 * listing->count * sizeof listed);
    listing->table = table;
    listed.name = listed.stray ? strdup(name) : NULL;
    listing->table[listing->count++] = listed;
    return listed.stray && !listed.name ? FAIL_MEMORY(error, "a file's name") : ZECK_OK;
}

static zeck_status add_entries(const char *folder, DIR *entries, struct listing *listing,
                               zeck_error *error) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(entries);
        if (!entry)
            return errno ? FAIL_SYSTEM(error, errno, "cannot list %s", folder) : ZECK_OK;
        struct listed listed = {.folder = folder};
        if (!read_name(entry->d_name, &listed))
            continue;
        if (entry->d_type != DT_REG && faccessat(dirfd(entries), entry->d_name, F_OK, 0) != 0 &&
            errno == ENOENT)
            listed.stray = STRAY_BROKEN_LINK;
        if (listing->of & (listed.stray ? LIST_STRAYS : LIST_TABLES))
            TRY(add_listed(listing, listed, entry->d_name, error));
    }
}

static zeck_status add_folder(const char *folder, struct listing *listing, zeck_error *error) {
    DIR *entries = opendir(folder);
    if (!entries)
        return errno == ENOENT ? ZECK_OK : FAIL_SYSTEM(error, errno, "cannot list %s", folder);
    zeck_status status = add_entries(folder, entries, listing, error);
    closedir(entries);
    return status;
}

zeck_status folders_list(const struct folders *folders, enum listing_of which,
                         struct listing *listing, zeck_error *error) {
    *listing = (struct listing){.of = which};
    zeck_status status = ZECK_OK;
    for (size_t f = 0; f < folders->count && status == ZECK_OK; f++)
        status = add_folder(folders->name[f], listing, error);
    if (status != ZECK_OK)
        listing_free(listing);
    else if (listing->count > 0)
        qsort(listing->table, listing->count, sizeof *listing->table, by_game_n_store);
    return status;
}

struct table_id listed_identity(const struct listed *listed, struct game *game) {
    game_init(game, listed->variant);
    return (struct table_id){game, listed->n, listed->store};
}

void listing_free(struct listing *listing) {
    for (size_t t = 0; t < listing->count; t++)
        free(listing->table[t].name);
    free(listing->table);
    *listing = (struct listing){0};
}
