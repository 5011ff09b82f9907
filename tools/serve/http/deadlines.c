#include "tools/serve/http/deadlines.h"

#include <sys/socket.h>

#include "format/base/clock.h"

static void set_due(struct deadlines *deadlines, int socket, double due) {
    pthread_mutex_lock(&deadlines->lock);
    deadlines->due[socket] = due;
    pthread_mutex_unlock(&deadlines->lock);
}

void deadline_renew(struct deadlines *deadlines, int socket) {
    set_due(deadlines, socket, clock_seconds() + deadlines->allowed);
}

void deadline_forget(struct deadlines *deadlines, int socket) {
    set_due(deadlines, socket, 0);
}

void deadlines_enforce(struct deadlines *deadlines) {
    double now = clock_seconds();
    pthread_mutex_lock(&deadlines->lock);
    for (int socket = 0; socket < MAX_DESCRIPTORS; socket++)
        if (deadlines->due[socket] > 0 && deadlines->due[socket] < now)
            shutdown(socket, SHUT_RDWR);
    pthread_mutex_unlock(&deadlines->lock);
}
