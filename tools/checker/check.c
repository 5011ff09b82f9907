/* Checks a raw table of outcomes (DATA.md) of a Fibonacci game (docs/games.md).
 *
 * A classic move adds a piece to a higher bin than any it takes from, so it lowers the index, and
 * a reversed move raises it. So no game repeats a position, and by induction on the turns left a
 * table is right if it calls a position a win exactly when some turn leads to one it calls a loss.
 *
 * We test that at every index, a row at a time. A row is the positions that agree in bins 3 and
 * up. Their indices are consecutive: the one with h ones is at place h / 2, rounded down. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* MAX_N is the last n with fewer than 2^63 positions. WORD outcomes always lie within 8 bytes. */
enum { MAX_N = 4778, BINS = 18, WORD = 56 };
static const int value[BINS + 1] = {0,  1,   2,   3,   5,   8,   13,   21,   34,  55,
                                    89, 144, 233, 377, 610, 987, 1597, 2584, 4181};
typedef unsigned long long bits;

static struct move {
    int low, high, change[BINS + 1]; /* adds change[i] to the height of bin i, for i = low..high */
} moves[BINS + 1][8];                /* moves[i] have low = i + 1, and moves[2] have low <= 3 */
static struct turn {
    long long shift;                  /* what it adds to the index, in all of a row except */
    int short_of_ones, short_of_twos; /* so many first and last places, where it is illegal */
} turns[2 * BINS * MAX_N];            /* no move can be played more than n times over */
static int reversed, accelerated, move_count[BINS + 1];
static int height[BINS + 1], total[BINS + 1];     /* total[i] is DATA.md's w_i, in bins 1..i */
static long long partitions[BINS + 1][MAX_N + 1]; /* DATA.md's P */
static long long row_index; /* of the first position in the row being checked */
static unsigned char *table;

/* Exits 2 unless the condition holds. A NULL complaint stands for the system's. */
static void require(int condition, const char *what, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "check: %s: %s\n", what, complaint ? complaint : strerror(errno));
        exit(2);
    }
}

static int max(int a, int b) {
    return a > b ? a : b;
}

static long long ways(int bin, int sum) {
    return sum < 0 ? 0 : partitions[bin][sum];
}

/* The classic move that takes from bins a <= b and gives to c < d, where bin 0 is no piece. */
static void add_move(int a, int b, int c, int d) {
    struct move move = {.low = c ? c : a, .high = d};
    int sign = reversed ? -1 : 1, bin = max(move.low - 1, 2);
    move.change[a] -= sign;
    move.change[b] -= sign;
    move.change[c] += sign;
    move.change[d] += sign;
    moves[bin][move_count[bin]++] = move;
}

static void set_up(int n) {
    for (int i = 1; i <= BINS; i++)
        for (int sum = 0; sum <= n; sum++)
            partitions[i][sum] = i == 1 ? 1 : ways(i - 1, sum) + ways(i, sum - value[i]);
    for (int k = 1; k < BINS && value[k + 1] <= n; k++) {
        add_move(max(k - 1, 1), k, 0, k + 1); /* Ck */
        if (k >= 2)
            add_move(k, k, max(k - 2, 1), k + 1); /* Sk */
    }
}

static void read_table(const char *path, long long positions) {
    struct stat status;
    require(stat(path, &status) == 0, path, NULL);
    require(S_ISREG(status.st_mode), path, "not a regular file");
    require(status.st_size == (positions + 7) / 8, path, "wrong length for this n");
    size_t size = status.st_size;
    table = calloc(size + 7, 1); /* so that 8 bytes can be read from any index */
    require(table != NULL, path, "too large for this machine's memory");
    FILE *file = fopen(path, "rb");
    require(file != NULL, path, NULL);
    require(fread(table, 1, size, file) == size && fclose(file) == 0, path, "cannot be read");
    require(table[size - 1] >> ((positions - 1) % 8 + 1) == 0, path, "spare bits are set");
}

/* Bit j is 1 if the table calls position index + j a loss, for j < count <= WORD. */
static inline bits called_losses(long long index, int count) {
    const unsigned char *b = table + index / 8;
    bits word = b[0] | (bits)b[1] << 8 | (bits)b[2] << 16 | (bits)b[3] << 24 | (bits)b[4] << 32 |
                (bits)b[5] << 40 | (bits)b[6] << 48 | (bits)b[7] << 56;
    return (word >> index % 8) & ((1ULL << count) - 1);
}

static long long count_losses(long long positions) {
    long long losses = 0, set_bits[256] = {0};
    for (int byte = 1; byte < 256; byte++)
        set_bits[byte] = set_bits[byte / 2] + byte % 2;
    for (long long i = 0; 8 * i < positions; i++)
        losses += set_bits[table[i]];
    return losses;
}

