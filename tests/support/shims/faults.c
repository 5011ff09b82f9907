/* For LD_PRELOAD: makes a file system lack a feature, or a builder fail at an exact moment.
 *
 *   FLOCK_ERRNO, LINK_ERRNO   the errno value with which those calls fail
 *   KILL_AT_CHUNK=K           SIGKILL at the Kth write of a chunk, after TORN_BYTES of it
 *   STOP_AT_CHUNK=K           SIGSTOP before that write
 *   KILL_AT_LINK, STOP_AT_LINK    the same, as the first table is about to get its name
 *   FREE_BYTES                the room that every disk reports; without it, none gives a size
 *   CLOCK_FACTOR              how many times too fast the monotonic clock runs
 *   LOSE_PAGES                writes of one page succeed without writing */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { PAGE = 4096, LEAST_CHUNK = 1 << 20 };

static int setting(const char *name) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

static int fail(int code) {
    errno = code;
    return -1;
}

int flock(int fd, int operation) {
    int code = setting("FLOCK_ERRNO");
    return code ? fail(code) : (int)syscall(SYS_flock, fd, operation);
}

int linkat(int fromfd, const char *from, int tofd, const char *to, int flags) {
    if (setting("KILL_AT_LINK"))
        raise(SIGKILL);
    static atomic_int links;
    if (setting("STOP_AT_LINK") && links++ == 0)
        raise(SIGSTOP);
    int code = setting("LINK_ERRNO");
    return code ? fail(code) : (int)syscall(SYS_linkat, fromfd, from, tofd, to, flags);
}

int statvfs(const char *file, struct statvfs *buf) {
    (void)file;
    fsblkcnt_t room = (fsblkcnt_t)setting("FREE_BYTES");
    *buf = (struct statvfs){.f_frsize = 1, .f_blocks = room, .f_bavail = room};
    return 0;
}

int clock_gettime(clockid_t clock_id, struct timespec *tp) {
    int result = (int)syscall(SYS_clock_gettime, clock_id, tp);
    long factor = clock_id == CLOCK_MONOTONIC ? setting("CLOCK_FACTOR") : 0;
    if (factor)
        *tp = (struct timespec){tp->tv_sec * factor + tp->tv_nsec * factor / 1000000000,
                                tp->tv_nsec * factor % 1000000000};
    return result;
}

ssize_t pwrite(int fd, const void *buf, size_t n, off_t offset) {
    static atomic_int chunks;
    int chunk = n >= LEAST_CHUNK ? ++chunks : -1;
    if (chunk == setting("STOP_AT_CHUNK"))
        raise(SIGSTOP);
    if (chunk == setting("KILL_AT_CHUNK")) {
        syscall(SYS_pwrite64, fd, buf, (size_t)setting("TORN_BYTES"), offset);
        raise(SIGKILL);
    }
    if (n == PAGE && setting("LOSE_PAGES"))
        return PAGE;
    return syscall(SYS_pwrite64, fd, buf, n, offset);
}
