#include "builder/plan/weights.h"

#include <sys/param.h>

static int64_t reach_of(const struct weights *weights, const struct rule *rule) {
    int64_t change = 0;
    for (int bin = rule->low; bin <= rule->top; bin++)
        change += (int64_t)rule_change(rule, bin) * weights->of[bin];
    return weights->layout->game->variant.reversed ? -change : change;
}

static void measure(struct weights *weights) {
    const struct layout *layout = weights->layout;
    for (int s = 0; s < layout->steps; s++) {
        weights->reach[s] = (uint32_t)reach_of(weights, layout->step[s].rule);
        weights->longest = MAX(weights->longest, weights->reach[s]);
    }
    for (int bin = 1; bin <= layout->bins; bin++) {
        uint64_t heaviest = (uint64_t)weights->of[bin] * layout->n / layout->game->value[bin];
        weights->sums = MAX(weights->sums, (uint32_t)heaviest + 1);
    }
}

/* Played forward, a step puts one piece in its top bin, so its reach grows with that bin's weight.
 * A lighter bin would do for its own steps, but those of higher bins would then reach ever further
 * in the quilt. */
static uint32_t weight_for(const struct weights *weights, int bin, int usual_reach,
                           int least_reach) {
    const struct layout *layout = weights->layout;
    int64_t shortest = 0; /* while the bin weighs nothing */
    int64_t longest = INT32_MIN;
    for (const struct step *step = layout->step; step < layout->step + layout->steps; step++) {
        if (step->rule->top != bin)
            continue;
        shortest = MIN(shortest, reach_of(weights, step->rule));
        longest = MAX(longest, reach_of(weights, step->rule));
    }
    return (uint32_t)MAX(usual_reach - longest, least_reach - shortest);
}

void weights_init(struct weights *weights, const struct layout *layout, int level, int usual_reach,
                  int least_reach) {
    *weights = (struct weights){.layout = layout};
    for (int bin = level + 1; bin <= layout->bins; bin++)
        weights->of[bin] = weight_for(weights, bin, usual_reach, least_reach);
    measure(weights);
}

void weights_add(struct weights *weights, const struct weights *other, uint32_t times) {
    for (int bin = 1; bin <= weights->layout->bins; bin++)
        weights->of[bin] += times * other->of[bin];
    measure(weights);
}

uint32_t weights_place_of(const struct weights *weights, const uint32_t *height) {
    uint32_t sum = 0;
    for (int bin = SLAB_LEVEL + 1; bin <= weights->layout->bins; bin++)
        sum += height[bin] * weights->of[bin];
    return weights_place(weights, sum);
}
