#include "format/cli/amounts.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "format/base/error.h"

static const char prefixes[] = "KMGTPE";

zeck_status size_parse(const char *what, const char *text, uint64_t *bytes, zeck_error *error) {
    char *unit;
    double size = strtod(text, &unit);
    bool plain = (size_t)(unit - text) == strspn(text, "0123456789.");
    unit += *unit == ' ';
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        size *= (double)((uint64_t)1024 << 10 * (prefix - prefixes));
        unit += strcasecmp(unit + 1, "iB") == 0 ? 2 : 1;
    }
    if (!plain || (*unit && strcasecmp(unit, "B") != 0) || size < 1 || size >= 0x1p64)
        return FAIL(error, ZECK_BAD_INPUT, "%s takes a size such as 512M or 8G, not '%.80s'", what,
                    text);
    *bytes = (uint64_t)size;
    return ZECK_OK;
}

struct words size_words(uint64_t bytes) {
    struct words words;
    double size = (double)bytes;
    int steps = 0;
    for (; size >= 1024; steps++)
        size /= 1024;
    if (steps == 0)
        snprintf(words.text, sizeof words.text, "%.0f byte%s", size, bytes == 1 ? "" : "s");
    else
        snprintf(words.text, sizeof words.text, "%.*f %ciB", size < 100, size, prefixes[steps - 1]);
    return words;
}

struct words duration_words(double seconds) {
    struct words words;
    unsigned whole = seconds < UINT_MAX ? (unsigned)seconds : UINT_MAX;
    if (whole < 60)
        snprintf(words.text, sizeof words.text, "%us", whole);
    else if (whole < 3600)
        snprintf(words.text, sizeof words.text, "%um%02us", whole / 60, whole % 60);
    else if (whole < 48 * 3600)
        snprintf(words.text, sizeof words.text, "%uh%02um", whole / 3600, whole / 60 % 60);
    else
        snprintf(words.text, sizeof words.text, "%u days", whole / 86400);
    return words;
}
