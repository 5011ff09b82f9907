/* zeck-db: lists, verifies, counts and exports tables. */
#include <getopt.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/cli/machine.h"
#include "tools/db/request.h"

static const char help[] =
    "Usage: zeck-db list|verify|count|export [-g GAME] [OPTION...] [N...]\n"
    "Lists, checks, counts and exports tables. N is a number, or a range such as 1..300.\n"
    "\n"
    "  list      prints: game n winner positions losses first_moves store bytes\n"
    "  verify    checks each table's pages, checksums and summary, and that no position\n"
    "            is missing; prints: game n store status\n"
    "            (ok, unchecked, damaged or error)\n"
    "  count     prints, for each class that occurs in all the N together: its --by\n"
    "            values, positions, losses\n"
    "  export    prints, for every position: position outcome depth\n"
    "\n"
    "list and verify cover every table unless given -g, --store or N. The others need both.\n"
    "\n"
    "  -d, --db DIR       a folder of tables, and may be repeated (default: $ZECK_DB, or\n"
    "                     ./zeck-tables); $ZECK_PATH lists more\n"
    "  -g, --game GAME    only this game (default for count and export: $ZECK_GAME)\n"
    "      --store STORE  only summary, outcome or depth files (or else the richest is read)\n"
    "      --json         JSON Lines\n"
    "  -h, --help, --version\n"
    "verify:\n"
    "      --rules        also check each position against its successors\n"
    "      --sample K     ... or only K random positions of each table\n"
    "      --seed S       which ones (default: others each time)\n"
    "verify, count, export:\n"
    "  -j, --threads T    default: the processors that this process may use\n"
    "verify, count:\n"
    "      --quiet        no progress\n"
    "count, export:\n"
    "      --where E      keep only the positions where the expression E is true\n"
    "      --format F     tsv (the default), csv or jsonl; for export also raw: the decoded\n"
    "                     values of one table in index order, as DATA.md describes\n"
    "count:\n"
    "      --by E,...     tell classes apart by the values of these expressions\n"
    "export:\n"
    "      --limit K      stop after K rows\n"
    "      --only WHICH   keep only win or only loss\n"
    "      --max-piece V  keep only positions with no piece above V\n"
    "      --heights      add the columns h1 h2 ...\n"
    "\n" EXPRESSION_HELP "\n"
    "Examples:\n"
    "  zeck-db list\n"
    "  zeck-db verify -g reversed 1..300\n"
    "  zeck-db verify -g reversed 600 --rules --sample 100000\n"
    "  zeck-db count -g reversed 1..100 --where 'top <= 5' --by 'h1 % 2, h2 % 2'\n"
    "  zeck-db export -g reversed 100 --where 'loss and h1 == 0' --limit 10\n"
    "  zeck-db export -g reversed 100 --only loss --max-piece 3 --heights --format csv\n"
    "  zeck-db export -g reversed 600 --store outcome --format raw | sha256sum\n"
    "\n"
    "Exit: 0 done, 2 bad usage, 3 no such table, 4 a damaged table, 5 the system refused.\n";

static const struct option options[] = {{"db", required_argument, NULL, 'd'},
                                        {"game", required_argument, NULL, 'g'},
                                        {"store", required_argument, NULL, 'S'},
                                        {"json", no_argument, NULL, 'J'},
                                        {"help", no_argument, NULL, 'h'},
                                        {"version", no_argument, NULL, OPTION_VERSION},
                                        {"rules", no_argument, NULL, 'r'},
                                        {"sample", required_argument, NULL, 'k'},
                                        {"seed", required_argument, NULL, 's'},
                                        {"threads", required_argument, NULL, 'j'},
                                        {"quiet", no_argument, NULL, 'q'},
                                        {"format", required_argument, NULL, 'f'},
                                        {"only", required_argument, NULL, 'o'},
                                        {"max-piece", required_argument, NULL, 'm'},
                                        {"heights", no_argument, NULL, 'H'},
                                        {"where", required_argument, NULL, 'w'},
                                        {"by", required_argument, NULL, 'b'},
                                        {"limit", required_argument, NULL, 'l'},
                                        {0}};

