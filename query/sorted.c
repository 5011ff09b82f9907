#include "query/sorted.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "format/base/threads.h"
#include "query/reader.h"

/* A key is a question's n, then the top bits of its index, and then its number. */
enum { N_BITS = 20, PLACE_BITS = 24, NUMBER_BITS = 20 };
static_assert(INDEX_MAX_N < 1 << N_BITS && ZECK_LARGE_BATCH == 1 << NUMBER_BITS, "a key has room");

enum {
    FEWEST_TO_SORT = 256, /* and the fewest that are worth another thread and its reader */
    MOST_THREADS = 16,
    SLICES_A_THREAD = 16,
    FETCHED_TOGETHER = 32,
    THREAD_CACHE_BYTES = 4 << 20,
};

/* Up to ZECK_LARGE_BATCH questions, which threads take a slice at a time. */
struct pass {
    const struct questions *questions;
    size_t first, count;
    zeck_result *result;
    uint64_t *key; /* in order, or NULL */
    size_t slice;
    atomic_size_t taken;
};

void zeck_reader_use_threads(zeck_reader *reader, int threads) {
    reader->threads = threads;
}

static zeck_status ask_about(zeck_reader *reader, zeck_ask ask, const zeck_position *position,
                             zeck_choice *choice, zeck_error *error) {
    choice->move = (zeck_move){0};
    if (ask == ZECK_ASK_BEST_MOVE)
        return zeck_best_move(reader, position, choice, error);
    return zeck_probe(reader, position, &choice->value, error);
}

/* Places run the way that moves do, which is against the order of solving. So a frame's first
 * question is the one that needs most of it decoded, and successors lie just ahead. */
static uint64_t place_of(const struct questions *questions, size_t number) {
    zeck_reader *reader = questions->reader;
    zeck_position position;
    struct open_table *table = NULL;
    if (questions->read(questions->source, number, &position, NULL) != ZECK_OK ||
        reader_table_holding(reader, &position, &table, NULL) != ZECK_OK)
        return 0;
    uint64_t positions = table_summary(table->file)->positions;
    uint64_t index = index_rank(table->index, &position);
    uint64_t place = reader->game->variant.reversed ? index : positions - 1 - index;
    return (uint64_t)position.n << PLACE_BITS | place / ((positions >> PLACE_BITS) + 1);
}

static int by_key(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static size_t number_at(const struct pass *pass, size_t at) {
    return pass->key ? pass->key[at] % ZECK_LARGE_BATCH : at;
}

/* Sorted questions lie all over memory, and waiting for each in turn takes a fifth of the time. */
static void fetch_together(const struct pass *pass, size_t at, size_t end) {
    const struct questions *questions = pass->questions;
    for (; at < end; at++) {
        size_t number = number_at(pass, at);
        __builtin_prefetch(questions->address(questions->source, pass->first + number));
        __builtin_prefetch(&pass->result[number], 1);
    }
}

static void answer_slice(const struct pass *pass, zeck_reader *reader, size_t at, size_t end) {
    const struct questions *questions = pass->questions;
    for (; at < end; at++) {
        if (at % FETCHED_TOGETHER == 0)
            fetch_together(pass, at, MIN(at + FETCHED_TOGETHER, end));
        size_t number = number_at(pass, at);
        zeck_result *result = &pass->result[number];
        zeck_position position;
        result->status = questions->read(questions->source, pass->first + number, &position, NULL);
        if (result->status == ZECK_OK)
            result->status = ask_about(reader, questions->ask, &position, &result->choice, NULL);
    }
}

static void answer_slices(struct pass *pass, zeck_reader *reader) {
    for (size_t at = 0; (at = atomic_fetch_add(&pass->taken, pass->slice)) < pass->count;)
        answer_slice(pass, reader, at, MIN(at + pass->slice, pass->count));
}

/* A thread that cannot have a reader leaves its share to the others. */
static void answer_on_thread(void *context, int thread) {
    struct pass *pass = context;
    zeck_reader *callers = pass->questions->reader;
    zeck_reader *own = NULL;
    if (thread == 0)
        answer_slices(pass, callers);
    else if (zeck_reader_open(callers->database, THREAD_CACHE_BYTES, &own, NULL) == ZECK_OK)
        answer_slices(pass, own);
    zeck_reader_close(own);
}

static void make_pass(const struct questions *questions, size_t first, size_t count,
                      zeck_result *result) {
    struct pass pass = {questions, first, count, result, .key = calloc(count, sizeof *pass.key)};
    if (pass.key) {
        for (size_t number = 0; number < count; number++)
            pass.key[number] = place_of(questions, first + number) << NUMBER_BITS | number;
        qsort(pass.key, count, sizeof *pass.key, by_key);
    }
    int allowed = MIN(questions->reader->threads, MOST_THREADS);
    int threads = MAX(1, MIN(allowed, (int)(count / FEWEST_TO_SORT)));
    pass.slice = count / ((size_t)threads * SLICES_A_THREAD) + 1;
    if (threads_run(threads, answer_on_thread, &pass, NULL) != ZECK_OK)
        answer_slices(&pass, questions->reader);
    free(pass.key);
}

void sorted_answer_all(const struct questions *questions, zeck_result *results) {
    for (size_t first = 0; first < questions->count; first += ZECK_LARGE_BATCH)
        make_pass(questions, first, MIN(questions->count - first, ZECK_LARGE_BATCH),
                  results + first);
}

/* If there is no memory for them, these questions are left to be asked in their turn. */
static void answer_ahead(struct questions *questions, size_t first) {
    sorted_finish(questions);
    size_t count = MIN(questions->count - first, ZECK_LARGE_BATCH);
    questions->ahead.first = first;
    questions->ahead.count = count;
    questions->ahead.result = calloc(count, sizeof *questions->ahead.result);
    if (questions->ahead.result)
        make_pass(questions, first, count, questions->ahead.result);
}

/* A question that failed ahead of its turn is put again, for its message. */
zeck_status sorted_answer_next(struct questions *questions, size_t number, zeck_position *position,
                               zeck_choice *choice, zeck_error *error) {
    TRY(questions->read(questions->source, number, position, error));
    if (number - questions->ahead.first >= questions->ahead.count &&
        questions->count - number >= FEWEST_TO_SORT &&
        zeck_reader_wants_large_batches(questions->reader))
        answer_ahead(questions, number);
    size_t at = number - questions->ahead.first;
    if (at >= questions->ahead.count || !questions->ahead.result ||
        questions->ahead.result[at].status != ZECK_OK)
        return ask_about(questions->reader, questions->ask, position, choice, error);
    *choice = questions->ahead.result[at].choice;
    return ZECK_OK;
}

void sorted_finish(struct questions *questions) {
    free(questions->ahead.result);
    questions->ahead.result = NULL;
}
