#include "query/scan/evaluator.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "format/base/error.h"
#include "format/notation/notation.h"

/* The last use of a node whose lanes are read after the instructions have run. */
enum { KEPT = EXPRESSION_MAX_NODES };

/* What the plan for a span says of a node. */
struct use {
    int last; /* the last node that reads it, or 0 if none does */
    bool computed;
    lanes *lanes;
};

struct evaluator {
    lanes loss, depth;
    int64_t wide_key[BATCH_POSITIONS][ZECK_MAX_KEYS];
    const struct question *question;
    const struct source *source;
    const struct lane_loops *loops;
    bool always_plain;

    /* Each has room for an item a node. */
    lanes *pool;
    lanes **spare; /* those of computed nodes past their last use, and so still in the cache */
    struct use *use;
    struct result *result;
    struct instruction *instruction;
    const lanes **risky_divisor; /* the lanes of those that may be 0 */

    /* The plan for the span. */
    bool plain;
    int taken, spares, instructions, risky_divisors, columns;
    struct column column[VARIABLES];
    zeck_position position; /* the next */
};

zeck_status evaluator_open(const struct question *question, const struct source *source,
                           const struct lane_loops *loops, bool always_plain,
                           struct evaluator **evaluator, zeck_error *error) {
    struct evaluator *opened = *evaluator = aligned_alloc(_Alignof(lanes), sizeof *opened);
    if (!opened)
        return FAIL_MEMORY(error, "a scan");
    size_t nodes = (size_t)question->expressions.count;
    opened->question = question;
    opened->source = source;
    opened->loops = loops;
    opened->always_plain = always_plain;
    opened->pool = aligned_alloc(_Alignof(lanes), nodes * sizeof(lanes));
    opened->spare = calloc(nodes, sizeof(lanes *));
    opened->use = calloc(nodes, sizeof *opened->use);
    opened->result = calloc(nodes, sizeof *opened->result);
    opened->instruction = calloc(nodes, sizeof *opened->instruction);
    opened->risky_divisor = calloc(nodes, sizeof(const lanes *));
    if (!opened->pool || !opened->spare || !opened->use || !opened->result ||
        !opened->instruction || !opened->risky_divisor)
        return FAIL_BYTES(error, "a scan", nodes * sizeof(lanes));
    opened->loops->repeat(&opened->depth, ZECK_NO_DEPTH);
    return ZECK_OK;
}

void evaluator_close(struct evaluator *evaluator) {
    if (!evaluator)
        return;
    free(evaluator->pool);
    free(evaluator->spare);
    free(evaluator->use);
    free(evaluator->result);
    free(evaluator->instruction);
    free(evaluator->risky_divisor);
    free(evaluator);
}

static lanes *lanes_of(const struct evaluator *evaluator, int at) {
    return evaluator->use[at].lanes;
}

static bool has_risky_divisor(const struct node *node, const struct bounds *bounds) {
    return node_divides(node) && bounds_hold(bounds[node->right], 0);
}

/* Also finds whether the plain evaluator must do the work. Returns whether it may be asked at all.
 */
static bool find_uses(struct evaluator *evaluator, const struct bounds *bounds) {
    const struct question *question = evaluator->question;
    struct use *use = evaluator->use;
    memset(use, 0, (size_t)question->expressions.count * sizeof *use);
    use[question->condition].last = KEPT;
    for (int k = 0; k < question->keys; k++)
        use[question->key[k]].last = KEPT;
    bool may_fail = false;
    evaluator->plain = evaluator->always_plain;
    for (int at = question->expressions.count - 1; at >= 0; at--) {
        const struct node *node = &question->expressions.node[at];
        if (use[at].last == 0)
            continue;
        evaluator->plain |= !bounds_fit_32_bits(bounds[at]);
        may_fail |= bounds[at].may_fail;
        use[at].computed = node_has_operands(node) && !bounds_are_exact(bounds[at]);
        if (!use[at].computed)
            continue;
        use[node->left].last = MAX(use[node->left].last, at);
        use[node->right].last =
            has_risky_divisor(node, bounds) ? KEPT : MAX(use[node->right].last, at);
    }
    return evaluator->plain || may_fail;
}

static bool is_power_of_2(struct bounds bounds) {
    return bounds_are_exact(bounds) && bounds.low > 0 && (bounds.low & (bounds.low - 1)) == 0;
}

static void spare_after_last_use(struct evaluator *evaluator, int operand, int at) {
    const struct use *use = &evaluator->use[operand];
    if (use->computed && use->last == at)
        evaluator->spare[evaluator->spares++] = use->lanes;
}

static void plan_instruction(struct evaluator *evaluator, const struct bounds *bounds, int at) {
    const struct node *node = &evaluator->question->expressions.node[at];
    evaluator->use[at].lanes = evaluator->spares > 0 ? evaluator->spare[--evaluator->spares]
                                                     : &evaluator->pool[evaluator->taken++];
    evaluator->instruction[evaluator->instructions++] = (struct instruction){
        node->operation, node_divides(node) && is_power_of_2(bounds[node->right]),
        lanes_of(evaluator, at), lanes_of(evaluator, node->left), lanes_of(evaluator, node->right)};
    if (has_risky_divisor(node, bounds))
        evaluator->risky_divisor[evaluator->risky_divisors++] = lanes_of(evaluator, node->right);
    spare_after_last_use(evaluator, node->left, at);
    if (node->right != node->left)
        spare_after_last_use(evaluator, node->right, at);
}

