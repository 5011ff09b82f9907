/* Advice on several missing tables at once. */
#ifndef FORMAT_CLI_MISSING_H
#define FORMAT_CLI_MISSING_H

#include "format/base/folders.h"
#include "format/cli/ranges.h"
#include "format/game/store.h"

struct listing;

/* Adds to `missing` each n for which no table of the game, or of any if that is NULL, stores at
 * least `least`. It sorts the listing by n. */
zeck_status missing_find(struct listing *listing, const struct game *game, enum store least,
                         const struct ranges *ns, struct ranges *missing, zeck_error *error);

/* Unless `ns` is empty, says how to get its tables, and returns ZECK_NOT_COVERED. */
zeck_status missing_advise(const struct folders *folders, const struct game *game, enum store store,
                           const struct ranges *ns, zeck_error *error);

#endif
