#include "tools/serve/api/describe.h"

#include <inttypes.h>
#include <string.h>

#include "tools/serve/api/json.h"

static void describe_play(FILE *out, const zeck_game *game) {
    enum { VALUES_NAMED = 6 };
    const char *name = zeck_game_name(game);
    fputs("Two players take turns trading pieces worth 1", out);
    for (int bin = 2; bin <= VALUES_NAMED && zeck_piece_value(game, bin); bin++)
        fprintf(out, ", %" PRIu32, zeck_piece_value(game, bin));
    fprintf(out, "%s for others of the same total n, %s%s. Whoever cannot move %s.",
            zeck_piece_value(game, VALUES_NAMED + 1) ? ", …" : "",
            strstr(name, "reversed") ? "from the largest pieces down to n ones"
                                     : "from n ones up to the largest pieces",
            strstr(name, "accelerated") ? ", and a turn may repeat one trade many times" : "",
            strstr(name, "misere") ? "wins" : "loses");
}

void describe_game(FILE *out, const zeck_game *game, const zeck_table *tables, size_t count) {
    fprintf(out, "{\"game\":\"%s\",\"about\":\"", zeck_game_name(game));
    describe_play(out, game);
    fputs("\",\"tables\":[", out);
    struct output rows = JSON_ROWS(out, "n", "store");
    for (size_t t = 0; t < count; t++) {
        json_item(out, t);
        output_number(&rows, tables[t].n);
        output_text(&rows, zeck_store_name(tables[t].store));
    }
    fputs("]}\n", out);
}

static void write_move(FILE *out, const zeck_game *game, zeck_move move, size_t before) {
    char text[ZECK_MOVE_TEXT_SIZE];
    zeck_print_move(game, move, text, NULL);
    json_item(out, before);
    putc_unlocked('"', out);
    fputs_unlocked(text, out);
    putc_unlocked('"', out);
}

void describe_summary(FILE *out, const zeck_game *game, uint32_t n, const zeck_summary *summary) {
    struct output row = JSON_ROWS(out, SUMMARY_FIELDS);
    output_text(&row, zeck_game_name(game));
    output_number(&row, n);
    output_number(&row, (uint64_t)summary->winner);
    output_number(&row, summary->positions);
    output_number(&row, summary->losses);
    output_begin_array(&row);
    for (size_t i = 0; i < summary->first_moves; i++)
        write_move(out, game, summary->first_move[i], i);
    output_end_array(&row);
}

struct bins bins_within(const zeck_game *game, uint32_t n) {
    struct bins bins = {0};
    for (uint32_t value; (value = zeck_piece_value(game, bins.count + 1)) && value <= n;)
        bins.value[++bins.count] = value;
    return bins;
}

void rules_meet(struct rules_met *rules, const zeck_choice *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (rules->times[choices[i].move.rule] < choices[i].move.times)
            rules->times[choices[i].move.rule] = choices[i].move.times;
}

void describe_rules(FILE *out, const zeck_game *game, int bins, const struct rules_met *rules) {
    struct output rows = JSON_ROWS(out, "takes", "gives", "moves");
    size_t written = 0;
    for (uint32_t rule = 0; rule < ZECK_MAX_RULES; rule++) {
        if (rules->times[rule] == 0)
            continue;
        zeck_position takes;
        zeck_position gives;
        zeck_rule_pieces(game, rule, &takes, &gives, NULL);
        json_item(out, written++);
        output_numbers(&rows, takes.height + 1, bins);
        output_numbers(&rows, gives.height + 1, bins);
        output_begin_array(&rows);
        for (uint32_t before = 0; before < rules->times[rule]; before++)
            write_move(out, game, (zeck_move){rule, before + 1}, before);
        output_end_array(&rows);
    }
}
