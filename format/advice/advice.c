#include "format/advice/advice.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/base/error.h"
#include "format/game/index.h"

/* Half a command must never be offered, so a longer word is written as a variable. */
enum { QUOTED_SIZE = 256 };

/* Leaves room for what a caller puts in front, such as the number of a line. */
enum { LONGEST_MESSAGE = sizeof(zeck_error) - 40 };

/* Writes one word for a shell, which no command takes for an option. */
static void quote(const char *word, const char *variable, char quoted[QUOTED_SIZE]) {
    const char *plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./";
    const char *mark = word[strspn(word, plain)] ? "'" : "";
    char *at = stpcpy(stpcpy(quoted, mark), *word == '-' ? "./" : "");
    for (; *word; word++) {
        if (quoted + QUOTED_SIZE - at < (ptrdiff_t)sizeof "'\\'''") {
            snprintf(quoted, QUOTED_SIZE, "\"$%s\"", variable);
            return;
        }
        if (*word == '\'')
            at = stpcpy(at, "'\\'");
        *at++ = *word;
    }
    stpcpy(at, mark);
}

void advice_append_command(const char *folder, const char *game, enum store store, const char *ns,
                           zeck_error *error) {
    char quoted[QUOTED_SIZE];
    quote(folder, "FOLDER", quoted);
    error_append(error, "zeck-build -g %s %s", game, ns);
    if (store != STORE_OUTCOME)
        error_append(error, " --store %s", store_name(store));
    if (strcmp(folder, DEFAULT_FOLDER) != 0)
        error_append(error, " -d %s", quoted);
}

static void append_command_for(const char *folder, struct table_id id, zeck_error *error) {
    char n[sizeof "4294967295"];
    snprintf(n, sizeof n, "%" PRIu32, id.n);
    advice_append_command(folder, id.game->name, id.store, n, error);
}

void advice_append_folders(const struct folders *folders, zeck_error *error) {
    error_append(error, " in %.*s", QUOTED_SIZE, folders->name[0]);
    size_t length = strlen(folders->name[0]);
    for (size_t f = 1; f < folders->count; f++) {
        size_t left = folders->count - f;
        length += strlen(folders->name[f]) + 2;
        if (length > QUOTED_SIZE) {
            error_append(error, " or %zu more", left);
            return;
        }
        error_append(error, "%s%s", left > 1 ? ", " : " or ", folders->name[f]);
    }
}

zeck_status advise_stray(const struct listed *stray, zeck_error *error) {
    if (stray->stray == STRAY_BROKEN_LINK)
        return FAIL(
            error, ZECK_NOT_COVERED,
            "%.*s/%s is a broken link; restore the file that it points to, or remove the link",
            QUOTED_SIZE, stray->folder, stray->name);
    struct game game;
    struct table_id id = listed_identity(stray, &game);
    char right[TABLE_NAME_SIZE];
    char folder[QUOTED_SIZE];
    char name[QUOTED_SIZE];
    table_name(id, right);
    quote(stray->folder, "FOLDER", folder);
    quote(stray->name, "NAME", name);
    error_write(error, "%.100s/%.100s is not read under that name; ", stray->folder, stray->name);
    if (folder_has_table(stray->folder, id))
        error_append(error, "remove it if it is a spare copy");
    else
        error_append(error, "to rename it, run: mv -n %s/%s %s/%s", folder, name, folder, right);
    return ZECK_NOT_COVERED;
}

zeck_status advise_missing(const struct folders *folders, struct table_id id, zeck_error *error) {
    if (!error)
        return ZECK_NOT_COVERED;
    struct listing listing;
    folders_list(folders, LIST_STRAYS, &listing, NULL); /* a folder may be closed to listing only */
    advise_from_listing(folders, &listing, id, error);
    listing_free(&listing);
    return ZECK_NOT_COVERED;
}

