/* Answers many questions in the order of their tables, so that each frame is decoded once. */
#ifndef QUERY_SORTED_H
#define QUERY_SORTED_H

#include "query/zeck.h"

/* The positions stay in the caller's form, and are read again whenever they are needed. */
struct questions {
    zeck_reader *reader;
    zeck_ask ask;
    size_t count;
    const void *source;
    zeck_status (*read)(const void *source, size_t number, zeck_position *position,
                        zeck_error *error);
    const void *(*address)(const void *source, size_t number); /* of what `read` reads */

    /* Those that have been answered ahead of their turn. It starts as zeros. */
    struct {
        size_t first, count;
        zeck_result *result;
    } ahead;
};

/* Answers them all. Without the memory to sort them, it takes them as they come. */
void sorted_answer_all(const struct questions *questions, zeck_result *results);

/* Reads and answers one. Call it for each number in turn: when that pays, it answers ahead. */
zeck_status sorted_answer_next(struct questions *questions, size_t number, zeck_position *position,
                               zeck_choice *choice, zeck_error *error);

/* Frees what sorted_answer_next has kept. */
void sorted_finish(struct questions *questions);

#endif
