/* The plain values that libzeck passes to and from its callers. Include zeck.h, not this file. */
#ifndef ZECK_TYPES_H
#define ZECK_TYPES_H

#include <stddef.h>
#include <stdint.h>

/* Each value is also the exit code that the commands give for it. */
typedef enum zeck_status {
    ZECK_OK = 0,
    ZECK_BAD_INPUT = 2,   /* the caller's text or numbers make no sense */
    ZECK_NOT_COVERED = 3, /* no table holds the answer */
    ZECK_DAMAGED = 4,     /* a table is damaged, foreign or from a newer format */
    ZECK_SYSTEM = 5,      /* the system refused memory, threads, disk or permission */
    ZECK_BUSY = 6         /* another builder holds the table */
} zeck_status;

/* Filled in by a call that fails: what happened, with the numbers, and what to do next. */
typedef struct zeck_error {
    char message[1024];
} zeck_error;

/* Heights have 32 bits, so a position's total is at most this. */
#define ZECK_MAX_TOTAL UINT32_MAX

/* Bins count from 1. The quilt, whose values grow most slowly, has 78 within ZECK_MAX_TOTAL. */
#define ZECK_MAX_BIN 80

/* A partition of n. height[i] counts the pieces in bin i, and height[0] is always 0. */
typedef struct zeck_position {
    uint32_t n;
    uint32_t height[ZECK_MAX_BIN + 1];
} zeck_position;

/* One turn: a rule of the game, played `times` over. times == 0 stands for no move. */
typedef struct zeck_move {
    uint32_t rule; /* rules are numbered in the order that breaks ties between moves */
    uint32_t times;
} zeck_move;

/* For the player about to move. */
typedef enum zeck_outcome { ZECK_LOSS = 0, ZECK_WIN = 1 } zeck_outcome;

#define ZECK_NO_DEPTH (-1)

typedef struct zeck_value {
    zeck_outcome outcome;
    int32_t depth; /* turns left if the winner hurries and the loser stalls, or ZECK_NO_DEPTH */
} zeck_value;

/* Room for the text of any position and any move, with the closing NUL. */
#define ZECK_POSITION_TEXT_SIZE 1024
#define ZECK_MOVE_TEXT_SIZE 64

/* How to read a bare list of numbers, such as (2,1,1). */
typedef enum zeck_list {
    ZECK_LIST_REFUSED,    /* not at all, as it has three readings */
    ZECK_LIST_HIGH_FIRST, /* heights, ending with bin 1 */
    ZECK_LIST_LOW_FIRST,  /* heights, starting with bin 1 */
    ZECK_LIST_PIECES      /* the value of each piece */
} zeck_list;

/* The limits of a scan that counts classes. */
#define ZECK_MAX_KEYS 32
#define ZECK_MAX_CLASSES 8000000

/* Told by a scan that so many more positions of n have been read or skipped. */
typedef void zeck_progress(void *context, uint32_t n, uint64_t positions);

typedef struct zeck_verdict {
    uint64_t cases, exceptions;   /* the scan's positions, and those where the claim is false */
    zeck_position counterexample; /* the first exception in index order, if there is one */
} zeck_verdict;

/* Arrays for a scan to fill, each with room for `capacity` positions, or NULL if it is not wanted.
 */
typedef struct zeck_chunk {
    size_t capacity;
    uint32_t *heights; /* `bins` for each position, h1 first */
    uint8_t *loss;     /* 1 or 0 */
    int32_t *depth;    /* ZECK_NO_DEPTH in an outcome table */
} zeck_chunk;

#endif
