/* zeck-study: reads the command line, and runs one command. */
#include <getopt.h>
#include <signal.h>
#include <string.h>

#include "format/cli/amounts.h"
#include "format/cli/machine.h"
#include "tools/study/help.h"
#include "tools/study/study.h"

/* What getopt_long returns for the option whose argument is kept in this field. */
#define GIVEN(field) (OPTION_VERSION + 1 + (int)offsetof(struct given, field))

static const struct option options[] = {{"help", no_argument, NULL, 'h'},
                                        {"version", no_argument, NULL, OPTION_VERSION},
                                        {"db", required_argument, NULL, 'd'},
                                        {"game", required_argument, NULL, GIVEN(game)},
                                        {"threads", required_argument, NULL, GIVEN(threads)},
                                        {"memory", required_argument, NULL, GIVEN(memory)},
                                        {"quiet", no_argument, NULL, GIVEN(quiet)},
                                        {"json", no_argument, NULL, GIVEN(json)},
                                        {"plot", required_argument, NULL, GIVEN(plot)},
                                        {"title", required_argument, NULL, GIVEN(title)},
                                        {"size", required_argument, NULL, GIVEN(size)},
                                        {"y", required_argument, NULL, GIVEN(y)},
                                        {"bfile", required_argument, NULL, GIVEN(bfile)},
                                        {"rows", required_argument, NULL, GIVEN(rows)},
                                        {"show", required_argument, NULL, GIVEN(show)},
                                        {"games", required_argument, NULL, GIVEN(games)},
                                        {"seed", required_argument, NULL, GIVEN(seed)},
                                        {"histogram", no_argument, NULL, GIVEN(histogram)},
                                        {"fit", no_argument, NULL, GIVEN(fit)},
                                        {"from", required_argument, NULL, GIVEN(from)},
                                        {"turns", required_argument, NULL, GIVEN(turns)},
                                        {"most-moves", required_argument, NULL, GIVEN(most_moves)},
                                        {"best-only", no_argument, NULL, GIVEN(best_only)},
                                        {"list", required_argument, NULL, GIVEN(list)},
                                        {"exact-to", required_argument, NULL, GIVEN(exact_to)},
                                        {"claim", required_argument, NULL, GIVEN(claim)},
                                        {"where", required_argument, NULL, GIVEN(where)},
                                        {"x", required_argument, NULL, GIVEN(x)},
                                        {"colour", required_argument, NULL, GIVEN(colour)},
                                        {"replay", required_argument, NULL, GIVEN(replay)},
                                        {"second", no_argument, NULL, GIVEN(second)},
                                        {0}};

static const char **argument_of(struct given *given, int code) {
    return (const char **)((char *)given + (code - GIVEN(game)));
}

#define COMMON "--game --threads --memory --quiet "
#define PLOT "--plot --title --size "
#define NAMES                                                                                      \
    "winners, lengths, random, triples, build-up, grundy, strategy, graph, map, check or play"

static const struct command {
    const char *name;
    zeck_status (*run)(struct study *study, zeck_error *error);
    const char *options;
    const char *own_game; /* which $ZECK_GAME does not override */
} commands[] = {
    {"winners", study_winners, COMMON PLOT "--json --y --bfile --rows", NULL},
    {"lengths", study_lengths, COMMON PLOT "--json --y --bfile --show", NULL},
    {"random", study_random, COMMON PLOT "--json --y --games --seed --histogram --fit", NULL},
    {"triples", study_triples, COMMON PLOT "--json", "reversed"},
    {"build-up", study_build_up, COMMON PLOT "--json --y --bfile --from", "reversed"},
    {"grundy", study_grundy, COMMON PLOT "--json --y --bfile --from --list", NULL},
    {"strategy", study_strategy, COMMON "--json --from --list", NULL},
    {"graph", study_graph, COMMON PLOT "--from --turns --most-moves --best-only --list", NULL},
    {"map", study_map, COMMON PLOT "--json --x --y --where --colour --from --list", NULL},
    {"check", study_check, COMMON "--json --exact-to --claim --where", "classic"},
    {"play", study_play, COMMON "--json --list --replay --second", NULL},
    {0}};

/* Pairs of options that ask for different things. */
static const char *const conflicts[] = {"--bfile and --json",    "--show and --bfile",
                                        "--show and --plot",     "--histogram and --fit",
                                        "--histogram and --y",   "--claim and --exact-to",
                                        "--replay and --second", NULL};

static bool mentions(const char *text, const struct option *option) {
    size_t length = strlen(option->name);
    while ((text = strstr(text, "--")))
        if (strcspn(text += 2, " ") == length && strncmp(text, option->name, length) == 0)
            return true;
    return false;
}