zeck_status advise_from_listing(const struct folders *folders, const struct listing *listing,
                                struct table_id id, zeck_error *error) {
    for (size_t t = listing->count; t-- > 0;) {
        const struct listed *listed = &listing->table[t];
        if (listed->n == id.n && listed->store >= id.store &&
            strcmp(listed->game, id.game->name) == 0)
            return advise_stray(listed, error);
    }
    struct index index;
    zeck_error reason;
    if (index_init(&index, id.game, id.n, &reason) != ZECK_OK)
        return FAIL(error, ZECK_NOT_COVERED, "no table for %s: %s", id.game->name, reason.message);
    uint64_t positions = index_positions(&index, id.n);
    index_free(&index);

    error_write(error, "no %stable for %s n=%" PRIu32 " (%" PRIu64 " position%s)",
                store_has_depths(id.store) ? "depth " : "", id.game->name, id.n, positions,
                positions == 1 ? "" : "s");
    advice_append_folders(folders, error);
    error_append(error, "; run: ");
    append_command_for(folders->name[0], id, error);
    return ZECK_NOT_COVERED;
}

/* Names the first other table of this game and n that opens and is no richer. */
static void append_hidden(struct fault fault, zeck_error *error) {
    for (int store = (int)fault.id.store; store >= STORE_SUMMARY; store--)
        for (size_t f = 0; f < fault.searched->count; f++) {
            const char *folder = fault.searched->name[f];
            struct table_id id = {fault.id.game, fault.id.n, (enum store)store};
            struct table *table = NULL;
            if ((id.store == fault.id.store && strcmp(folder, fault.folder) == 0) ||
                table_open(folder, id, TABLE_PROBE, &table, NULL) != ZECK_OK)
                continue;
            table_close(table);
            char name[TABLE_NAME_SIZE];
            table_name(id, name);
            error_append(error, "; it hides %.200s/%s, which is read once this is moved away",
                         folder, name);
            return;
        }
}

zeck_status advise_on_file(struct fault fault, zeck_status status, zeck_error *error) {
    if (status != ZECK_DAMAGED || !error)
        return status;
    char name[TABLE_NAME_SIZE];
    char folder[QUOTED_SIZE];
    table_name(fault.id, name);
    quote(fault.folder, "FOLDER", folder);
    error_prepend(error, "%s ", name);
    if (fault.searched)
        append_hidden(fault, error);
    zeck_error whole;
    error_write(&whole, "%s/%s; to rebuild it, run: ", fault.folder, error->message);
    if (fault.identified)
        error_append(&whole, "rm -f %s/%s && ", folder, name);
    else
        error_append(&whole, "mv --backup=numbered %s/%s %s/%s.aside && ", folder, name, folder,
                     name);
    append_command_for(fault.folder, fault.id, &whole);
    if (strlen(whole.message) <= LONGEST_MESSAGE)
        *error = whole;
    else
        error_append(error, "; move it away, and build it again");
    return status;
}

zeck_status advise_on_table(const struct table *table, const struct folders *searched,
                            zeck_status status, zeck_error *error) {
    return advise_on_file(
        (struct fault){table_folder(table), table_identity(table), true, searched}, status, error);
}

static zeck_status search_stores(const struct folders *folders, struct table_id id,
                                 enum store richest, enum table_use use, struct table **table,
                                 zeck_error *error) {
    for (int store = (int)richest; store >= (int)id.store; store--)
        for (size_t f = 0; f < folders->count; f++) {
            struct fault file = {
                folders->name[f], {id.game, id.n, (enum store)store}, .searched = folders};
            zeck_status status = table_open(file.folder, file.id, use, table, error);
            if (status != ZECK_NOT_COVERED)
                return advise_on_file(file, status, error);
        }
    return ZECK_NOT_COVERED;
}

zeck_status table_search(const struct folders *folders, struct table_id id, enum table_use use,
                         struct table **table, zeck_error *error) {
    return search_stores(folders, id, STORE_DEPTH, use, table, error);
}

zeck_status table_search_to_scan(const struct folders *folders, struct table_id id, bool exactly,
                                 struct table **table, zeck_error *error) {
    zeck_status status = ZECK_NOT_COVERED;
    if (exactly)
        status = search_stores(folders, id, id.store, TABLE_SCAN, table, error);
    if (status == ZECK_NOT_COVERED)
        status = table_search(folders, id, TABLE_SCAN, table, error);
    return status == ZECK_NOT_COVERED ? advise_missing(folders, id, error) : status;
}
