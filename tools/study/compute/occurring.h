/* Which lengths the classic games of n have, shown by playing games of each. */
#ifndef TOOLS_STUDY_COMPUTE_OCCURRING_H
#define TOOLS_STUDY_COMPUTE_OCCURRING_H

#include "format/game/index.h"

/* Sets *absent to the first length from `shortest` to `longest` that no game has, or to one past
 * them. No game may be longer than `longest`. */
zeck_status first_absent_length(const struct index *index, uint32_t n, uint32_t shortest,
                                uint32_t longest, uint32_t *absent, zeck_error *error);

#endif