static zeck_status check_options(const struct command *command, struct given *given,
                                 zeck_error *error) {
    int uses[sizeof conflicts / sizeof *conflicts] = {0};
    for (const struct option *option = options; option->name; option++) {
        if (option->val < GIVEN(game) || !*argument_of(given, option->val))
            continue;
        if (!mentions(command->options, option))
            return FAIL(error, ZECK_BAD_INPUT, "%s does not take --%s; see --help", command->name,
                        option->name);
        for (size_t c = 0; conflicts[c]; c++)
            uses[c] += mentions(conflicts[c], option);
    }
    for (size_t c = 0; conflicts[c]; c++)
        if (uses[c] == 2)
            return FAIL(error, ZECK_BAD_INPUT, "%s do not go together; keep one", conflicts[c]);
    if (given->repeats_condition)
        return FAIL(error, ZECK_BAD_INPUT,
                    "give --where and --claim once each; join conditions by 'and'");
    if (given->y && !given->plot && !given->fit && command->run != study_map)
        return FAIL(error, ZECK_BAD_INPUT, "--y picks the column to draw; add --plot FILE");
    if (!given->plot && (given->size || (given->title && command->run != study_graph)))
        return FAIL(error, ZECK_BAD_INPUT, "--%s is for a picture; add --plot FILE",
                    given->size ? "size" : "title");
    return given->title ? picture_check_title(given->title, error) : ZECK_OK;
}

static zeck_status read_arguments(const struct command *command, struct study *study, int count,
                                  char *const *arguments, zeck_error *error) {
    if (command->run == study_play) {
        study->given.position = arguments[0];
        return count == 1 ? ZECK_OK
                          : FAIL(error, ZECK_BAD_INPUT,
                                 "play takes one position, such as start:20 or '8 + 3'");
    }
    bool implied = study->given.rows || (study->given.from && command->run != study_build_up);
    if (count == 0 && !implied)
        return FAIL(error, ZECK_BAD_INPUT, "%s needs an n, such as 10", command->name);
    return ranges_parse(&study->ns, count, arguments, error);
}

static zeck_status read_common(const struct command *command, struct study *study,
                               zeck_error *error) {
    const struct given *given = &study->given;
    TRY(command_folders(&study->folders, error));
    if (given->game || !given->rows) /* or else the file names the game */
        TRY(command_game(given->game || given->claim ? given->game : command->own_game,
                         &study->game, error));
    /* These threads only compute, so more of them than processors would gain nothing. */
    int processors = machine_processors();
    uint64_t threads = COMMAND_MAX_THREADS;
    TRY(study_number("--threads", given->threads, 1, COMMAND_MAX_THREADS, &threads, error));
    study->threads = (int)threads < processors ? (int)threads : processors;
    if (given->memory)
        return size_parse("--memory", given->memory, &study->memory, error);
    study->memory = machine_memory();
    return ZECK_OK;
}

static zeck_status run(struct study *study, int count, char *const *arguments, zeck_error *error) {
    if (count == 0)
        return FAIL(error, ZECK_BAD_INPUT, "name a command: " NAMES "; see --help");
    const struct command *command = commands;
    while (command->name && strcmp(command->name, arguments[0]) != 0)
        command++;
    if (!command->name)
        return FAIL(error, ZECK_BAD_INPUT, "unknown command '%.80s'; use " NAMES, arguments[0]);
    TRY(check_options(command, &study->given, error));
    TRY(read_arguments(command, study, count - 1, arguments + 1, error));
    TRY(read_common(command, study, error));
    if (!study->given.plot)
        return command->run(study, error);

    enum renderer renderer = command->run == study_graph ? RENDERER_GRAPHVIZ : RENDERER_GNUPLOT;
    study->picture = (struct picture){renderer, study->given.plot, .title = study->given.title};
    TRY(picture_open(&study->picture, study->given.size, error));
    TRY(command->run(study, error));
    study_progress(study, 0, NULL);
    return picture_draw(&study->picture, &study->progress, error);
}

static void release(struct study *study) {
    picture_close(&study->picture);
    series_close(&study->series);
    scanning_close(&study->scanning);
    tables_close(&study->tables);
    index_free(&study->index);
    ranges_free(&study->ns);
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, a renderer's exit code would be lost */
    struct study study = {0};
    for (int code = 0, letter = 0;
         (letter = getopt_long(argc, argv, "d:g:j:h", options, NULL)) != -1;) {
        if (command_answers_option(letter, help, &code))
            return command_finish(code);
        study.given.repeats_condition |= (letter == GIVEN(where) && study.given.where) ||
                                         (letter == GIVEN(claim) && study.given.claim);
        if (letter == 'd')
            command_add_folder(&study.folders, optarg);
        else if (letter == 'g' || letter == 'j')
            *(letter == 'g' ? &study.given.game : &study.given.threads) = optarg;
        else
            *argument_of(&study.given, letter) = optarg ? optarg : "";
    }
    zeck_error error;
    zeck_status status = run(&study, argc - optind, argv + optind, &error);
    progress_clear(&study.progress);
    progress_clear(&study.scanning.progress);
    int code = command_finish(status == ZECK_OK ? study.code : (int)status);
    command_report(status, &error);
    release(&study);
    return code;
}
