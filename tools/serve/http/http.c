#include "tools/serve/http/http.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "format/base/error.h"
#include "tools/serve/http/deadlines.h"
#include "tools/serve/http/responses.h"

struct server {
    struct responder responder;
    struct deadlines deadlines;
};

static int socket_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static void on_connection(void *deadlines, struct MHD_Connection *connection, void **unused,
                          enum MHD_ConnectionNotificationCode event) {
    (void)unused;
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        deadline_renew(deadlines, socket_of(connection));
    else
        deadline_forget(deadlines, socket_of(connection));
}

/* This is called after the headers, with each piece of a body, and at the end. Answering before
 * the end would close the connection. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body, size_t *body_size, /* NOLINT: MHD's type */
                                  void **begun) {
    (void)version;
    (void)body;
    struct server *server = context;
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return respond_with_error(&server->responder, connection, MHD_HTTP_METHOD_NOT_ALLOWED,
                                  "this server only reads, so it takes GET and HEAD");
    if (!*begun) {
        *begun = server;
        return MHD_YES;
    }
    if (*body_size > 0)
        return MHD_NO;
    deadline_renew(&server->deadlines, socket_of(connection));
    return respond(&server->responder, connection, path);
}

/* A path is cut at its slashes first, so that %2F is no slash and %00 is no end. */
static size_t leave_escaped(void *unused, struct MHD_Connection *connection, char *text) {
    (void)unused;
    (void)connection;
    return strlen(text);
}

/* Returns -1, with errno set, on failure. */
static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    int on = 1;
    if (listener < 0 || (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                         bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
                         listen(listener, SOMAXCONN) == 0))
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static zeck_status open_listener(const struct settings *settings, int *listener,
                                 zeck_error *error) {
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%" PRIu16, (uint16_t)settings->port);
    struct addrinfo *address = NULL;
    int fault =
        getaddrinfo(settings->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &address);
    if (fault)
        return FAIL(error, ZECK_BAD_INPUT,
                    "--host takes an address such as 127.0.0.1, not '%.80s': %s", settings->host,
                    gai_strerror(fault));
    *listener = listen_at(address);
    fault = errno;
    freeaddrinfo(address);
    if (*listener >= 0)
        return ZECK_OK;
    error_write_system(error, fault, "cannot listen on port %s of %.80s", port, settings->host);
    if (fault == EADDRINUSE)
        error_append(error, "; --port 0 picks a free one");
    return ZECK_SYSTEM;
}

/* Takes all the descriptors that deadlines can track. Two thirds go to connections, and the rest
 * are left for tables. */
static zeck_status limit_connections(unsigned *connections, zeck_error *error) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max < MAX_DESCRIPTORS ? limit.rlim_max : MAX_DESCRIPTORS;
        *connections = (unsigned)limit.rlim_cur * 2 / 3;
        if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
            return ZECK_OK;
    }
    return FAIL_SYSTEM(error, errno, "cannot set the limit on open files");
}

static zeck_status print_address(const char *host, int listener, zeck_error *error) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char port[NI_MAXSERV];
    bool ipv6 = strchr(host, ':');
    if (getsockname(listener, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, NULL, 0, port, sizeof port,
                    NI_NUMERICSERV) != 0 ||
        printf(ipv6 ? "http://[%s]:%s/\n" : "http://%s:%s/\n", host, port) < 0 || fflush(stdout))
        return FAIL_SYSTEM(error, errno, "cannot print the server's address");
    return ZECK_OK;
}

static zeck_status run(struct server *server, const struct settings *settings, zeck_error *error) {
    sigset_t stops; /* blocked before there are threads, so that only this one takes them */
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);

    unsigned connections = 0;
    int listener = -1;
    TRY(limit_connections(&connections, error));
    TRY(open_listener(settings, &listener, error));
    /* clang-format off */
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_THREAD_POOL_SIZE, (unsigned)settings->threads,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, &server->deadlines,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_END);
    /* clang-format on */
    if (!daemon)
        return FAIL_SYSTEM(error, errno, "cannot start the server's threads");
    zeck_status status = print_address(settings->host, listener, error);
    while (status == ZECK_OK && sigtimedwait(&stops, NULL, &(struct timespec){.tv_sec = 1}) < 0)
        deadlines_enforce(&server->deadlines);
    MHD_stop_daemon(daemon);
    return status;
}

zeck_status http_serve(const struct settings *settings, zeck_error *error) {
    struct server server = {
        .responder = {.cors = settings->cors},
        .deadlines = {.lock = PTHREAD_MUTEX_INITIALIZER, .allowed = (double)settings->timeout},
    };
    TRY(pool_open(&server.responder.readers, &settings->folders, settings->threads, error));
    zeck_status status = run(&server, settings, error);
    pool_close(&server.responder.readers);
    return status;
}
