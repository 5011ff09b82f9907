/* zeck-query: answers the positions on the command line, or those on standard input. */
#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/notation/notation.h"
#include "query/command/lines.h"
#include "query/command/reply.h"

struct run {
    struct replier replier;
    uint64_t positions; /* asked about so far */
    int exit_code;      /* the highest met */
};

/* Rows go first, so that messages fall between whole rows when both streams go to one place. */
static void report(struct run *run, zeck_status status, const zeck_error *error) {
    fflush(stdout);
    int code = command_report(status, error);
    run->exit_code = code > run->exit_code ? code : run->exit_code;
}

static bool is_quiet(const struct run *run) {
    return run->replier.options->reply == REPLY_EXIT_CODE;
}

static void end_reply(const struct run *run) {
    if (run->replier.options->end_mark)
        putchar_unlocked('\n');
}

/* An error row keeps the rows in step with the positions, which one position does not need. */
static void answer_arguments(struct run *run) {
    const struct options *options = run->replier.options;
    for (int i = 0; i < options->positions && !ferror_unlocked(stdout); i++) {
        zeck_error error;
        zeck_status status = reply_to(&run->replier, options->position[i], &error);
        if (status != ZECK_OK && options->positions > 1)
            reply_with_error(&run->replier);
        if (status != ZECK_OK)
            report(run, status, &error);
        end_reply(run);
    }
}

/* A comment may follow a position, after a space. */
static const char *without_comment(char *text) {
    char *comment = strchr(text, '#');
    if (comment && comment > text && isblank((unsigned char)comment[-1]) &&
        notation_is_comment(comment))
        *comment = '\0';
    return text;
}

static zeck_status reply_to_line(struct run *run, struct line line, zeck_error *error) {
    if (line.fault)
        return FAIL(error, ZECK_BAD_INPUT, "%s", line.fault);
    if (notation_is_blank(line.text))
        return ZECK_OK;
    if (++run->positions > 1 && is_quiet(run))
        return FAIL(error, ZECK_BAD_INPUT, "-q takes one position; for more, use -o outcome");
    return reply_to(&run->replier, without_comment(line.text), error);
}

static void answer_line(struct run *run, struct line line, uint64_t number) {
    zeck_error error;
    zeck_status status = reply_to_line(run, line, &error);
    if (status != ZECK_OK) {
        if (!is_quiet(run))
            reply_with_error(&run->replier);
        zeck_error placed;
        error_write(&placed, "line %" PRIu64 ": %s", number, error.message);
        report(run, status, &placed);
    }
    end_reply(run);
}

static bool should_go_on(const struct run *run) {
    return !ferror_unlocked(stdout) && !(is_quiet(run) && run->exit_code);
}

static zeck_status answer_lines(struct run *run, struct lines *lines, zeck_error *error) {
    while (should_go_on(run)) {
        struct line line;
        if (lines_take(lines, &line)) {
            answer_line(run, line, lines->number);
        } else if (lines->ended) {
            if (is_quiet(run) && run->positions == 0)
                return FAIL(error, ZECK_BAD_INPUT, "-q takes one position, and got none");
            break;
        } else if (fflush(stdout) == 0) {
            TRY(lines_read(lines, error));
            zeck_reader_refresh(run->replier.reader);
        }
    }
    return ZECK_OK;
}

static zeck_status answer_input(struct run *run, zeck_error *error) {
    struct lines *lines = calloc(1, sizeof *lines);
    if (!lines)
        return FAIL_MEMORY(error, "standard input");
    zeck_status status = answer_lines(run, lines, error);
    free(lines);
    return status;
}

static zeck_status answer_all(struct run *run, const zeck_database *database, zeck_error *error) {
    const struct options *options = run->replier.options;
    TRY(zeck_reader_open(database, options->cache_bytes, &run->replier.reader, error));
    if (options->header)
        output_header(&run->replier.output);
    zeck_status status = ZECK_OK;
    if (options->positions > 0)
        answer_arguments(run);
    else
        status = answer_input(run, error);
    zeck_reader_close(run->replier.reader);
    return status;
}

static zeck_status open_and_answer(struct run *run, struct game *game, zeck_error *error) {
    const struct folders *folders = &run->replier.options->folders;
    zeck_database *database = NULL;
    TRY(command_game(run->replier.options->game, game, error));
    TRY(zeck_open_folders(folders->name, folders->count, game->name, &database, error));
    zeck_status status = answer_all(run, database, error);
    zeck_close(database);
    return status;
}

int main(int argc, char **argv) {
    /* A reader that has left ends us quietly, and a file-size limit is a failed write. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    static char output[64 << 10];
    setvbuf(stdout, output, _IOFBF, sizeof output);

    struct options options;
    struct game game;
    struct run run = {.replier = {.options = &options, .game = &game}};
    if (!options_parse(&options, argc, argv, &run.exit_code))
        return command_finish(run.exit_code);
    run.replier.output = (struct output){
        .out = stdout, .style = options.json ? OUTPUT_JSON : OUTPUT_TSV, .field = options.field};

    zeck_error error;
    zeck_status status = open_and_answer(&run, &game, &error);
    if (status != ZECK_OK)
        report(&run, status, &error);
    return command_finish(run.exit_code ? run.exit_code : run.replier.lost);
}
