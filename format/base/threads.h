/* Runs one function on several threads. */
#ifndef FORMAT_BASE_THREADS_H
#define FORMAT_BASE_THREADS_H

#include "zeck_types.h"

/* The address space that each thread after the first takes, whatever `ulimit -s` says. */
enum { THREAD_STACK_SIZE = 1 << 20 };

typedef void thread_work(void *context, int thread);

/* Calls `work` once for each thread from 0 to count - 1, side by side, and waits for them all.
 * Thread 0 is the caller's own. If the system refuses a thread, none does any work. */
zeck_status threads_run(int count, thread_work *work, void *context, zeck_error *error);

#endif
