/* Ranks that are threads of the test, so that many tables are quick to share, and the sanitizers
 * see every message. */
#ifndef TESTS_SUPPORT_THREAD_RANKS_H
#define TESTS_SUPPORT_THREAD_RANKS_H

#include "builder/ranks/ranks.h"

/* Calls `work` once for each rank, side by side. Fails the test if a message does not fit its
 * receiver exactly, or is left over. */
void run_on_ranks(int count, void (*work)(void *context, const struct ranks *ranks), void *context);

#endif
