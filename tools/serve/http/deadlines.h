/* Ends connections that take too long. libmicrohttpd's own timeout counts only silence, so a
 * client that sent a byte now and then could hold its place for days. Any thread may call these. */
#ifndef TOOLS_SERVE_HTTP_DEADLINES_H
#define TOOLS_SERVE_HTTP_DEADLINES_H

#include <pthread.h>

/* The server lowers its limit of descriptors to this, so every socket's number is less. */
enum { MAX_DESCRIPTORS = 4096 };

struct deadlines {
    pthread_mutex_t lock;
    double allowed;              /* seconds */
    double due[MAX_DESCRIPTORS]; /* by socket; 0 for none */
};

/* Gives the socket its whole allowance from now on. */
void deadline_renew(struct deadlines *deadlines, int socket);

/* Call before the socket is closed, as its number may then go to another. */
void deadline_forget(struct deadlines *deadlines, int socket);

/* Shuts down the sockets that are overdue. Their owners notice, and close them. */
void deadlines_enforce(struct deadlines *deadlines);

#endif
