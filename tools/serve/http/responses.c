#include "tools/serve/http/responses.h"

#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "tools/serve/api/api.h"
#include "tools/serve/api/json.h"
#include "tools/serve/page_files.h"

/* An address holds any position, even with each character percent-encoded. */
enum { MAX_ADDRESS = 4096 };

/* Clients that leave large replies unread cannot exhaust memory, nor hold up the small ones. */
enum { MAX_UNSENT_BYTES = 256 << 20, SMALL_REPLY_BYTES = 64 << 10 };

static const char *const headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cache-Control", "no-cache"},
    {"Allow", "GET, HEAD"},
};

/* Takes the response, which may be NULL. MHD_NO closes the connection. */
static enum MHD_Result queue(struct MHD_Connection *connection, unsigned code,
                             struct MHD_Response *response, const char *type, const char *cors) {
    if (!response)
        return MHD_NO;
    bool sound = MHD_add_response_header(response, "Content-Type", type) &&
                 (!cors || MHD_add_response_header(response, "Access-Control-Allow-Origin", cors));
    for (size_t h = 0; sound && h < sizeof headers / sizeof *headers; h++)
        sound = MHD_add_response_header(response, headers[h][0], headers[h][1]);
    enum MHD_Result result = sound ? MHD_queue_response(connection, code, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

/* JSON that is being written, and then being sent. */
struct body {
    struct responder *responder;
    FILE *out;
    char *text;
    size_t size;
};

static struct body *body_open(struct responder *responder) {
    struct body *body = calloc(1, sizeof *body);
    if (body && (body->out = open_memstream(&body->text, &body->size))) {
        body->responder = responder;
        return body;
    }
    free(body);
    return NULL;
}

/* Returns whether all was written. */
static bool body_finish(struct body *body) {
    bool failed = ferror(body->out);
    failed |= fclose(body->out) != 0 || !body->text;
    body->responder->unsent_bytes += body->size;
    return !failed;
}

static void body_free(void *finished) {
    struct body *body = finished;
    body->responder->unsent_bytes -= body->size;
    free(body->text);
    free(body);
}

static enum MHD_Result queue_body(struct MHD_Connection *connection, unsigned code,
                                  struct body *body) {
    const char *cors = body->responder->cors;
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        body->size, body->text, body_free, body);
    if (!response)
        body_free(body);
    return queue(connection, code, response, "application/json", cors);
}

enum MHD_Result respond_with_error(struct responder *responder, struct MHD_Connection *connection,
                                   unsigned code, const char *message) {
    struct body *body = body_open(responder);
    if (!body)
        return MHD_NO;
    json_error(body->out, message);
    if (body_finish(body))
        return queue_body(connection, code, body);
    body_free(body);
    return MHD_NO;
}

static enum MHD_Result respond_to_call(struct responder *responder,
                                       struct MHD_Connection *connection,
                                       const struct api_call *call) {
    struct body *body = body_open(responder);
    if (!body)
        return MHD_NO;
    zeck_error error;
    zeck_status status = api_reply(&responder->readers, call, body->out, &error);
    if (!body_finish(body) ||
        (body->size > SMALL_REPLY_BYTES && responder->unsent_bytes > MAX_UNSENT_BYTES))
        status = FAIL(&error, ZECK_SYSTEM, "the server is short of memory; try again shortly");
    if (status == ZECK_OK)
        return queue_body(connection, MHD_HTTP_OK, body);
    body_free(body);
    unsigned code = MHD_HTTP_INTERNAL_SERVER_ERROR;
    if (status == ZECK_BAD_INPUT)
        code = MHD_HTTP_BAD_REQUEST;
    else if (status == ZECK_NOT_COVERED)
        code = MHD_HTTP_NOT_FOUND;
    return respond_with_error(responder, connection, code, error.message);
}

/* The decoded parts of an address, end to end. */
struct address_parts {
    char text[MAX_ADDRESS];
    size_t used;
    bool too_long, has_nul;
};

static const char *decode(struct address_parts *parts, const char *part, size_t length) {
    parts->too_long |= length >= sizeof parts->text - parts->used;
    if (parts->too_long)
        return NULL;
    char *decoded = parts->text + parts->used;
    memcpy(decoded, part, length);
    decoded[length] = '\0';
    parts->used += length + 1;
    size_t size = MHD_http_unescape(decoded);
    parts->has_nul |= strlen(decoded) != size;
    return decoded;
}

/* Takes the next /STEP off the path. A last slash is no step. */
static const char *decode_step(struct address_parts *parts, const char **path) {
    if (**path == '\0' || strcmp(*path, "/") == 0)
        return NULL;
    const char *step = *path + 1;
    *path = strchrnul(step, '/');
    return decode(parts, step, (size_t)(*path - step));
}

static const char *decode_argument(struct address_parts *parts, struct MHD_Connection *connection,
                                   const char *name) {
    const char *value = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? decode(parts, value, strlen(value)) : NULL;
}

/* `path` is what follows /api. */
static enum MHD_Result respond_from_api(struct responder *responder,
                                        struct MHD_Connection *connection, const char *path) {
    struct address_parts parts = {0};
    struct api_call call = {0};
    call.game = decode_step(&parts, &path);
    call.position = decode_step(&parts, &path);
    call.view = decode_step(&parts, &path);
    bool goes_on = decode_step(&parts, &path);
    call.list = decode_argument(&parts, connection, "list");
    call.x = decode_argument(&parts, connection, "x");
    call.y = decode_argument(&parts, connection, "y");
    if (parts.too_long)
        return respond_with_error(responder, connection, MHD_HTTP_URI_TOO_LONG,
                                  "the text is too long; an address may have 4 KiB");
    if (parts.has_nul || goes_on)
        return respond_with_error(responder, connection, MHD_HTTP_BAD_REQUEST,
                                  goes_on ? "the address goes on past /api/GAME/POSITION/VIEW"
                                          : "the address holds a NUL character");
    return respond_to_call(responder, connection, &call);
}

enum MHD_Result respond(struct responder *responder, struct MHD_Connection *connection,
                        const char *path) {
    if (strcmp(path, "/api") == 0 || strncmp(path, "/api/", strlen("/api/")) == 0)
        return respond_from_api(responder, connection, path + strlen("/api"));
    for (const struct page_file *file = page_files; file->path; file++)
        if (strcmp(path, file->path) == 0)
            return queue(connection, MHD_HTTP_OK,
                         MHD_create_response_from_buffer(strlen(file->text), (void *)file->text,
                                                         MHD_RESPMEM_PERSISTENT),
                         file->type, NULL);
    return respond_with_error(responder, connection, MHD_HTTP_NOT_FOUND,
                              "there is nothing here; the page is at / and the API at /api");
}
