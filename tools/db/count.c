/* zeck-db count: positions and losses, by class. */
#include "format/base/error.h"
#include "format/cli/command.h"
#include "tools/db/request.h"

static zeck_status count(struct scanning *scanning, const struct request *request,
                         zeck_error *error) {
    TRY(request_scan(request, scanning, error));
    if (request->by)
        TRY(zeck_scan_by(scanning->scan, request->by, error));
    zeck_classes classes;
    TRY(scanning_count(scanning, &request->ns, request->quiet, &classes, error));
    classes_print(&classes, request->style);
    return ZECK_OK;
}

int db_count(const struct request *request) {
    struct scanning scanning;
    zeck_error error;
    zeck_status status = count(&scanning, request, &error);
    scanning_close(&scanning);
    return command_report(status, &error);
}
