/* zeck-query: answers the positions on the command line, or those on standard input. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "format/base/error.h"
#include "format/cli/command.h"
#include "format/cli/machine.h"
#include "query/command/arguments.h"
#include "query/command/backlog.h"
#include "query/command/lines.h"

struct query_state {
    struct arguments arguments;
    zeck_database *database;
    struct replier replier;
    struct lines lines;
    struct backlog *backlog; /* NULL until it is needed, or if there is no memory for it */
    bool tried_backlog;
    uint64_t positions; /* asked about so far */
    int exit_code;      /* the highest met */
};

/* Rows go first, so that messages fall between whole rows when both streams go to one place. */
static void report(struct query_state *state, zeck_status status, const zeck_error *error) {
    fflush(stdout);
    int code = command_report(status, error);
    state->exit_code = code > state->exit_code ? code : state->exit_code;
}

static bool is_quiet(const struct query_state *state) {
    return state->replier.form.reply == REPLY_EXIT_CODE;
}

static void end_reply(const struct query_state *state) {
    if (state->arguments.end_mark)
        putchar_unlocked('\n');
}

/* An error row keeps the rows in step with the positions, which one position does not need. */
static void answer_arguments(struct query_state *state) {
    const struct arguments *arguments = &state->arguments;
    for (int i = 0; i < arguments->positions && !ferror_unlocked(stdout); i++) {
        zeck_error error;
        zeck_status status = reply_to(&state->replier, arguments->position[i], &error);
        if (status != ZECK_OK && arguments->positions > 1)
            reply_with_error(&state->replier);
        if (status != ZECK_OK)
            report(state, status, &error);
        end_reply(state);
    }
}

static zeck_status reply_to_line(struct query_state *state, struct line line, zeck_error *error) {
    if (line.fault)
        return FAIL(error, ZECK_BAD_INPUT, "%s", line.fault);
    if (!zeck_strip_comment(line.text))
        return ZECK_OK;
    if (++state->positions > 1 && is_quiet(state))
        return FAIL(error, ZECK_BAD_INPUT, "-q takes one position; for more, use -o outcome");
    return reply_to(&state->replier, line.text, error);
}

static void answer_line(struct query_state *state, struct line line, uint64_t number) {
    zeck_error error;
    zeck_status status = reply_to_line(state, line, &error);
    if (status != ZECK_OK) {
        if (!is_quiet(state))
            reply_with_error(&state->replier);
        error_prepend(&error, "line %" PRIu64 ": ", number);
        report(state, status, &error);
    }
    end_reply(state);
}

static bool should_go_on(const struct query_state *state) {
    return !ferror_unlocked(stdout) && !(is_quiet(state) && state->exit_code);
}

static bool has_backlog(const struct query_state *state) {
    return state->backlog && state->backlog->count > 0;
}

/* A line that failed in the batch, as a blank one does, is taken again by itself. */
static void answer_backlog(struct query_state *state) {
    if (!has_backlog(state))
        return;
    struct backlog *backlog = state->backlog;
    struct replier *replier = &state->replier;
    zeck_batch_results(replier->reader, (const char *const *)backlog->line, backlog->count,
                       replier->form.list, reply_ask(&replier->form), backlog->result);
    for (size_t i = 0; i < backlog->count && should_go_on(state); i++) {
        if (backlog->result[i].status == ZECK_OK) {
            reply_with_choice(replier, backlog->line[i], backlog->result[i].choice);
            end_reply(state);
        } else {
            answer_line(state, (struct line){.text = backlog->line[i]}, backlog->first_number + i);
        }
    }
    backlog->count = 0;
}

static bool wants_backlog(struct query_state *state) {
    zeck_reader *reader = state->replier.reader;
    if (state->replier.form.reply != REPLY_BEST || !zeck_reader_wants_large_batches(reader))
        return false;
    if (!state->tried_backlog) {
        uint64_t threads = state->arguments.threads;
        zeck_reader_use_threads(reader, threads ? (int)threads : machine_processors());
        state->backlog = calloc(1, sizeof *state->backlog);
        if (state->backlog)
            state->backlog->limit = state->arguments.cache_bytes;
        state->tried_backlog = true;
    }
    return state->backlog;
}

static void take_line(struct query_state *state, struct line line, uint64_t number) {
    if (!line.fault && (has_backlog(state) || wants_backlog(state))) {
        zeck_strip_comment(line.text);
        if (backlog_add(state->backlog, line.text, number))
            return;
    }
    answer_backlog(state);
    answer_line(state, line, number);
}

static zeck_status answer_lines(struct query_state *state, struct lines *lines, zeck_error *error) {
    zeck_status status = ZECK_OK;
    while (status == ZECK_OK && should_go_on(state)) {
        struct line line;
        if (lines_take(lines, &line)) {
            take_line(state, line, lines->number);
        } else if (lines->ended) {
            if (is_quiet(state) && state->positions == 0)
                return FAIL(error, ZECK_BAD_INPUT, "-q takes one position, and got none");
            break;
        } else if (has_backlog(state) && !lines_arrive(backlog_patience(state->backlog))) {
            answer_backlog(state);
        } else if (fflush(stdout) == 0) {
            status = lines_read(lines, error);
            zeck_reader_refresh(state->replier.reader);
        }
    }
    answer_backlog(state);
    return status;
}

static zeck_status open_and_answer(struct query_state *state, zeck_error *error) {
    const struct arguments *arguments = &state->arguments;
    const char *game = NULL;
    TRY(command_game_name(arguments->game, &game, error));
    TRY(zeck_open_folders(arguments->folders.name, arguments->folders.count, game, &state->database,
                          error));
    TRY(zeck_reader_open(state->database, arguments->cache_bytes, &state->replier.reader, error));
    state->replier.game = zeck_database_game(state->database);
    if (arguments->header)
        output_header(&state->replier.output);
    if (arguments->positions == 0)
        return answer_lines(state, &state->lines, error);
    answer_arguments(state);
    return ZECK_OK;
}

int main(int argc, char **argv) {
    /* A reader that has left ends us quietly, and a file-size limit is a failed write. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    static char output[64 << 10];
    setvbuf(stdout, output, _IOFBF, sizeof output);

    static struct query_state state;
    if (!arguments_parse(&state.arguments, argc, argv, &state.exit_code))
        return command_finish(state.exit_code);
    state.replier.form = state.arguments.form;
    state.replier.output = (struct output){.out = stdout,
                                           .style = state.arguments.json ? OUTPUT_JSON : OUTPUT_TSV,
                                           .field = state.arguments.field};

    zeck_error error;
    zeck_status status = open_and_answer(&state, &error);
    if (status != ZECK_OK)
        report(&state, status, &error);
    free(state.backlog);
    zeck_reader_close(state.replier.reader);
    zeck_close(state.database);
    return command_finish(state.exit_code ? state.exit_code : state.replier.lost);
}
