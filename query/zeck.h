/* libzeck: reads tablebases of the Zeckendorf game and its variants.
 *
 * Errors     A call that can fail returns a zeck_status and, unless `error` is NULL, describes the
 *            failure there. Its other results are then unspecified, apart from a handle, which is
 *            set to NULL. Every handle stays usable after a failure. The library never prints,
 *            exits or handles a signal.
 * Lifetimes  No call keeps a pointer that it was given, unless it says so. Closing NULL is allowed.
 * Threads    There is no global state. Games and databases never change once open, so any number of
 *            threads may share them. A reader belongs to one thread at a time.
 * Files      Nothing is ever written. Tables may be added, removed, replaced or overwritten at any
 *            time: a question gets the right answer or fails. No environment variable is read. */
#ifndef ZECK_H
#define ZECK_H

#include <stddef.h>

#include "zeck_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ZECK_API __attribute__((visibility("default")))

/* The library's version, such as "2.0.0". The text is never freed. */
ZECK_API const char *zeck_version(void);

/* ---- Games: rules and notation, which need no table ----
 *
 * Any number of threads may make these calls on one game at once, apart from closing it. */

typedef struct zeck_game zeck_game;

/* Reads a name such as "reversed" or "accelerated-c2k1-misere". The game is the caller's to close.
 * Errors: ZECK_BAD_INPUT if it names no game; ZECK_SYSTEM. */
ZECK_API zeck_status zeck_game_open(const char *name, zeck_game **game, zeck_error *error);
ZECK_API void zeck_game_close(zeck_game *game);

/* The canonical name. It lives as long as the game. */
ZECK_API const char *zeck_game_name(const zeck_game *game);

/* The value of a piece in `bin`, counted from 1, or 0 if the game has no such bin. */
ZECK_API uint32_t zeck_piece_value(const zeck_game *game, int bin);

/* Reads "8+2^3+1^4", "F5+3F2+4*F_1", "start:18" or, unless `list` is ZECK_LIST_REFUSED, a bare
 * list such as "(2,1,1)". Errors: ZECK_BAD_INPUT. */
ZECK_API zeck_status zeck_parse_position(const zeck_game *game, const char *text, zeck_list list,
                                         zeck_position *position, zeck_error *error);

/* For files of positions. Cuts a comment off the end of a line, and returns 0 if the line has no
 * position to read, but only spaces, a spreadsheet's empty cells or a comment. */
ZECK_API int zeck_strip_comment(char *line);

/* Reads "S9", "3xC1" or, in the quilt, "5+5=9+1".
 * Errors: ZECK_BAD_INPUT unless the game has such a move. */
ZECK_API zeck_status zeck_parse_move(const zeck_game *game, const char *text, zeck_move *move,
                                     zeck_error *error);

/* Each writes the canonical form. "No move" is written "-".
 * Errors: ZECK_BAD_INPUT if the game has no such move, or if the position is unsound: its pieces
 * must lie in the game's bins and add up to its n, which is at least 1. */
ZECK_API zeck_status zeck_print_position(const zeck_game *game, const zeck_position *position,
                                         char text[ZECK_POSITION_TEXT_SIZE], zeck_error *error);
ZECK_API zeck_status zeck_print_move(const zeck_game *game, zeck_move move,
                                     char text[ZECK_MOVE_TEXT_SIZE], zeck_error *error);

/* Sets *count to the number of legal moves, and stores the first `capacity` of them, in the order
 * that breaks ties. `moves` may be NULL if `capacity` is 0.
 * Errors: ZECK_BAD_INPUT for an unsound position. */
ZECK_API zeck_status zeck_legal_moves(const zeck_game *game, const zeck_position *position,
                                      zeck_move *moves, size_t capacity, size_t *count,
                                      zeck_error *error);

/* Plays a move. Errors: ZECK_BAD_INPUT, with the position unchanged, if it is unsound or the move
 * is not legal in it. */
ZECK_API zeck_status zeck_play(const zeck_game *game, zeck_position *position, zeck_move move,
                               zeck_error *error);

/* Every game has fewer rules than this. */
#define ZECK_MAX_RULES 320

/* The pieces that a rule takes and gives when it is played once, as two positions of one total.
 * Errors: ZECK_BAD_INPUT if the game has no such rule. */
ZECK_API zeck_status zeck_rule_pieces(const zeck_game *game, uint32_t rule, zeck_position *takes,
                                      zeck_position *gives, zeck_error *error);

