/* Times libzeck through zeck.h alone, so that one program serves for any commit's library. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/clock.h"
#include "query/zeck.h"

static const char usage[] =
    "usage: zeck-client batch|probe FOLDER GAME <POSITIONS\n"
    "Prints the seconds that all the answers took, then each answer, as 1 for a win or 0.\n"
    "  batch  asks for them in one zeck_batch\n"
    "  probe  asks one at a time, with a cache of one frame, so that each probe decodes\n";

enum { MOST_POSITIONS = 1000000 };

struct client {
    zeck_database *database;
    zeck_reader *reader;
    size_t count;
    const char *text[MOST_POSITIONS];
    zeck_answer answer[MOST_POSITIONS];
    zeck_error error;
};

static void require(const struct client *client, zeck_status status) {
    if (status != ZECK_OK)
        errx((int)status, "%s", client->error.message);
}

static void read_positions(struct client *client) {
    for (char *text; scanf("%ms", &text) == 1; client->text[client->count++] = text)
        if (client->count == MOST_POSITIONS)
            errx(ZECK_BAD_INPUT, "more than %d positions", MOST_POSITIONS);
}

static double time_batch(struct client *client) {
    double began = clock_seconds();
    require(client, zeck_batch(client->reader, client->text, client->count, ZECK_LIST_REFUSED,
                               ZECK_ASK_VALUE, client->answer, &client->error));
    return clock_seconds() - began;
}

static double time_probes(struct client *client) {
    double seconds = 0;
    for (size_t i = 0; i < client->count; i++) {
        zeck_position position;
        require(client, zeck_parse_position(zeck_database_game(client->database), client->text[i],
                                            ZECK_LIST_REFUSED, &position, &client->error));
        double began = clock_seconds();
        require(client,
                zeck_probe(client->reader, &position, &client->answer[i].value, &client->error));
        seconds += clock_seconds() - began;
    }
    return seconds;
}

int main(int argc, char **argv) {
    if (argc != 4 || (strcmp(argv[1], "batch") != 0 && strcmp(argv[1], "probe") != 0)) {
        fputs(usage, stderr);
        return ZECK_BAD_INPUT;
    }
    static struct client client;
    int batch = strcmp(argv[1], "batch") == 0;
    read_positions(&client);
    require(&client, zeck_open(argv[2], argv[3], &client.database, &client.error));
    require(&client, zeck_reader_open(client.database, batch ? ZECK_DEFAULT_CACHE : 0,
                                      &client.reader, &client.error));

    printf("%g\n", batch ? time_batch(&client) : time_probes(&client));
    for (size_t i = 0; i < client.count; i++) {
        if (client.answer[i].status != ZECK_OK)
            errx((int)client.answer[i].status, "%s", client.answer[i].message);
        putchar(client.answer[i].value.outcome == ZECK_WIN ? '1' : '0');
    }
    zeck_reader_close(client.reader);
    zeck_close(client.database);
    return fflush(stdout) == 0 ? 0 : ZECK_SYSTEM;
}
