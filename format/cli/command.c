#include "format/cli/command.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/base/error.h"
#include "format/notation/notation.h"

int command_report(zeck_status status, const zeck_error *error) {
    if (status != ZECK_OK)
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, error->message);
    return (int)status;
}

/* getopt_long has said why, but it takes -5 for an option. */
static int refuse_option(void) {
    if (optopt >= '0' && optopt <= '9')
        warnx("no number can be negative, and n starts at 1");
    fprintf(stderr, "Try '%s --help'.\n", program_invocation_short_name);
    return ZECK_BAD_INPUT;
}

bool command_answers_option(int option, const char *help, int *exit_code) {
    if (option == 'h')
        fputs(help, stdout);
    else if (option == OPTION_VERSION)
        printf("%s %s\n", program_invocation_short_name, ZECK_VERSION);
    else if (option != '?')
        return false;
    *exit_code = option == '?' ? refuse_option() : 0;
    return true;
}

int command_finish(int code) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    zeck_error error;
    return command_report(FAIL_SYSTEM(&error, errno, "cannot write to standard output"), &error);
}

static const char *option_or_variable(const char *option, const char *variable) {
    if (option)
        return option;
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

static zeck_status check_folder(const char *folder, zeck_error *error) {
    if (*folder == '\0')
        return FAIL(error, ZECK_BAD_INPUT, "--db is empty; it takes a folder of tables");
    struct stat file;
    if (stat(folder, &file) == 0 ? !S_ISDIR(file.st_mode) : errno == ENOTDIR)
        return FAIL(error, ZECK_BAD_INPUT,
                    "%s is not a folder; a database is a folder that holds one file a table",
                    folder);
    return ZECK_OK;
}

static bool is_same_folder(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    if (stat(one, &a) != 0 || stat(other, &b) != 0)
        return strcmp(one, other) == 0;
    return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* A count above MAX_FOLDERS is left for command_folders to refuse. */
void command_add_folder(struct folders *folders, const char *option) {
    for (size_t f = 0; f < folders->count && f < MAX_FOLDERS; f++)
        if (is_same_folder(folders->name[f], option))
            return;
    /* Advice leaves out -d for DEFAULT_FOLDER as it is spelt, which $ZECK_DB would make wrong. */
    if (strcmp(option, DEFAULT_FOLDER) == 0 && option_or_variable(NULL, "ZECK_DB"))
        option += strlen("./");
    if (folders->count++ < MAX_FOLDERS)
        folders->name[folders->count - 1] = option;
}

zeck_status command_folders(struct folders *folders, zeck_error *error) {
    const char *named = option_or_variable(NULL, "ZECK_DB");
    if (folders->count == 0)
        command_add_folder(folders, named ? named : DEFAULT_FOLDER);
    static char *path; /* the names lie in it until the command ends */
    const char *more = getenv("ZECK_PATH");
    path = strdup(more ? more : "");
    if (!path)
        return FAIL_MEMORY(error, "$ZECK_PATH");
    for (char *rest = path, *name = NULL; (name = strsep(&rest, ":"));)
        if (*name)
            command_add_folder(folders, name);
    if (folders->count > MAX_FOLDERS)
        return FAIL(error, ZECK_BAD_INPUT, "-d and $ZECK_PATH name more than %d folders",
                    MAX_FOLDERS);
    for (size_t f = 0; f < folders->count; f++)
        TRY(check_folder(folders->name[f], error));
    return ZECK_OK;
}

zeck_status command_game_name(const char *option, const char **name, zeck_error *error) {
    *name = option_or_variable(option, "ZECK_GAME");
    if (*name)
        return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT,
                "no game given; name one with -g or $ZECK_GAME, such as -g reversed");
}

zeck_status command_game(const char *option, struct game *game, zeck_error *error) {
    TRY(command_game_name(option, &option, error));
    return game_parse(game, option, error);
}

zeck_status list_parse(const char *name, zeck_list *list, zeck_error *error) {
    for (*list = ZECK_LIST_HIGH_FIRST; *list <= ZECK_LIST_PIECES; (*list)++)
        if (strcasecmp(name, list_names[*list]) == 0)
            return ZECK_OK;
    return FAIL(error, ZECK_BAD_INPUT, "--list takes high-first, low-first or pieces, not '%.80s'",
                name);
}

zeck_status command_number(const char *what, const char *text, uint64_t low, uint64_t high,
                           uint64_t *number, zeck_error *error) {
    if (!text)
        return ZECK_OK;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    bool digits = *text && text[strspn(text, "0123456789")] == '\0';
    if (!digits || errno || *number < low || *number > high)
        return FAIL(error, ZECK_BAD_INPUT,
                    "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%.80s'", what,
                    low, high, text);
    return ZECK_OK;
}
