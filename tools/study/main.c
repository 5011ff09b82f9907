/* zeck-study: reads the command line, and runs one command. */
#include <getopt.h>
#include <signal.h>
#include <string.h>

#include "format/cli/amounts.h"
#include "format/cli/machine.h"
#include "tools/study/help.h"
#include "tools/study/study.h"

static const struct option options[] = {{"help", no_argument, NULL, 'h'},
                                        {"version", no_argument, NULL, OPTION_VERSION},
                                        {"db", required_argument, NULL, 'd'},
                                        {"game", required_argument, NULL, 'g'},
                                        {"threads", required_argument, NULL, 'j'},
                                        {"memory", required_argument, NULL, 'm'},
                                        {"quiet", no_argument, NULL, 'q'},
                                        {"json", no_argument, NULL, 'J'},
                                        {"plot", required_argument, NULL, 'p'},
                                        {"y", required_argument, NULL, 'y'},
                                        {"bfile", required_argument, NULL, 'b'},
                                        {"show", required_argument, NULL, 'w'},
                                        {"games", required_argument, NULL, 'G'},
                                        {"seed", required_argument, NULL, 's'},
                                        {"histogram", no_argument, NULL, 'H'},
                                        {"fit", no_argument, NULL, 'F'},
                                        {"from", required_argument, NULL, 'f'},
                                        {"turns", required_argument, NULL, 't'},
                                        {"most-moves", required_argument, NULL, 'M'},
                                        {"list", required_argument, NULL, 'l'},
                                        {"exact-to", required_argument, NULL, 'x'},
                                        {"replay", required_argument, NULL, 'r'},
                                        {"second", no_argument, NULL, '2'},
                                        {0}};

/* Each option's argument, by its letter. */
typedef const char *by_letter[128];

static struct given name_options(const by_letter of) {
    return (struct given){.game = of['g'],
                          .threads = of['j'],
                          .memory = of['m'],
                          .quiet = of['q'],
                          .json = of['J'],
                          .plot = of['p'],
                          .y = of['y'],
                          .bfile = of['b'],
                          .show = of['w'],
                          .games = of['G'],
                          .seed = of['s'],
                          .histogram = of['H'],
                          .fit = of['F'],
                          .from = of['f'],
                          .turns = of['t'],
                          .most_moves = of['M'],
                          .list = of['l'],
                          .exact_to = of['x'],
                          .replay = of['r'],
                          .second = of['2']};
}

#define COMMON "dgjmq"
#define NAMES "winners, lengths, random, triples, build-up, graph, check or play"

static const struct command {
    const char *name;
    zeck_status (*run)(struct study *study, zeck_error *error);
    const char *options;
    const char *own_game; /* which $ZECK_GAME does not override */
} commands[] = {{"winners", study_winners, COMMON "Jpyb", NULL},
                {"lengths", study_lengths, COMMON "Jpybw", NULL},
                {"random", study_random, COMMON "JpyGsHF", NULL},
                {"triples", study_triples, COMMON "Jp", "reversed"},
                {"build-up", study_build_up, COMMON "Jpybf", "reversed"},
                {"graph", study_graph, COMMON "pftMl", NULL},
                {"check", study_check, COMMON "Jx", "classic"},
                {"play", study_play, COMMON "Jlr2", NULL},
                {0}};

/* Pairs of options that ask for different things. */
static const char *const rivals[] = {"bJ", "wb", "wp", "HF", "Hy", "r2"};

static const char *option_name(int letter) {
    const struct option *option = options;
    while (option->val != letter)
        option++;
    return option->name;
}

static zeck_status check_options(const struct command *command, const by_letter of,
                                 zeck_error *error) {
    for (size_t letter = 1; letter < sizeof(by_letter) / sizeof *of; letter++)
        if (of[letter] && !strchr(command->options, (int)letter))
            return FAIL(error, ZECK_BAD_INPUT, "%s does not take --%s; see --help", command->name,
                        option_name((int)letter));
    for (size_t r = 0; r < sizeof rivals / sizeof *rivals; r++)
        if (of[(int)rivals[r][0]] && of[(int)rivals[r][1]])
            return FAIL(error, ZECK_BAD_INPUT, "--%s and --%s do not go together; keep one",
                        option_name(rivals[r][0]), option_name(rivals[r][1]));
    if (of['y'] && !of['p'] && !of['F'])
        return FAIL(error, ZECK_BAD_INPUT, "--y picks the column to draw; add --plot FILE");
    return ZECK_OK;
}

static zeck_status read_arguments(const struct command *command, struct study *study, int count,
                                  char *const *arguments, zeck_error *error) {
    if (command->run == study_play) {
        study->given.position = arguments[0];
        return count == 1 ? ZECK_OK
                          : FAIL(error, ZECK_BAD_INPUT,
                                 "play takes one position, such as start:20 or '8 + 3'");
    }
    if (count == 0 && !(command->run == study_graph && study->given.from))
        return FAIL(error, ZECK_BAD_INPUT, "%s needs an n, such as 10", command->name);
    TRY(ranges_parse(&study->ns, count, arguments, error));
    if (study->given.bfile &&
        ranges_count(&study->ns) <= ranges_largest(&study->ns) - ranges_next(&study->ns, 0))
        return FAIL(error, ZECK_BAD_INPUT, "a b-file has no gaps; give one range, such as 1..100");
    return ZECK_OK;
}

static zeck_status read_common(const struct command *command, struct study *study,
                               zeck_error *error) {
    const struct given *given = &study->given;
    TRY(command_folders(&study->folders, error));
    TRY(command_game(given->game ? given->game : command->own_game, &study->game, error));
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

static zeck_status run(struct study *study, const by_letter of, int count, char *const *arguments,
                       zeck_error *error) {
    if (count == 0)
        return FAIL(error, ZECK_BAD_INPUT, "name a command: " NAMES "; see --help");
    const struct command *command = commands;
    while (command->name && strcmp(command->name, arguments[0]) != 0)
        command++;
    if (!command->name)
        return FAIL(error, ZECK_BAD_INPUT, "unknown command '%.80s'; use " NAMES, arguments[0]);
    TRY(check_options(command, of, error));
    TRY(read_arguments(command, study, count - 1, arguments + 1, error));
    TRY(read_common(command, study, error));
    if (!study->given.plot)
        return command->run(study, error);

    enum painter painter = command->run == study_graph ? PAINTER_GRAPHVIZ : PAINTER_GNUPLOT;
    TRY(picture_open(&study->picture, painter, study->given.plot, error));
    TRY(command->run(study, error));
    study_progress(study, 0, NULL);
    return picture_draw(&study->picture, &study->progress, error);
}

static void release(struct study *study) {
    picture_close(&study->picture);
    sheet_close(&study->sheet);
    tables_close(&study->tables);
    index_free(&study->index);
    ranges_free(&study->ns);
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, a painter's exit code would be lost */
    by_letter of = {0};
    struct study study = {0};
    for (int code = 0, letter = 0;
         (letter = getopt_long(argc, argv, "d:g:j:h", options, NULL)) != -1;) {
        if (command_answers_option(letter, help, &code))
            return command_finish(code);
        if (letter == 'd')
            command_add_folder(&study.folders, optarg);
        of[letter] = optarg ? optarg : "";
    }
    study.given = name_options(of);
    zeck_error error;
    zeck_status status = run(&study, of, argc - optind, argv + optind, &error);
    progress_clear(&study.progress);
    int code = command_finish(status == ZECK_OK ? study.code : (int)status);
    command_report(status, &error);
    release(&study);
    return code;
}
