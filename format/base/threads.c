#include "format/base/threads.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

#include "format/base/error.h"

struct shared_work {
    thread_work *work;
    void *context;
    pthread_mutex_t starting; /* held until it is known whether every thread could start */
    bool refused;
};

struct thread {
    pthread_t handle;
    struct shared_work *shared;
    int number;
};

static void *work_unless_refused(void *argument) {
    const struct thread *thread = argument;
    struct shared_work *shared = thread->shared;
    pthread_mutex_lock(&shared->starting);
    pthread_mutex_unlock(&shared->starting);
    if (!shared->refused)
        shared->work(shared->context, thread->number);
    return NULL;
}

/* Returns 0 or an errno value. */
static int start_thread(struct thread *thread) {
    pthread_attr_t attributes;
    int failure = pthread_attr_init(&attributes);
    if (failure)
        return failure;
    failure = pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    if (!failure)
        failure = pthread_create(&thread->handle, &attributes, work_unless_refused, thread);
    pthread_attr_destroy(&attributes);
    return failure;
}

zeck_status threads_run(int count, thread_work *work, void *context, zeck_error *error) {
    struct thread *thread = calloc((size_t)count, sizeof *thread);
    if (!thread)
        return FAIL_MEMORY(error, "the list of threads");
    struct shared_work shared = {work, context, PTHREAD_MUTEX_INITIALIZER, false};
    int started = 1;
    pthread_mutex_lock(&shared.starting);
    while (started < count && !shared.refused) {
        thread[started] = (struct thread){.shared = &shared, .number = started};
        shared.refused = start_thread(&thread[started]) != 0;
        started += !shared.refused;
    }
    pthread_mutex_unlock(&shared.starting);

    if (!shared.refused)
        work(context, 0);
    for (int t = 1; t < started; t++)
        pthread_join(thread[t].handle, NULL);
    pthread_mutex_destroy(&shared.starting);
    free(thread);
    if (shared.refused)
        return FAIL(error, ZECK_SYSTEM,
                    "the system refused a thread, after %d of %d; try a smaller --threads", started,
                    count);
    return ZECK_OK;
}
