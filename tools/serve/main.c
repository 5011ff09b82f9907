/* zeck-serve: the explorer's page and its JSON API, served or written into one file. */
#include <signal.h>

#include "tools/serve/http/http.h"
#include "tools/serve/page_export.h"

int main(int argc, char **argv) {
    /* A closed log must not end the server, and a file-size limit is a failed write. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct settings settings;
    int exit_code = 0;
    if (!settings_parse(&settings, argc, argv, &exit_code))
        return command_finish(exit_code);
    zeck_error error;
    zeck_status status =
        settings.export_file ? page_export(&settings, &error) : http_serve(&settings, &error);
    ranges_free(&settings.ns);
    return command_report(status, &error);
}
