#include "tools/serve/api/json.h"

#include <stdbool.h>
#include <string.h>

/* The length of the UTF-8 character of several bytes that starts the text, or 0 if none does. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {[2] = 0x80, 0x800, 0x10000};
    if (*text < 0xC0 || *text >= 0xF8)
        return 0;
    size_t length = 2 + (*text >= 0xE0) + (*text >= 0xF0);
    uint32_t code = *text & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

/* HTML's special characters are escaped too, so the reply is inert wherever it is pasted. */
void json_error(FILE *out, const char *message) {
    fputs("{\"error\":\"", out);
    for (const unsigned char *at = (const unsigned char *)message; *at;) {
        size_t length = character_length(at);
        if (length > 0)
            fwrite(at, 1, length, out);
        else if (*at < ' ' || *at >= 0x7F || strchr("\"\\<>&", *at))
            fprintf(out, "\\u%04x", *at < 0x80 ? *at : 0xFFFD);
        else
            fputc(*at, out);
        at += length > 0 ? length : 1;
    }
    fputs("\"}\n", out);
}