/* Each option's argument, by its letter: "" for a flag, and NULL if it was not given. */
struct given {
    const char *option[128];
    struct folders folders;
    bool repeated; /* an expression would have been dropped */
};

#define COMMON_OPTIONS "dgSJ"

static const struct command {
    const char *name;
    const char *options;
    int (*run)(const struct request *request);
} commands[] = {{"list", COMMON_OPTIONS, db_list},
                {"verify", COMMON_OPTIONS "rksjq", db_verify},
                {"count", COMMON_OPTIONS "jqwfb", db_count},
                {"export", COMMON_OPTIONS "jwflomH", db_export},
                {0}};

static zeck_status find_command(const char *name, const struct given *given,
                                const struct command **command, zeck_error *error) {
    if (!name)
        return FAIL(error, ZECK_BAD_INPUT,
                    "name a command: list, verify, count or export; see --help");
    for (*command = commands; (*command)->name && strcmp((*command)->name, name) != 0;)
        ++*command;
    if (!(*command)->name)
        return FAIL(error, ZECK_BAD_INPUT,
                    "unknown command '%.80s'; use list, verify, count or export", name);
    for (const struct option *option = options; option->name; option++)
        if (option->val != OPTION_VERSION && given->option[option->val] &&
            !strchr((*command)->options, option->val))
            return FAIL(error, ZECK_BAD_INPUT, "--%s is not an option of %s", option->name, name);
    return ZECK_OK;
}

static zeck_status read_verify(const struct given *given, struct request *request,
                               zeck_error *error) {
    request->seed = (uint64_t)time(NULL) << 32 ^ (uint64_t)getpid();
    TRY(command_number("--sample", given->option['k'], 1, INT64_MAX, &request->sample, error));
    TRY(command_number("--seed", given->option['s'], 0, UINT64_MAX, &request->seed, error));
    if (given->option['s'] && !given->option['k'])
        return FAIL(error, ZECK_BAD_INPUT, "--seed picks a sample, so it needs --sample K");
    request->rules = given->option['r'] || request->sample > 0;
    return ZECK_OK;
}

static zeck_status read_format(const char *format, struct request *request, zeck_error *error) {
    bool json = strcasecmp(format, "jsonl") == 0;
    bool csv = strcasecmp(format, "csv") == 0;
    request->raw = strcasecmp(format, "raw") == 0;
    if (!json && !csv && !request->raw && strcasecmp(format, "tsv") != 0)
        return FAIL(error, ZECK_BAD_INPUT, "--format takes tsv, csv, jsonl or raw, not '%.80s'",
                    format);
    if (request->style == OUTPUT_JSON && !json)
        return FAIL(error, ZECK_BAD_INPUT, "--json and --format %s disagree; keep one", format);
    if (json || csv)
        request->style = json ? OUTPUT_JSON : OUTPUT_CSV;
    return ZECK_OK;
}

static zeck_status check_raw(const struct given *given, const struct ranges *ns,
                             zeck_error *error) {
    for (const char *letter = "wlomH"; *letter; letter++)
        if (given->option[(int)*letter])
            return FAIL(error, ZECK_BAD_INPUT,
                        "--format raw writes every value and nothing else, so it takes no --only, "
                        "--max-piece, --heights, --where or --limit");
    if (ranges_next(ns, 0) != ranges_largest(ns))
        return FAIL(error, ZECK_BAD_INPUT, "--format raw writes one table; give a single n");
    if (isatty(STDOUT_FILENO))
        return FAIL(error, ZECK_BAD_INPUT, "--format raw is binary; send it to a file or a pipe");
    return ZECK_OK;
}

