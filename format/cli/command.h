/* What the commands share. This folder prints, so it is no part of the library. */
#ifndef FORMAT_CLI_COMMAND_H
#define FORMAT_CLI_COMMAND_H

#include <stdbool.h>

#include "format/base/folders.h"
#include "zeck_types.h"

struct game;

/* Prints "PROGRAM: message" on standard error, and returns the exit code for `status`. */
int command_report(zeck_status status, const zeck_error *error);

/* What getopt_long is to return for --version. For --help it is 'h'. */
enum { OPTION_VERSION = 1000 };

/* Deals with those two and with a rejected option, which end the command with *exit_code.
 * Returns false for any other. */
bool command_answers_option(int option, const char *help, int *exit_code);

/* Flushes standard output. Returns `code`, or ZECK_SYSTEM with a message if a write failed. */
int command_finish(int code);

/* Takes the argument of each -d in turn. `folders` starts as zeros. */
void command_add_folder(struct folders *folders, const char *option);

/* Call once, after the last -d. Without any, takes $ZECK_DB, else ./zeck-tables. Then adds those in
 * $ZECK_PATH, and drops repeats. Each must be a folder or not exist, or else ZECK_BAD_INPUT. */
zeck_status command_folders(struct folders *folders, zeck_error *error);

/* The game: `option` unless NULL, else $ZECK_GAME. There is no default. */
zeck_status command_game_name(const char *option, const char **name, zeck_error *error);
zeck_status command_game(const char *option, struct game *game, zeck_error *error);

/* Reads the argument of --list: high-first, low-first or pieces. */
zeck_status list_parse(const char *name, zeck_list *list, zeck_error *error);

/* Reads a whole number from low to high. `what` names it in a refusal, such as "--threads".
 * An option that was not given has a NULL text, which leaves *number as it is. */
zeck_status command_number(const char *what, const char *text, uint64_t low, uint64_t high,
                           uint64_t *number, zeck_error *error);

enum { COMMAND_MAX_THREADS = 1024 };

#endif