/* How many positions n has. Errors: ZECK_BAD_INPUT if n is 0 or too large for a table; ZECK_SYSTEM.
 */
ZECK_API zeck_status zeck_count_positions(const zeck_game *game, uint32_t n, uint64_t *count,
                                          zeck_error *error);

/* ---- Databases and readers ----
 *
 * Threads may open and close their own readers on one database at the same time. */

/* The tables of one game, in one folder or several. */
typedef struct zeck_database zeck_database;

/* One thread's open tables and its cache of decoded frames, both of bounded size. */
typedef struct zeck_reader zeck_reader;

/* Opens no file: tables are looked for as they are needed, so the folder need not exist yet.
 * Errors: ZECK_BAD_INPUT if `game` names no game or `folder` is empty; ZECK_SYSTEM. */
ZECK_API zeck_status zeck_open(const char *folder, const char *game, zeck_database **database,
                               zeck_error *error);

/* The same for 1 to 256 folders. Each n is answered from its richest table in any of them, and of
 * equals from the earliest folder's. Advice is to build into the first. */
ZECK_API zeck_status zeck_open_folders(const char *const *folders, size_t count, const char *game,
                                       zeck_database **database, zeck_error *error);

/* Close the database's readers first. */
ZECK_API void zeck_close(zeck_database *database);

/* It lives as long as the database, and must not be closed. */
ZECK_API const zeck_game *zeck_database_game(const zeck_database *database);

#define ZECK_DEFAULT_CACHE ((size_t)64 << 20)

/* The reader keeps `database`. Its cache grows with use, up to `cache_bytes` or 64 KiB if that is
 * more. It keeps up to 64 descriptors, but takes none once the program has a quarter of its own
 * open. Errors: ZECK_SYSTEM. */
ZECK_API zeck_status zeck_reader_open(const zeck_database *database, size_t cache_bytes,
                                      zeck_reader **reader, zeck_error *error);
ZECK_API void zeck_reader_close(zeck_reader *reader);

/* A reader looks in the folder whenever its open tables cannot answer, so it finds new tables by
 * itself. After this call, which costs nothing, it also moves to richer ones than it has open. */
ZECK_API void zeck_reader_refresh(zeck_reader *reader);

/* ---- Questions ----
 *
 * Each changes its reader, so calls on one reader must not overlap; calls on different readers may.
 * Each uses the richest table of the position's n, and has these errors:
 *   ZECK_BAD_INPUT    the position is unsound, or n is 0
 *   ZECK_NOT_COVERED  there is no table, or only a summary and this is not the opening position;
 *                     the message gives the cheapest command that builds one
 *   ZECK_DAMAGED      the table fails a check; no answer ever comes from unchecked bytes
 *   ZECK_SYSTEM       memory or permission was refused */

/* A move, and what the mover gets by playing it. The depth counts this move. */
typedef struct zeck_choice {
    zeck_move move;
    zeck_value value;
} zeck_choice;

/* Who wins the position and, if the table has depths, in how many turns. */
ZECK_API zeck_status zeck_probe(zeck_reader *reader, const zeck_position *position,
                                zeck_value *value, zeck_error *error);

/* The fastest win or the slowest loss; without depths, a winning move if there is one. A tie goes
 * to the earlier legal move. best->value is the position's own, and best->move.times is 0 if the
 * game is over. */
ZECK_API zeck_status zeck_best_move(zeck_reader *reader, const zeck_position *position,
                                    zeck_choice *best, zeck_error *error);

/* Every legal move, best first; *count is 0 if the game is over. The array is the reader's, and
 * lasts until the next zeck_ranked_moves on it or until it is closed. */
ZECK_API zeck_status zeck_ranked_moves(zeck_reader *reader, const zeck_position *position,
                                       const zeck_choice **choices, size_t *count,
                                       zeck_error *error);

typedef enum zeck_store { ZECK_STORE_SUMMARY, ZECK_STORE_OUTCOME, ZECK_STORE_DEPTH } zeck_store;

#define ZECK_MAX_FIRST_MOVES 64

typedef struct zeck_summary {
    zeck_store store; /* what the richest table holds */
    int32_t winner;   /* Player 1 or 2 */
    uint64_t positions, losses;
    size_t first_moves; /* how many opening moves win */
    zeck_move first_move[ZECK_MAX_FIRST_MOVES];
} zeck_summary;