static zeck_status read_kept(const struct given *given, struct request *request,
                             zeck_error *error) {
    request->where = given->option['w'];
    request->only = given->option['o'];
    if (request->only && strcasecmp(request->only, "win") != 0 &&
        strcasecmp(request->only, "loss") != 0)
        return FAIL(error, ZECK_BAD_INPUT, "--only takes win or loss, not '%.80s'", request->only);
    uint64_t max_piece = ZECK_MAX_TOTAL;
    TRY(command_number("--max-piece", given->option['m'], 1, ZECK_MAX_TOTAL, &max_piece, error));
    request->max_piece = (uint32_t)max_piece;
    request->limit = UINT64_MAX;
    return command_number("--limit", given->option['l'], 0, UINT64_MAX, &request->limit, error);
}

static zeck_status read_scan(const struct command *command, const struct given *given,
                             struct request *request, zeck_error *error) {
    if (request->ns.count == 0)
        return FAIL(error, ZECK_BAD_INPUT, "%s needs an n, as in: zeck-db %s -g %s 100",
                    command->name, command->name, request->game->name);
    if (request->one_store && !store_has_values(request->store))
        return FAIL(error, ZECK_BAD_INPUT, "a summary has no values to %s; list prints it",
                    command->name);
    if (given->repeated)
        return FAIL(
            error, ZECK_BAD_INPUT,
            "give --where and --by once each; join conditions by 'and', and keys by commas");
    if (given->option['f'])
        TRY(read_format(given->option['f'], request, error));
    if (request->raw && command->run == db_count)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--format raw is for export; count takes tsv, csv or jsonl");
    TRY(read_kept(given, request, error));
    request->by = given->option['b'];
    request->heights = given->option['H'];
    return request->raw ? check_raw(given, &request->ns, error) : ZECK_OK;
}

static zeck_status read_request(const struct command *command, const struct given *given,
                                struct game *game, struct request *request, zeck_error *error) {
    request->folders = given->folders;
    TRY(command_folders(&request->folders, error));
    bool scans = command->run == db_count || command->run == db_export;
    if (given->option['g'] || scans) {
        TRY(command_game(given->option['g'], game, error));
        request->game = game;
    }
    request->one_store = given->option['S'];
    if (request->one_store)
        TRY(store_parse(given->option['S'], &request->store, error));
    request->style = given->option['J'] ? OUTPUT_JSON : OUTPUT_TSV;
    request->quiet = given->option['q'];
    uint64_t threads = (uint64_t)machine_processors();
    TRY(command_number("--threads", given->option['j'], 1, COMMAND_MAX_THREADS, &threads, error));
    request->threads = (int)threads;
    if (command->run == db_verify)
        return read_verify(given, request, error);
    return scans ? read_scan(command, given, request, error) : ZECK_OK;
}

static int run(const struct given *given, int count, char *const *arguments) {
    const struct command *command = NULL;
    struct request request = {0};
    struct game game;
    zeck_error error;
    zeck_status status = find_command(arguments[0], given, &command, &error);
    if (status == ZECK_OK)
        status = ranges_parse(&request.ns, count - 1, arguments + 1, &error);
    if (status == ZECK_OK)
        status = read_request(command, given, &game, &request, &error);
    int code = status == ZECK_OK ? command->run(&request) : command_report(status, &error);
    ranges_free(&request.ns);
    return code;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN);
    struct given given = {0};
    for (int letter = 0; (letter = getopt_long(argc, argv, "d:g:j:h", options, NULL)) != -1;) {
        int code = ZECK_OK;
        if (command_answers_option(letter, help, &code))
            return command_finish(code);
        if (letter == 'd')
            command_add_folder(&given.folders, optarg);
        given.repeated |= (letter == 'w' || letter == 'b') && given.option[letter];
        given.option[letter] = optarg ? optarg : "";
    }
    return command_finish(run(&given, argc - optind, argv + optind));
}
