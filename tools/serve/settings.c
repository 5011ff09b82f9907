#include "tools/serve/settings.h"

#include <fnmatch.h>
#include <getopt.h>
#include <string.h>

#include "format/base/error.h"
#include "format/cli/machine.h"

static const char help[] =
    "Usage: zeck-serve [OPTION...]\n"
    "   or: zeck-serve -g GAME N... --export FILE.html\n"
    "Serves a page for exploring and playing the games, and a JSON API under /api.\n"
    "It prints its address, and runs until it is interrupted.\n"
    "\n"
    "  -d, --db DIR            a folder of tables, and may be repeated; default: $ZECK_DB,\n"
    "                          else ./zeck-tables; $ZECK_PATH lists more\n"
    "      --host ADDRESS      where to listen; default: 127.0.0.1, for this machine alone\n"
    "      --port PORT         default: 8080; 0 picks a free one\n"
    "      --cors ORIGIN       let pages from ORIGIN call the API; '*' means any\n"
    "      --timeout SECONDS   allowed for sending a request, and for taking its reply;\n"
    "                          default: 30\n"
    "  -j, --threads T         default: one for each processor, up to 8\n"
    "      --export FILE.html  write the page and its answers as one file, which needs no\n"
    "                          server; it holds up to 100,000 positions\n"
    "  -g, --game GAME         the game to export; default: $ZECK_GAME\n"
    "  -h, --help              print this help\n"
    "      --version           print the version\n"
    "\n"
    "Examples:\n"
    "  zeck-serve -d tables\n"
    "  curl http://127.0.0.1:8080/api/reversed/89+8+3\n"
    "  zeck-serve -g reversed 1..40 --export reversed.html\n"
    "\n"
    "Exit codes: 0 done, 2 bad usage, 3 no table covers it, 4 a damaged table,\n"
    "5 the system refused.\n";

enum { HOST = 256, PORT, CORS, TIMEOUT, EXPORT };

static const struct option long_options[] = {{"db", required_argument, NULL, 'd'},
                                             {"host", required_argument, NULL, HOST},
                                             {"port", required_argument, NULL, PORT},
                                             {"cors", required_argument, NULL, CORS},
                                             {"timeout", required_argument, NULL, TIMEOUT},
                                             {"threads", required_argument, NULL, 'j'},
                                             {"export", required_argument, NULL, EXPORT},
                                             {"game", required_argument, NULL, 'g'},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, OPTION_VERSION},
                                             {0}};

enum { USUAL_THREADS = 8 };

/* Browsers compare an origin letter for letter, so one that could never match is refused. */
static zeck_status choose_origin(struct settings *settings, const char *origin, zeck_error *error) {
    if (settings->cors)
        return FAIL(error, ZECK_BAD_INPUT, "--cors may be given once; '*' allows every origin");
    settings->cors = origin;
    if (strcmp(origin, "*") != 0 &&
        fnmatch("+([a-z])://+([][a-z0-9.:_-])", origin, FNM_EXTMATCH) != 0)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--cors takes an origin such as https://example.org, in small letters and with "
                    "no path or last slash, not '%.80s'",
                    origin);
    return ZECK_OK;
}

static zeck_status apply(struct settings *settings, int option, const char *argument,
                         zeck_error *error) {
    switch (option) {
    case PORT:
        return command_number("--port", argument, 0, UINT16_MAX, &settings->port, error);
    case TIMEOUT:
        return command_number("--timeout", argument, 1, 3600, &settings->timeout, error);
    case 'j':
        return command_number("--threads", argument, 1, 64, &settings->threads, error);
    case CORS:
        return choose_origin(settings, argument, error);
    case HOST:
        settings->host = argument;
        break;
    case EXPORT:
        settings->export_file = argument;
        break;
    case 'g':
        settings->game = argument;
        break;
    default:
        command_add_folder(&settings->folders, argument);
    }
    return ZECK_OK;
}

static zeck_status complete_export(struct settings *settings, int count, char *const *ns,
                                   zeck_error *error) {
    /* This also keeps a slip from replacing a table. */
    if (fnmatch("*.htm?(l)", settings->export_file, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
        return FAIL(error, ZECK_BAD_INPUT, "--export takes a name that ends in .html, not '%.80s'",
                    settings->export_file);
    if (count == 0)
        return FAIL(error, ZECK_BAD_INPUT, "--export needs the n to hold, such as 30 or 1..40");
    TRY(command_game_name(settings->game, &settings->game, error));
    return ranges_parse(&settings->ns, count, ns, error);
}

static zeck_status complete(struct settings *settings, int count, char *const *ns,
                            zeck_error *error) {
    TRY(command_folders(&settings->folders, error));
    if (settings->export_file)
        return complete_export(settings, count, ns, error);
    if (settings->game || count > 0)
        return FAIL(
            error, ZECK_BAD_INPUT,
            "-g and N go with --export; the server offers every table in the folders of -d");
    return ZECK_OK;
}

bool settings_parse(struct settings *settings, int argc, char **argv, int *exit_code) {
    int processors = machine_processors();
    *settings =
        (struct settings){.host = "127.0.0.1",
                          .port = 8080,
                          .threads = processors < USUAL_THREADS ? processors : USUAL_THREADS,
                          .timeout = 30};
    zeck_error error;
    zeck_status status = ZECK_OK;
    int option = 0;
    while (status == ZECK_OK &&
           (option = getopt_long(argc, argv, "d:g:j:h", long_options, NULL)) != -1) {
        if (command_answers_option(option, help, exit_code))
            return false;
        status = apply(settings, option, optarg, &error);
    }
    if (status == ZECK_OK)
        status = complete(settings, argc - optind, argv + optind, &error);
    *exit_code = command_report(status, &error);
    return status == ZECK_OK;
}
