#include "tools/study/drawing/dot.h"

#include <inttypes.h>

#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tools/study/drawing/picture.h"

#define FONT "fontname=\"Helvetica,Arial,sans-serif\""
#define GREY "#777777"

void dot_begin(FILE *out, const struct game *game, uint32_t n, bool unexplored) {
    fprintf(out,
            "digraph \"%s %" PRIu32 "\" {\n"
            "  graph [" FONT ", fontsize=12, nodesep=0.2, ranksep=0.25, pad=0.15, label=<\n"
            "    <table border=\"0\" cellspacing=\"6\" cellpadding=\"3\"><tr>\n"
            "    <td><b>%s, n = %" PRIu32 "</b></td><td>the player to move</td>\n"
            "    <td bgcolor=\"" COLOUR_WIN "\" border=\"1\" style=\"rounded\">wins</td>\n"
            "    <td bgcolor=\"" COLOUR_LOSS "\" border=\"1\">loses</td>\n"
            "    <td>bold: best moves</td>%s</tr></table>>]\n"
            "  node [" FONT ", fontsize=13, shape=box, height=0.32, margin=\"0.1,0.04\"]\n"
            "  edge [" FONT ", fontsize=11, arrowsize=0.7, color=\"" GREY
            "\", fontcolor=\"#555555\"]\n",
            game->name, n, game->name, n, unexplored ? "<td>dashed: play goes on</td>" : "");
    /* A few turns make a shallow and broad graph, whose long labels fit better on its side. */
    if (unexplored)
        fputs("  graph [rankdir=LR, ranksep=0.6]\n", out);
}

/* 8+2^3 becomes 8 ∧ 2³, as in the papers, since with a plus sign it would read as 16. */
static void put_label(FILE *out, const char *text) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (bool exponent = false; *text; text++) {
        if (*text == '^' || *text == '+') {
            exponent = *text == '^';
            fputs(exponent ? "" : " ∧ ", out);
        } else if (exponent) {
            fputs(raised[*text - '0'], out);
        } else {
            fputc(*text, out);
        }
    }
}

void dot_position(FILE *out, const struct game *game, const zeck_position *position,
                  zeck_outcome outcome, bool unexplored) {
    char text[POSITION_TEXT_SIZE];
    position_print(game, position, text);
    bool win = outcome == ZECK_WIN;
    fprintf(out, "  \"%s\" [class=%s, fillcolor=\"%s\", style=\"filled%s%s\", label=\"", text,
            win ? "win" : "loss", win ? COLOUR_WIN : COLOUR_LOSS, win ? ",rounded" : "",
            unexplored ? ",dashed" : "");
    put_label(out, text);
    fputs("\"]\n", out);
}

void dot_move(FILE *out, const struct game *game, const zeck_position *from, zeck_move move,
              bool best) {
    char tail[POSITION_TEXT_SIZE], head[POSITION_TEXT_SIZE], name[MOVE_TEXT_SIZE];
    zeck_position next = *from;
    position_play(game, &next, move);
    position_print(game, from, tail);
    position_print(game, &next, head);
    move_print(game, move, name);
    fprintf(out, "  \"%s\" -> \"%s\" [label=\" %s \"%s]\n", tail, head, name,
            best ? ", style=bold, penwidth=2.4, color=black, fontcolor=black" : "");
}

void dot_end(FILE *out) {
    fputs("}\n", out);
}