static void finish(int status) {
    require(fflush(stdout) == 0 && !ferror(stdout), "standard output", NULL);
    exit(status);
}

static void reject(int place) {
    const char *plus = "";
    height[1] = total[2] % 2 + 2 * place;
    height[2] = total[2] / 2 - place;
    printf("wrong: index %lld, ", row_index + place);
    for (int i = BINS; i >= 1; i--)
        if (height[i] > 0) {
            printf(height[i] > 1 ? "%s%d^%d" : "%s%d", plus, value[i], height[i]);
            plus = "+";
        }
    puts(called_losses(row_index + place, 1) ? ", is called a loss, but a turn leads to a loss"
                                             : ", is called a win, but no turn leads to a loss");
    finish(1);
}

/* Each of the row's places start..end - 1 must have a turn to a loss or be a loss, not both. */
static void check_places(int start, int end, int length, int turn_count) {
    bits wins = 0, called = called_losses(row_index + start, end - start);
    for (const struct turn *turn = turns; turn < turns + turn_count; turn++) {
        int from = max(start, turn->short_of_ones), to = length - turn->short_of_twos;
        to = to < end ? to : end;
        if (from < to)
            wins |= called_losses(row_index + from + turn->shift, to - from) << (from - start);
    }
    if ((wins ^ called) != (1ULL << (end - start)) - 1)
        for (int place = start; place < end; place++)
            if (((wins ^ called) >> (place - start) & 1) == 0)
                reject(place);
}

/* Describes a move of moves[bin], played so many times over, or returns 0 if it lacks pieces.
 * The index is the sum of P(i + 1, w_i - F(i+1)), and the move alters w_i only for low <= i < high.
 * So the heights above bin fix the shift: in a row only the term w_1 / 2 varies, in steps of 1. */
static int find_turn(struct turn *turn, const struct move *move, int times, int bin) {
    int ones = max(0, -times * move->change[1]), twos = max(0, -times * move->change[2]);
    for (int i = bin + 1; i <= move->high; i++)
        if (height[i] + times * move->change[i] < 0)
            return 0;
    if (ones + 2 * twos > total[bin])
        return 0;
    total[1] = ones + (total[bin] - ones) % 2; /* the first place in a row with enough ones */
    *turn = (struct turn){.short_of_ones = total[1] / 2, .short_of_twos = twos};
    for (int i = move->low, gain = 0; i < move->high; i++) {
        int rest = total[i] - value[i + 1];
        gain += times * move->change[i] * value[i];
        turn->shift += ways(i + 1, rest + gain) - ways(i + 1, rest);
    }
    return 1;
}

/* Checks, in index order, the positions with the present heights above this bin. The first
 * turn_count turns are the legal ones that touch no bin below bin + 2. */
static void check_block(int bin, int turn_count) {
    for (const struct move *move = moves[bin]; move < moves[bin] + move_count[bin]; move++)
        for (int times = 1; times == 1 || accelerated; times++, turn_count++)
            if (!find_turn(&turns[turn_count], move, times, bin))
                break;
    if (bin == 2) {
        int length = total[2] / 2 + 1;
        for (int start = 0; start < length; start += WORD)
            check_places(start, start + WORD < length ? start + WORD : length, length, turn_count);
        row_index += length;
        return;
    }
    for (height[bin] = total[bin] / value[bin]; height[bin] >= 0; height[bin]--) {
        total[bin - 1] = total[bin] - height[bin] * value[bin];
        check_block(bin - 1, turn_count);
    }
}

int main(int argc, char **argv) {
    require(argc == 4, "usage", "check classic|reversed|accelerated|reversed-accelerated N FILE");
    int both = strcmp(argv[1], "reversed-accelerated") == 0;
    reversed = both || strcmp(argv[1], "reversed") == 0;
    accelerated = both || strcmp(argv[1], "accelerated") == 0;
    require(reversed || accelerated || strcmp(argv[1], "classic") == 0, argv[1], "unknown game");
    long n = argv[2][strspn(argv[2], "0123456789")] == '\0' ? strtol(argv[2], NULL, 10) : 0;
    require(n >= 1 && n <= MAX_N, argv[2], "n must be a whole number from 1 to 4778");
    set_up((int)n);
    long long positions = partitions[BINS][n];
    read_table(argv[3], positions);
    total[BINS] = (int)n;
    check_block(BINS, 0);
    require(row_index == positions, argv[3], "some positions were not visited");
    printf("right: %s %ld: Player %d wins; %lld of %lld positions are losses\n", argv[1], n,
           called_losses(reversed ? 0 : positions - 1, 1) ? 2 : 1, count_losses(positions),
           positions);
    finish(0);
}
