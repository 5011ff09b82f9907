#include "format/advice.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/error.h"
#include "format/file.h"
#include "format/folder.h"
#include "format/index.h"

/* Half a command must never be offered, so a longer folder is written as this variable. */
enum { QUOTED_SIZE = 256 };
#define LONG_FOLDER "\"$FOLDER\""

/* Writes the folder as one word for a shell, which no command takes for an option. */
static void quote_folder(const char *folder, char quoted[QUOTED_SIZE]) {
    const char *plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./";
    const char *mark = folder[strspn(folder, plain)] ? "'" : "";
    char *at = stpcpy(stpcpy(quoted, mark), *folder == '-' ? "./" : "");
    for (; *folder; folder++) {
        if (quoted + QUOTED_SIZE - at < (ptrdiff_t)sizeof "'\\'''") {
            stpcpy(quoted, LONG_FOLDER);
            return;
        }
        if (*folder == '\'')
            at = stpcpy(at, "'\\'");
        *at++ = *folder;
    }
    stpcpy(at, mark);
}

void advice_command(const char *folder, const struct game *game, enum store store, const char *ns,
                    char command[ADVICE_SIZE]) {
    char quoted[QUOTED_SIZE] = "";
    if (strcmp(folder, DEFAULT_FOLDER) != 0 || getenv("ZECK_DB"))
        quote_folder(folder, quoted);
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

zeck_status advise_build(const char *folder, struct table_id id, zeck_error *error) {
    return advise_missing(ONE_FOLDER(folder), id, error);
}

zeck_status advise_missing(const struct folders *folders, struct table_id id, zeck_error *error) {
    if (!error)
        return ZECK_NOT_COVERED;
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

/* A file that is not known to be damaged may be a sound table of another name or version. */
zeck_status advise_rebuild(const char *folder, struct table_id id, const char *fault,
                           zeck_error *error) {
    char name[TABLE_NAME_SIZE];
    char quoted[QUOTED_SIZE];
    char command[ADVICE_SIZE];
    table_name(id, name);
    quote_folder(folder, quoted);
    write_command(folder, id, command);
    char clear[ADVICE_SIZE];
    if (strncmp(fault, DAMAGED_WORDS, strlen(DAMAGED_WORDS)) == 0)
        snprintf(clear, sizeof clear, "rm -f %s/%s", quoted, name);
    else
        snprintf(clear, sizeof clear, "mv --backup=numbered %s/%s %s/%s.aside", quoted, name,
                 quoted, name);
    int length = snprintf(NULL, 0, "%s/%s %s%s%s", folder, name, fault, clear, command);
    if (length > ADVICE_SIZE - 64)
        return FAIL(error, ZECK_DAMAGED, "%s %s; move it away, and build it again", name, fault);
    return FAIL(error, ZECK_DAMAGED, "%s/%s %s; to rebuild it, run: %s && %s", folder, name, fault,
                clear, command);
}
