#include "builder/plan/stripes.h"

#include <sys/param.h>

/* Most of a layer's work lies in about a fourteenth of the columns, so each rank needs a
 * stripe there.
 * Narrower stripes than that would only send more. It was chosen with zeck-simulate. */
enum { BUSY_SHARE = 14 };

void stripes_init(struct stripes *stripes, const struct layout *layout, int level, int ranks) {
    struct weights *columns = &stripes->columns;
    weights_init(columns, layout, ranks > 1 ? level : layout->bins, 1, 0);
    stripes->ranks = ranks;
    stripes->width = MAX(MAX(columns->sums / BUSY_SHARE / (uint32_t)ranks, columns->longest), 1);
}
