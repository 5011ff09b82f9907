/* zeck-study play: a game in the terminal against the table. */
#include <editline/readline.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "format/base/array.h"
#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tools/study/drawing/terminal.h"
#include "tools/study/study.h"

#define PROMPT "> "
#define COMMANDS "Type a move, or hint, undo or quit."

struct match {
    const struct game *game;
    const struct tables *tables;
    zeck_position position;
    size_t turns;
    zeck_move *move;   /* those played so far */
    size_t first_turn; /* the player's: 1 if the table began */
    bool quit;
};

static bool is_over(const struct match *match) {
    zeck_move longest[GAME_MAX_RULES];
    return position_legal_rules(match->game, &match->position, longest) == 0;
}

static bool is_players_turn(const struct match *match) {
    return match->turns % 2 == match->first_turn;
}

/* Returns ZECK_BAD_INPUT, with nothing changed, for an illegal move. */
static zeck_status make_move(struct match *match, zeck_move move, zeck_error *error) {
    zeck_move *larger = array_grow(match->move, match->turns, sizeof *larger);
    if (!larger)
        return FAIL_MEMORY(error, "the moves played");
    match->move = larger;
    TRY(zeck_play(zeck_database_game(match->tables->database), &match->position, move, error));
    match->move[match->turns++] = move;
    return ZECK_OK;
}

/* Lets the table move if it is its turn, and shows what the player then faces. */
static zeck_status answer(struct match *match, zeck_error *error) {
    if (!is_players_turn(match) && !is_over(match)) {
        zeck_choice best;
        char text[MOVE_TEXT_SIZE];
        TRY(zeck_best_move(match->tables->reader, &match->position, &best, error));
        TRY(make_move(match, best.move, error));
        move_print(match->game, best.move, text);
        printf("The table plays %s.\n", text);
    }
    terminal_show_position(match->game, &match->position);
    if (!is_over(match))
        terminal_show_moves(match->game, &match->position);
    else if (is_players_turn(match) == depth_is_loss(match->game, 0))
        puts("No move is left: the table wins. Type undo or quit.");
    else
        puts("No move is left: you win. Type undo or quit.");
    return ZECK_OK;
}

static zeck_status hint(const struct match *match, zeck_error *error) {
    if (is_over(match))
        return FAIL(error, ZECK_BAD_INPUT, "the game is over");
    zeck_choice best;
    char text[MOVE_TEXT_SIZE];
    TRY(zeck_best_move(match->tables->reader, &match->position, &best, error));
    move_print(match->game, best.move, text);
    bool wins = best.value.outcome == ZECK_WIN;
    if (best.value.depth == ZECK_NO_DEPTH && !wins)
        printf("Every move loses. The table would play %s.\n", text);
    else if (best.value.depth == ZECK_NO_DEPTH)
        printf("%s wins.\n", text);
    else
        printf(wins ? "%s wins in %d turn%s.\n" : "Every move loses; %s holds out for %d turn%s.\n",
               text, best.value.depth, best.value.depth == 1 ? "" : "s");
    return ZECK_OK;
}

/* Takes back the player's last move, and any reply to it. */
static zeck_status undo(struct match *match, zeck_error *error) {
    if (match->turns <= match->first_turn)
        return FAIL(error, ZECK_BAD_INPUT, "you have made no move to undo");
    do
        position_unplay(match->game, &match->position, match->move[--match->turns]);
    while (!is_players_turn(match));
    return answer(match, error);
}

/* Whether the line is the word or its initial, in either case. */
static bool says(const char *line, const char *word) {
    line += strspn(line, " \t");
    size_t length = strcspn(line, " \t");
    return (length == 1 || length == strlen(word)) && strncasecmp(line, word, length) == 0 &&
           notation_is_blank(line + length);
}

static zeck_status do_line(struct match *match, const char *line, zeck_error *error) {
    match->quit = says(line, "quit") || says(line, "exit");
    if (match->quit || notation_is_blank(line))
        return ZECK_OK;
    if (says(line, "hint"))
        return hint(match, error);
    if (says(line, "undo"))
        return undo(match, error);
    if (says(line, "help") || says(line, "?")) {
        puts(COMMANDS);
        return answer(match, error);
    }
    zeck_move move;
    TRY(move_parse(match->game, line, &move, error));
    TRY(make_move(match, move, error));
    return answer(match, error);
}

/* The caller frees the line. NULL means that the input ended, or reading or writing failed. */
static char *ask(void) {
    char *line = NULL;
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        line = readline(PROMPT);
        if (line && *line)
            add_history(line);
    } else if (fputs(PROMPT, stdout) < 0 || fflush(stdout) != 0 ||
               getline(&line, &(size_t){0}, stdin) < 0) {
        free(line);
        return NULL;
    }
    return line;
}

static zeck_status play_match(struct match *match, zeck_error *error) {
    printf("%s: whoever has no move %s. " COMMANDS "\n", match->game->name,
           match->game->variant.misere ? "wins" : "loses");
    TRY(answer(match, error));
    setlocale(LC_CTYPE, "C.UTF-8"); /* as moves are; libedit drops what its locale cannot read */
    while (!match->quit) {
        char *line = ask();
        if (!line) {
            putchar('\n');
            return ferror(stdin) ? FAIL_SYSTEM(error, errno, "cannot read standard input")
                                 : ZECK_OK;
        }
        line[strcspn(line, "\r\n")] = '\0';
        zeck_status status = do_line(match, line, error);
        free(line);
        if (status == ZECK_BAD_INPUT)
            printf("Try again: %s.\n", error->message);
        else
            TRY(status);
    }
    return ZECK_OK;
}

zeck_status study_play(struct study *study, zeck_error *error) {
    TRY(study_position(study, study->given.position, &study->from, error));
    if (study->given.replay) {
        TRY(tables_open(&study->tables, &study->folders, &study->game, error));
        return study_replay(study, error);
    }
    if (study->given.json)
        return FAIL(error, ZECK_BAD_INPUT,
                    "a game in the terminal has no rows; --json is for --replay");
    TRY(study_open_outcomes(study, error));
    struct match match = {&study->game, &study->tables, study->from,
                          .first_turn = study->given.second != NULL};
    zeck_status status = play_match(&match, error);
    free(match.move);
    return status;
}
