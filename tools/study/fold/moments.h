/* What we keep of a distribution of game lengths. */
#ifndef TOOLS_STUDY_FOLD_MOMENTS_H
#define TOOLS_STUDY_FOLD_MOMENTS_H

/* Sums of powers are taken about the mean, since raw ones lose a narrow distribution's shape to
 * rounding. All zero is an empty distribution. */
struct moments {
    double weight, mean;
    double squares, cubes, fourths;
    double odd; /* the weight of odd lengths */
};

/* Pools two distributions, by Pebay's formulas. `from` must not be empty. */
static inline void moments_merge(struct moments *restrict into,
                                 const struct moments *restrict from) {
    double weight = into->weight + from->weight;
    double gap = from->mean - into->mean;
    double shift = gap * (from->weight / weight);
    double a = -shift, b = gap - shift; /* how far each mean lies from the pooled one */
    into->fourths += from->fourths +
                     a * (4 * into->cubes + a * (6 * into->squares + a * a * into->weight)) +
                     b * (4 * from->cubes + b * (6 * from->squares + b * b * from->weight));
    into->cubes += from->cubes + a * (3 * into->squares + a * a * into->weight) +
                   b * (3 * from->squares + b * b * from->weight);
    into->squares += from->squares + a * a * into->weight + b * b * from->weight;
    into->mean += shift;
    into->odd += from->odd;
    into->weight = weight;
}

#endif
