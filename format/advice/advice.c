#include "format/advice/advice.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "format/base/error.h"
#include "format/game/index.h"

/* Half a command must never be offered, so a longer word is written as a variable. */
enum { QUOTED_SIZE = 256 };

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

void advice_command(const char *folder, const struct game *game, enum store store, const char *ns,
                    char command[ADVICE_SIZE]) {
    char quoted[QUOTED_SIZE] = "";
    if (strcmp(folder, DEFAULT_FOLDER) != 0)
        quote(folder, "FOLDER", quoted);
    bool usual = store == STORE_OUTCOME;
    snprintf(command, ADVICE_SIZE, "zeck-build -g %s %s%s%s%s%s", game->name, ns,
             usual ? "" : " --store ", usual ? "" : store_name(store), *quoted ? " -d " : "",
             quoted);
}

static void write_command(const char *folder, struct table_id id, char command[ADVICE_SIZE]) {
    char n[sizeof "4294967295"];
    snprintf(n, sizeof n, "%" PRIu32, id.n);
    advice_command(folder, id.game, id.store, n, command);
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
    folders_list_with_strays(folders, &listing, NULL); /* a folder may be closed to listing only */
    advise_from_listing(folders, &listing, id, error);
    listing_free(&listing);
    return ZECK_NOT_COVERED;
}

zeck_status advise_from_listing(const struct folders *folders, const struct listing *listing,
                                struct table_id id, zeck_error *error) {
    for (size_t t = listing->count; t-- > 0;) {
        const struct listed *listed = &listing->table[t];
        if (listed->stray && listed->n == id.n && listed->store >= id.store &&
            strcmp(listed->game, id.game->name) == 0)
            return advise_stray(listed, error);
    }
    struct index index;
    zeck_error reason;
    if (index_init(&index, id.game, id.n, &reason) != ZECK_OK)
        return FAIL(error, ZECK_NOT_COVERED, "no table for %s: %s", id.game->name, reason.message);
    uint64_t positions = index_positions(&index, id.n);
    index_free(&index);

    char command[ADVICE_SIZE];
    write_command(folders->name[0], id, command);
    error_write(error, "no %stable for %s n=%" PRIu32 " (%" PRIu64 " position%s)",
                id.store == STORE_DEPTH ? "depth " : "", id.game->name, id.n, positions,
                positions == 1 ? "" : "s");
    advice_append_folders(folders, error);
    error_append(error, "; run: %s", command);
    return ZECK_NOT_COVERED;
}

zeck_status advise_rebuild(const struct fault *fault, zeck_error *error) {
    char name[TABLE_NAME_SIZE];
    char hidden[ADVICE_SIZE] = "";
    if (fault->hidden_folder) {
        table_name((struct table_id){fault->id.game, fault->id.n, fault->hidden_store}, name);
        snprintf(hidden, sizeof hidden,
                 "; it hides %.200s/%s, which is read once this is moved away",
                 fault->hidden_folder, name);
    }
    char quoted[QUOTED_SIZE];
    char command[ADVICE_SIZE];
    char clear[ADVICE_SIZE];
    table_name(fault->id, name);
    quote(fault->folder, "FOLDER", quoted);
    write_command(fault->folder, fault->id, command);
    if (fault->identified)
        snprintf(clear, sizeof clear, "rm -f %s/%s", quoted, name);
    else
        snprintf(clear, sizeof clear, "mv --backup=numbered %s/%s %s/%s.aside", quoted, name,
                 quoted, name);
    int length = snprintf(NULL, 0, "%s/%s %s%s%s%s", fault->folder, name, fault->words, hidden,
                          clear, command);
    if (length > ADVICE_SIZE - 64)
        return FAIL(error, ZECK_DAMAGED, "%s %s%s; move it away, and build it again", name,
                    fault->words, hidden);
    return FAIL(error, ZECK_DAMAGED, "%s/%s %s%s; to rebuild it, run: %s && %s", fault->folder,
                name, fault->words, hidden, clear, command);
}
