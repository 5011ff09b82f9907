#include "tools/study/drawing/picture.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

#include "format/base/error.h"

enum { MOST_TITLE_BYTES = 500 };

static const struct {
    const char *program, *package;
} renderers[] = {
    [RENDERER_GNUPLOT] = {"gnuplot", "gnuplot-nox"}, [RENDERER_GRAPHVIZ] = {"dot", "graphviz"}};

/* Returns an errno value. gnuplot's -d leaves out the user's own settings, and its script chooses
 * the format. */
static int start_renderer(const struct picture *picture, pid_t *child) {
    char option[8] = "-d";
    if (picture->renderer == RENDERER_GRAPHVIZ)
        snprintf(option, sizeof option, "-T%s", picture_endings[picture->canvas.format]);
    char *arguments[] = {(char *)renderers[picture->renderer].program, option, NULL};
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code)
        return code;
    code = posix_spawn_file_actions_adddup2(&actions, fileno(picture->source), STDIN_FILENO);
    if (!code)
        code = posix_spawn_file_actions_adddup2(&actions, fileno(picture->rendered), STDOUT_FILENO);
    if (!code)
        code = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* Graphviz can take minutes. */
static bool wait_for_renderer(pid_t child, struct progress *progress, int *ending) {
    pid_t ended = 0;
    while ((ended = waitpid(child, ending, progress ? WNOHANG : 0)) == 0) {
        progress_busy(progress, "drawing the picture");
        usleep(5000);
    }
    return ended > 0;
}

static zeck_status render(const struct picture *picture, struct progress *progress,
                          zeck_error *error) {
    const char *program = renderers[picture->renderer].program;
    pid_t child = 0;
    int code = start_renderer(picture, &child);
    if (code == ENOENT)
        return FAIL(error, ZECK_SYSTEM, "--plot needs %s, which is not on PATH; install %s",
                    program, renderers[picture->renderer].package);
    if (code)
        return FAIL_SYSTEM(error, code, "cannot run %s", program);
    int ending = 0;
    if (!wait_for_renderer(child, progress, &ending))
        return FAIL_SYSTEM(error, errno, "cannot wait for %s", program);
    if (ending != 0)
        return FAIL(error, ZECK_SYSTEM, "%s failed, so %s was not written", program, picture->path);
    return ZECK_OK;
}

/* Returns an errno value. */
static int foresee_writing(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    struct stat file;
    if (stat(path, &file) != 0)
        return errno == ENOENT && access(dirname(folder), W_OK) == 0 ? 0 : errno;
    if (S_ISDIR(file.st_mode))
        return EISDIR;
    return access(path, W_OK) == 0 ? 0 : errno;
}

zeck_status picture_check_title(const char *title, zeck_error *error) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!utf8)
        return FAIL_SYSTEM(error, errno, "cannot load the locale C.UTF-8");
    locale_t before = uselocale(utf8);
    wchar_t wide[MOST_TITLE_BYTES + 1];
    size_t length =
        strlen(title) > MOST_TITLE_BYTES ? SIZE_MAX : mbstowcs(wide, title, MOST_TITLE_BYTES + 1);
    bool printable = length != SIZE_MAX && wcswidth(wide, length) >= 0;
    uselocale(before);
    freelocale(utf8);
    return printable ? ZECK_OK
                     : FAIL(error, ZECK_BAD_INPUT,
                            "--title takes one line of printable UTF-8 text, of at most %d bytes",
                            MOST_TITLE_BYTES);
}

zeck_status picture_open(struct picture *picture, const char *size, zeck_error *error) {
    const char *path = picture->path;
    TRY(canvas_parse(&picture->canvas, path, size, error));
    int code = foresee_writing(path);
    if (code)
        return FAIL_SYSTEM(error, code, "cannot write %s", path);

    /* The scripts are in UTF-8, and gnuplot complains in any other locale. */
    if (setenv("LC_ALL", "C.UTF-8", true) != 0)
        return FAIL_MEMORY(error, "the picture");
    picture->source = tmpfile();
    picture->rendered = picture->source ? tmpfile() : NULL;
    if (!picture->rendered)
        return FAIL_SYSTEM(error, errno, "cannot make a temporary file for the picture");
    /* Given nothing, either renderer does nothing, which shows that it runs. */
    return render(picture, NULL, error);
}

static bool copy_stream(FILE *from, FILE *to) {
    char buffer[BUFSIZ];
    for (size_t got = 0; (got = fread(buffer, 1, sizeof buffer, from)) > 0;)
        if (fwrite(buffer, 1, got, to) != got)
            return false;
    return !ferror(from);
}

zeck_status picture_draw(struct picture *picture, struct progress *progress, zeck_error *error) {
    if (fflush(picture->source) != 0 || ferror(picture->source) ||
        lseek(fileno(picture->source), 0, SEEK_SET) != 0)
        return FAIL_SYSTEM(error, errno, "cannot write a temporary file for the picture");
    TRY(render(picture, progress, error));

    FILE *file = fseek(picture->rendered, 0, SEEK_SET) == 0 ? fopen(picture->path, "we") : NULL;
    bool copied = file && copy_stream(picture->rendered, file);
    if ((file && fclose(file) != 0) || !copied)
        return FAIL_SYSTEM(error, errno, "cannot write %s", picture->path);
    return ZECK_OK;
}

void picture_close(struct picture *picture) {
    if (picture->source)
        fclose(picture->source);
    if (picture->rendered)
        fclose(picture->rendered);
    *picture = (struct picture){0};
}