/* The row that zeck-build printed for n. A table of any store will do. */
ZECK_API zeck_status zeck_summarize(zeck_reader *reader, uint32_t n, zeck_summary *summary,
                                    zeck_error *error);

/* ---- What tables there are ---- */

#define ZECK_GAME_NAME_SIZE 64

typedef struct zeck_table {
    char game[ZECK_GAME_NAME_SIZE]; /* canonical */
    uint32_t n;
    zeck_store store;
} zeck_table;

/* Lists the richest finished table of each game and n in 1 to 256 folders, by game and then by n.
 * It goes by the files' names, and opens none. A folder that does not exist holds no tables. The
 * array is the caller's to pass to zeck_free_tables.
 * Errors: ZECK_BAD_INPUT if a folder's name is empty; ZECK_SYSTEM. */
ZECK_API zeck_status zeck_list_tables(const char *const *folders, size_t folder_count,
                                      zeck_table **tables, size_t *count, zeck_error *error);
ZECK_API void zeck_free_tables(zeck_table *tables);

/* "summary", "outcome" or "depth", or NULL if it is no zeck_store. The text is never freed. */
ZECK_API const char *zeck_store_name(zeck_store store);

/* ---- Batches: many questions in one call ----
 *
 * Each changes its reader, as a question does. Where random questions would decode a frame each,
 * a batch takes up to ZECK_LARGE_BATCH at a time in the order of their tables, for 36 more bytes
 * each, and those of one frame share its decoding. The answers come in the caller's order. */

#define ZECK_LARGE_BATCH ((size_t)1 << 20)

/* Whether that is so of the reader's recent questions. If not, small batches are as fast. */
ZECK_API int zeck_reader_wants_large_batches(const zeck_reader *reader);

/* Lets such a batch use up to this many threads, and at most 16; at first it is 1. Each further
 * one takes up to 8 MiB, and ends before the call returns. */
ZECK_API void zeck_reader_use_threads(zeck_reader *reader, int threads);

typedef enum zeck_ask { ZECK_ASK_VALUE, ZECK_ASK_BEST_MOVE } zeck_ask;

typedef struct zeck_answer {
    zeck_status status;   /* of this position alone */
    zeck_value value;     /* if the status is ZECK_OK */
    const char *position; /* in canonical form; NULL on failure */
    const char *move;     /* NULL on failure, at the game's end and under ZECK_ASK_VALUE */
    const char *next;     /* where the move leads; NULL when the move is */
    const char *message;  /* NULL unless it failed */
} zeck_answer;

/* Parses and answers `count` positions; one that fails does not stop the rest. The texts in the
 * answers are the reader's, and last until the next zeck_batch or zeck_ranked_answers on it or
 * until it is closed. Errors: ZECK_SYSTEM if those texts find no memory. */
ZECK_API zeck_status zeck_batch(zeck_reader *reader, const char *const *positions, size_t count,
                                zeck_list list, zeck_ask ask, zeck_answer *answers,
                                zeck_error *error);

/* zeck_ranked_moves in the same form. The array lasts as long as its texts.
 * Errors: those of zeck_parse_position and of a question. */
ZECK_API zeck_status zeck_ranked_answers(zeck_reader *reader, const char *position, zeck_list list,
                                         const zeck_answer **answers, size_t *count,
                                         zeck_error *error);

typedef struct zeck_result {
    zeck_status status;
    zeck_choice choice; /* if the status is ZECK_OK; it has no move under ZECK_ASK_VALUE */
} zeck_result;

/* As zeck_batch, but it writes no text, so a large batch takes far less memory. To learn why a
 * position failed, ask about it alone. */
ZECK_API void zeck_batch_results(zeck_reader *reader, const char *const *positions, size_t count,
                                 zeck_list list, zeck_ask ask, zeck_result *results);

/* Probes `count` positions of any n, given as `bins` heights each, h1 first. Sets loss[i] to 1 or
 * 0, and depth[i] to the depth or ZECK_NO_DEPTH. Errors: those of the first question that fails,
 * whose number the message gives; ZECK_BAD_INPUT if `bins` is above ZECK_MAX_BIN. */
ZECK_API zeck_status zeck_probe_heights(zeck_reader *reader, const uint32_t *heights, size_t count,
                                        size_t bins, uint8_t *loss, int32_t *depth,
                                        zeck_error *error);

