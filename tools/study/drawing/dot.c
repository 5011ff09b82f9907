#include "tools/study/drawing/dot.h"

#include <inttypes.h>
#include <string.h>

#include "format/game/moves.h"
#include "format/notation/notation.h"
#include "tools/study/drawing/picture.h"

#define FONT "fontname=\"Helvetica,Arial,sans-serif\""
#define GREY "#777777"

/* Graphviz expands a backslash even in HTML. */
static void put_title(const struct dot *dot, uint32_t n) {
    if (!dot->title)
        fprintf(dot->out, "<td><b>%s, n = %" PRIu32 "</b></td>", dot->game->name, n);
    if (!dot->title || !*dot->title)
        return;
    fputs("<td><b>", dot->out);
    for (const char *at = dot->title; *at; at++)
        if (*at == '\\')
            fputs("\\\\", dot->out);
        else
            fprintf(dot->out, strchr("&<>\"[]", *at) ? "&#%d;" : "%c", *at);
    fputs("</b></td>", dot->out);
}

static void put_size(FILE *out, const struct canvas *canvas) {
    fputs("  graph [margin=0]\n", out);
    if (canvas->format == FORMAT_PNG)
        fprintf(out, "  graph [dpi=%g]\n", canvas->sized ? canvas->zoom * PIXELS_PER_INCH : 160);
    if (canvas->sized)
        fprintf(out, "  graph [size=\"%g,%g!\", ratio=fill]\n", canvas->width / PIXELS_PER_INCH,
                canvas->height / PIXELS_PER_INCH);
}

void dot_begin(const struct dot *dot, uint32_t n) {
    FILE *out = dot->out;
    fprintf(out,
            "digraph \"%s %" PRIu32 "\" {\n"
            "  graph [" FONT ", fontsize=12, nodesep=0.2, ranksep=%g, pad=0.15, label=<\n"
            "    <table border=\"0\" cellspacing=\"6\" cellpadding=\"3\"><tr>\n    ",
            dot->game->name, n, dot->canvas ? 0.2 : 0.45);
    put_title(dot, n);
    fprintf(out,
            "<td>the player to move</td>\n"
            "    <td bgcolor=\"" COLOUR_WIN "\" border=\"1\" style=\"rounded\">wins</td>\n"
            "    <td bgcolor=\"" COLOUR_LOSS "\" border=\"1\">loses</td>\n"
            "    <td>bold: %s</td>%s</tr></table>>]\n"
            "  node [" FONT ", fontsize=13, shape=box, height=0.32, margin=\"0.1,0.04\"]\n"
            "  edge [" FONT ", fontsize=11, arrowsize=0.7, color=\"" GREY
            "\", fontcolor=\"#555555\"]\n",
            dot->best_only ? "the winner's moves" : "best moves",
            dot->unexplored ? "<td>dashed: play goes on</td>" : "");
    /* A few turns make a shallow and broad graph, whose long labels fit better on its side. */
    if (dot->unexplored)
        fprintf(out, "  graph [rankdir=LR, ranksep=%g]\n", dot->canvas ? 0.4 : 0.6);
    if (dot->canvas)
        put_size(out, dot->canvas);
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

void dot_position(const struct dot *dot, const zeck_position *position, zeck_outcome outcome,
                  bool unexplored) {
    char text[POSITION_TEXT_SIZE];
    position_print(dot->game, position, text);
    bool win = outcome == ZECK_WIN;
    fprintf(dot->out, "  \"%s\" [class=%s, fillcolor=\"%s\", style=\"filled%s%s\", label=\"", text,
            win ? "win" : "loss", win ? COLOUR_WIN : COLOUR_LOSS, win ? ",rounded" : "",
            unexplored ? ",dashed" : "");
    put_label(dot->out, text);
    fputs("\"]\n", dot->out);
}

void dot_move(const struct dot *dot, const zeck_position *from, zeck_move move, bool bold) {
    char tail[POSITION_TEXT_SIZE], head[POSITION_TEXT_SIZE], name[MOVE_TEXT_SIZE];
    zeck_position next = *from;
    position_play(dot->game, &next, move);
    position_print(dot->game, from, tail);
    position_print(dot->game, &next, head);
    move_print(dot->game, move, name);
    const char *style = bold ? ", style=bold, penwidth=2.4, color=black, fontcolor=black" : "";
    if (!dot->canvas) {
        fprintf(dot->out, "  \"%s\" -> \"%s\" [label=\" %s \"%s]\n", tail, head, name, style);
        return;
    }
    /* Graphviz steers edges round nodes, but straight through labels. */
    fprintf(dot->out,
            "  \"%s %s\" [class=move, label=\"%s\", shape=plaintext, width=0, height=0, "
            "margin=\"0.04,0.02\", fontsize=11, fontcolor=\"%s\"]\n",
            tail, name, name, bold ? "black" : "#555555");
    fprintf(dot->out, "  \"%s\" -> \"%s %s\" [arrowhead=none%s]\n", tail, tail, name, style);
    fprintf(dot->out, "  \"%s %s\" -> \"%s\" [arrowhead=normal%s]\n", tail, name, head, style);
}

void dot_end(const struct dot *dot) {
    fputs("}\n", dot->out);
}
