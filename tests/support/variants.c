#include "tests/support/variants.h"

struct variant variant_numbered(int number) {
    struct variant variant = {
        .accelerated = number & 1, .misere = number & 2, .reversed = number & 4};
    int family = number / 8;
    variant.quilt = family == 9 * 9;
    if (!variant.quilt) {
        variant.c = (uint8_t)(1 + family / 9);
        variant.k = (uint8_t)(1 + family % 9);
    }
    return variant;
}

reference_game variant_for_reference(struct variant variant) {
    return (reference_game){.c = variant.c,
                            .k = variant.k,
                            .most_bins = variant.bins,
                            .quilt = variant.quilt,
                            .reversed = variant.reversed,
                            .accelerated = variant.accelerated,
                            .misere = variant.misere};
}
