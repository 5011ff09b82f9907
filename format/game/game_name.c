/* Reads a game's name: words joined by hyphens, in any order and letter case. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "format/base/error.h"
#include "format/game/game.h"

struct word {
    const char *text;
    size_t length;
};

static bool is_word(struct word word, const char *name) {
    return word.length == strlen(name) && strncasecmp(word.text, name, word.length) == 0;
}

static bool is_parameter(const char *text, const char *letters) {
    return strchr(letters, text[0]) && text[1] >= '1' && text[1] <= '9';
}

/* Sets c, k and quilt if the word names a family of games. */
static bool read_family(struct word word, struct variant *family) {
    if (is_word(word, "classic"))
        *family = (struct variant){.c = 1, .k = 1};
    else if (is_word(word, "tribonacci"))
        *family = (struct variant){.c = 1, .k = 2};
    else if (is_word(word, "quilt"))
        *family = (struct variant){.quilt = true};
    else if (word.length == 4 && is_parameter(word.text, "cC") && is_parameter(word.text + 2, "kK"))
        *family = (struct variant){.c = (uint8_t)(word.text[1] - '0'),
                                   .k = (uint8_t)(word.text[3] - '0')};
    else
        return false;
    return true;
}

static zeck_status read_bins(struct word number, const char *name, struct variant *variant,
                             zeck_error *error) {
    bool digits = number.length > 0 && strspn(number.text, "0123456789") == number.length;
    unsigned long bins = digits ? strtoul(number.text, NULL, 10) : 0;
    if (bins < 2 || bins > ZECK_MAX_BIN)
        return FAIL(error, ZECK_BAD_INPUT,
                    "in '%.80s', bins needs the number of bins, from 2 to as many as the game has, "
                    "as in reversed-bins4",
                    name);
    if (variant->bins && variant->bins != bins)
        return FAIL(error, ZECK_BAD_INPUT, "'%.80s' names two numbers of bins; keep one", name);
    variant->bins = (uint8_t)bins;
    return ZECK_OK;
}

static zeck_status read_word(struct word word, const char *name, struct variant *variant,
                             zeck_error *error) {
    struct variant family;
    if (is_word(word, "reversed")) {
        variant->reversed = true;
    } else if (is_word(word, "accelerated")) {
        variant->accelerated = true;
    } else if (is_word(word, "misere") || is_word(word, "misère")) {
        variant->misere = true;
    } else if (strncasecmp(word.text, "bins", 4) == 0) {
        return read_bins((struct word){word.text + 4, word.length - 4}, name, variant, error);
    } else if (!read_family(word, &family)) {
        return FAIL(error, ZECK_BAD_INPUT,
                    "unknown game '%.80s'; join with hyphens any of reversed, accelerated, "
                    "misere and binsB, and one of classic, tribonacci, quilt and cCkK (C and K "
                    "from 1 to 9)",
                    name);
    } else if ((variant->c || variant->quilt) &&
               (variant->c != family.c || variant->k != family.k)) {
        return FAIL(error, ZECK_BAD_INPUT,
                    "'%.80s' names two games; keep one of classic, tribonacci, quilt and cCkK",
                    name);
    } else {
        variant->c = family.c;
        variant->k = family.k;
        variant->quilt = family.quilt;
    }
    return ZECK_OK;
}

zeck_status game_parse(struct game *game, const char *name, zeck_error *error) {
    struct variant variant = {0};
    for (const char *text = name;; text++) {
        struct word word = {text, strcspn(text, "-")};
        TRY(read_word(word, name, &variant, error));
        text += word.length;
        if (*text == '\0')
            break;
    }
    if (variant.quilt && variant.reversed)
        return FAIL(error, ZECK_BAD_INPUT,
                    "the quilt has no reversed form: it has several final positions, so there is "
                    "no one position to start from");
    if (variant.bins && !variant.reversed)
        return FAIL(error, ZECK_BAD_INPUT,
                    "forward moves lead out of the lowest bins, so only a reversed game can keep "
                    "to them, as reversed-bins%u does",
                    variant.bins);
    if (!variant.quilt && variant.c == 0)
        variant.c = variant.k = 1;
    game_init(game, variant);
    if (game->bins < variant.bins)
        return FAIL(error, ZECK_BAD_INPUT,
                    "'%.80s' asks for more bins than that game has, which is %d", name, game->bins);
    return ZECK_OK;
}