/* ---- Scans: counting, checking and listing the positions that meet a condition ----
 *
 * A scan belongs to one thread at a time. It starts its own threads within a call, and none is left
 * when the call returns. Apart from the classes that it counts, it takes some MiB a thread.
 *
 * docs/expressions.md describes the expressions. A call that reads one fails with ZECK_BAD_INPUT,
 * and changes nothing, if it has a mistake. A call that reads tables has a question's errors, and:
 *   ZECK_BAD_INPUT    an expression divides by zero or overflows; the message names the first such
 *                     position, whatever the threads
 *   ZECK_NOT_COVERED  an expression names `depth`, and there is no depth table
 * A listing lasts until a call other than zeck_scan_next changes the scan. */

typedef struct zeck_scan zeck_scan;

/* The scan keeps `database`, and at first takes in every position.
 * Errors: ZECK_BAD_INPUT unless there are 1 to 1024 threads; ZECK_SYSTEM. */
ZECK_API zeck_status zeck_scan_open(const zeck_database *database, int threads, zeck_scan **scan,
                                    zeck_error *error);
ZECK_API void zeck_scan_close(zeck_scan *scan);

/* Narrows the scan to where `condition` is true, as if it were joined to earlier ones by `and`. */
ZECK_API zeck_status zeck_scan_where(zeck_scan *scan, const char *condition, zeck_error *error);

/* Adds expressions, parted by commas, to the keys whose values tell classes apart. */
ZECK_API zeck_status zeck_scan_by(zeck_scan *scan, const char *keys, zeck_error *error);

/* Narrows the scan to the slice through a position, in which two heights vary and the ones take up
 * the rest, and adds both as keys. Errors: ZECK_BAD_INPUT if the position is unsound, or unless `x`
 * and `y` name two heights above h1, such as "h2" and "h3". */
ZECK_API zeck_status zeck_scan_slice(zeck_scan *scan, const zeck_position *through, const char *x,
                                     const char *y, zeck_error *error);

/* Reads a table of this store where there is one, and not the richest. Summaries undo that. */
ZECK_API void zeck_scan_prefer(zeck_scan *scan, zeck_store store);

/* Reads the outcomes of n from memory, in place of its table: a bit for each position, as in a raw
 * export. The scan keeps `losses`, until the next such call; NULL undoes it. */
ZECK_API void zeck_scan_lend(zeck_scan *scan, uint32_t n, const uint8_t *losses);

/* The poorest store that will do for the scan's preference, conditions and keys. */
ZECK_API zeck_store zeck_scan_needs(const zeck_scan *scan);

/* The scan keeps both, and calls `progress`, unless it is NULL, on the caller's own thread. */
ZECK_API void zeck_scan_watch(zeck_scan *scan, zeck_progress *progress, void *context);

typedef struct zeck_classes {
    size_t count, keys;
    const char *const
        *name; /* of each key: its text, on one line, in brackets if it has a sign first */
    const int64_t *rows; /* keys + 2 numbers a class: its keys, its positions and its losses */
} zeck_classes;

/* Counts the classes that occur in `count` values of n together, and sorts them by their keys. The
 * rows last until the next call that changes the scan, and the names as long as the scan.
 * Errors: also ZECK_BAD_INPUT for more than ZECK_MAX_CLASSES. */
ZECK_API zeck_status zeck_scan_count(zeck_scan *scan, const uint32_t *ns, size_t count,
                                     zeck_classes *classes, zeck_error *error);

/* Tries a claim on the scan's positions of n. The keys play no part. */
ZECK_API zeck_status zeck_scan_check(zeck_scan *scan, uint32_t n, const char *claim,
                                     zeck_verdict *verdict, zeck_error *error);

/* Begins to list the scan's positions of n. Says how many bins n has, and what its table holds. */
ZECK_API zeck_status zeck_scan_start(zeck_scan *scan, uint32_t n, int *bins, zeck_store *store,
                                     zeck_error *error);

/* Stores the next positions in index order, and sets *count to how many: 0 only at the end.
 * A failure comes after the positions before it, and ends
 * the listing. Errors: also ZECK_BAD_INPUT if no listing has begun, or the capacity is 0. */
ZECK_API zeck_status zeck_scan_next(zeck_scan *scan, const zeck_chunk *chunk, size_t *count,
                                    zeck_error *error);

#ifdef __cplusplus
}
#endif

#endif
