#include "query/command/arguments.h"

#include <getopt.h>
#include <string.h>

#include "format/base/error.h"
#include "format/cli/amounts.h"
#include "format/cli/command.h"

static const char help[] =
    "Usage: zeck-query -g GAME [OPTION...] [POSITION...]\n"
    "Looks up positions, or with none given, one a line from standard input.\n"
    "Each gets a row, for the player about to move: position outcome depth move next\n"
    "\n"
    "  -g, --game GAME       such as reversed or accelerated-misere; default: $ZECK_GAME\n"
    "  -d, --db DIR          a folder of tables, and may be repeated; default: $ZECK_DB,\n"
    "                        else ./zeck-tables; $ZECK_PATH lists more\n"
    "  -o, --only FIELD,...  only these columns; -o outcome costs one probe\n"
    "      --moves           a row for each legal move, best first\n"
    "      --line            best play to the end, a row for each position\n"
    "  -q, --quiet           one position, no output: exit 0 for a win, 1 for a loss\n"
    "      --list ORDER      read bare lists such as (2,1,1), as heights with the bins\n"
    "                        high-first or low-first, or as pieces\n"
    "      --header          name the columns in a first row\n"
    "      --json            JSON Lines, with the same field names\n"
    "      --end-mark        end the reply to each input line with an empty line\n"
    "      --cache SIZE      memory for decoded frames, such as 1G; default: 64M\n"
    "  -j, --threads T       for many lines in tables that outgrow the cache; default:\n"
    "                        the processors that this process may use, up to 16\n"
    "  -h, --help            print this help\n"
    "      --version         print the version\n"
    "\n"
    "A position is written by value (8+2^3+1^4), by bin (F5+3F2+4F1) or as start:N.\n"
    "\n"
    "Examples:\n"
    "  zeck-query -g reversed 89+8+3\n"
    "  zeck-query -g accelerated --moves --header start:20\n"
    "  zeck-query -g classic --list high-first --line '(2,1,1)'\n"
    "  zeck-query -g reversed -o position,outcome <positions.txt\n"
    "\n"
    "Exit codes: 0 done, 1 a loss under -q, 2 bad usage or input, 3 no table covers it,\n"
    "4 a damaged table, 5 the system refused. Of several, the highest counts.\n";

enum { MOVES = 256, LINE, LIST, HEADER, JSON, END_MARK, CACHE };

static const struct option long_options[] = {{"game", required_argument, NULL, 'g'},
                                             {"db", required_argument, NULL, 'd'},
                                             {"only", required_argument, NULL, 'o'},
                                             {"moves", no_argument, NULL, MOVES},
                                             {"line", no_argument, NULL, LINE},
                                             {"quiet", no_argument, NULL, 'q'},
                                             {"list", required_argument, NULL, LIST},
                                             {"header", no_argument, NULL, HEADER},
                                             {"json", no_argument, NULL, JSON},
                                             {"end-mark", no_argument, NULL, END_MARK},
                                             {"cache", required_argument, NULL, CACHE},
                                             {"threads", required_argument, NULL, 'j'},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, OPTION_VERSION},
                                             {0}};

static const char *const column_names[COLUMNS] = {REPLY_FIELDS};

static zeck_status add_column(struct arguments *arguments, enum column column, zeck_error *error) {
    for (int i = 0; i < arguments->form.columns; i++)
        if (arguments->form.column[i] == column)
            return FAIL(error, ZECK_BAD_INPUT, "-o names %s twice", column_names[column]);
    arguments->form.column[arguments->form.columns] = column;
    arguments->field[arguments->form.columns++] = column_names[column];
    return ZECK_OK;
}

static zeck_status choose_columns(struct arguments *arguments, char *names, zeck_error *error) {
    while (names) {
        const char *name = strsep(&names, ",");
        name += strspn(name, " ");
        enum column column = 0;
        while (column < COLUMNS && strcmp(name, column_names[column]) != 0)
            column++;
        if (column == COLUMNS)
            return FAIL(error, ZECK_BAD_INPUT,
                        "there is no column '%.80s'; -o takes any of position, outcome, depth, "
                        "move and next, joined by commas",
                        name);
        TRY(add_column(arguments, column, error));
    }
    return ZECK_OK;
}

static zeck_status choose_reply(struct arguments *arguments, enum reply reply, zeck_error *error) {
    if (arguments->form.reply != REPLY_BEST && arguments->form.reply != reply)
        return FAIL(error, ZECK_BAD_INPUT, "choose one of --moves, --line and -q");
    arguments->form.reply = reply;
    return ZECK_OK;
}

static zeck_status apply(struct arguments *arguments, int option, char *argument,
                         zeck_error *error) {
    switch (option) {
    case 'g':
        arguments->game = argument;
        return ZECK_OK;
    case 'd':
        command_add_folder(&arguments->folders, argument);
        return ZECK_OK;
    case 'o':
        return choose_columns(arguments, argument, error);
    case MOVES:
        return choose_reply(arguments, REPLY_MOVES, error);
    case LINE:
        return choose_reply(arguments, REPLY_LINE, error);
    case 'q':
        return choose_reply(arguments, REPLY_EXIT_CODE, error);
    case LIST:
        return list_parse(argument, &arguments->form.list, error);
    case 'j':
        return command_number("--threads", argument, 1, COMMAND_MAX_THREADS, &arguments->threads,
                              error);
    case CACHE:
        return size_parse("--cache", argument, &arguments->cache_bytes, error);
    default:
        arguments->header |= option == HEADER;
        arguments->json |= option == JSON;
        arguments->end_mark |= option == END_MARK;
        return ZECK_OK;
    }
}

static zeck_status complete(struct arguments *arguments, zeck_error *error) {
    if (arguments->form.reply == REPLY_EXIT_CODE) {
        arguments->header = arguments->end_mark = false;
        if (arguments->positions > 1)
            return FAIL(error, ZECK_BAD_INPUT,
                        "-q takes one position, not %d; quote a position that has spaces",
                        arguments->positions);
    }
    if (arguments->form.columns == 0)
        for (enum column column = 0; column < COLUMNS; column++)
            TRY(add_column(arguments, column, error));
    return command_folders(&arguments->folders, error);
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv, int *exit_code) {
    *arguments = (struct arguments){.cache_bytes = ZECK_DEFAULT_CACHE};
    zeck_error error;
    zeck_status status = ZECK_OK;
    int option = 0;
    while (status == ZECK_OK &&
           (option = getopt_long(argc, argv, "g:d:o:j:qh", long_options, NULL)) != -1) {
        if (command_answers_option(option, help, exit_code))
            return false;
        status = apply(arguments, option, optarg, &error);
    }
    arguments->positions = argc - optind;
    arguments->position = argv + optind;
    if (status == ZECK_OK)
        status = complete(arguments, &error);
    *exit_code = command_report(status, &error);
    return status == ZECK_OK;
}