/* A constant or a variable, whose lanes are filled before any instruction runs. */
static void plan_input(struct evaluator *evaluator, struct bounds bounds, int at) {
    int variable = (int)evaluator->question->expressions.node[at].number;
    lanes *to = &evaluator->pool[evaluator->taken++];
    if (bounds_are_exact(bounds))
        evaluator->loops->repeat(to, (int32_t)bounds.low);
    else if (variable < VARIABLE_LOSS)
        evaluator->column[evaluator->columns++] = (struct column){variable, to};
    else
        to = variable == VARIABLE_LOSS ? &evaluator->loss : &evaluator->depth;
    evaluator->use[at].lanes = to;
}

void evaluator_start(struct evaluator *evaluator, const struct walk *walk,
                     const struct span *span) {
    const struct expressions *expressions = &evaluator->question->expressions;
    bool every_variable = find_uses(evaluator, walk->bounds);
    evaluator->taken = evaluator->spares = 0;
    evaluator->instructions = evaluator->risky_divisors = evaluator->columns = 0;
    for (int at = 0; at < expressions->count; at++)
        if (evaluator->use[at].computed)
            plan_instruction(evaluator, walk->bounds, at);
        else if (evaluator->use[at].last > 0 ||
                 (every_variable && expressions->node[at].operation == OP_VARIABLE))
            plan_input(evaluator, walk->bounds[at], at);
    walk_position(walk, span, &evaluator->position);
}

static enum failure evaluate_plainly(struct evaluator *evaluator, int lane) {
    const struct question *question = evaluator->question;
    int32_t variable[VARIABLES];
    for (int at = 0; at < question->expressions.count; at++)
        if (question->expressions.node[at].operation == OP_VARIABLE)
            variable[question->expressions.node[at].number] = lanes_of(evaluator, at)->lane[lane];
    expressions_evaluate(&question->expressions, variable, evaluator->result);

    struct result match = evaluator->result[question->condition];
    lanes_of(evaluator, question->condition)->lane[lane] = (int32_t)match.value;
    for (int k = 0; k < question->keys && match.value && !match.failure; k++) {
        struct result key = evaluator->result[question->key[k]];
        evaluator->wide_key[lane][k] = key.value;
        lanes_of(evaluator, question->key[k])->lane[lane] = (int32_t)key.value;
        match.failure = key.failure;
    }
    return match.failure;
}

static bool needs_plain_look(const struct evaluator *evaluator, int lane) {
    bool needs = evaluator->plain;
    for (int d = 0; d < evaluator->risky_divisors && !needs; d++)
        needs = evaluator->risky_divisor[d]->lane[lane] == 0;
    return needs;
}

static zeck_status report(const struct source *source, enum failure failure, uint64_t rank,
                          zeck_error *error) {
    zeck_position position;
    char text[POSITION_TEXT_SIZE];
    index_unrank(source->index, source->n, rank, &position);
    position_print(source->index->game, &position, text);
    if (failure == FAILURE_OVERFLOW)
        return FAIL(error, ZECK_BAD_INPUT,
                    "overflow at position %s (n=%" PRIu32 "); keep every value within 64 bits",
                    text, source->n);
    return FAIL(error, ZECK_BAD_INPUT,
                "division by zero at position %s (n=%" PRIu32
                "); test the divisor first, as in: h2 != 0 and h1 / h2 > 1",
                text, source->n);
}

zeck_status evaluator_next(struct evaluator *evaluator, const void *values, size_t at,
                           struct lane_batch *batch, zeck_error *error) {
    const struct question *question = evaluator->question;
    const struct source *source = evaluator->source;
    const struct lane_loops *loops = evaluator->loops;
    batch->match = lanes_of(evaluator, question->condition);
    batch->loss = &evaluator->loss;
    batch->depth = &evaluator->depth;
    for (int k = 0; k < question->keys; k++)
        batch->key[k] = lanes_of(evaluator, question->key[k]);
    batch->wide_key = evaluator->plain ? evaluator->wide_key : NULL;

    loops->fill_values(source->index->game, source->store, values, at, &evaluator->loss,
                       &evaluator->depth, batch->count);
    if (evaluator->columns > 0)
        loops->fill_columns(evaluator->column, evaluator->columns, source->index->game,
                            &evaluator->position, batch->count);
    if (!evaluator->plain)
        loops->run(evaluator->instruction, evaluator->instructions, batch->count);
    if (!evaluator->plain && evaluator->risky_divisors == 0)
        return ZECK_OK;
    for (int lane = 0; lane < batch->count; lane++) {
        enum failure failure =
            needs_plain_look(evaluator, lane) ? evaluate_plainly(evaluator, lane) : FAILURE_NONE;
        if (failure) {
            batch->count = lane;
            return report(source, failure, batch->first + (uint64_t)lane, error);
        }
    }
    return ZECK_OK;
}
