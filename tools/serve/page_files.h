/* The page, compiled in. embed.sh writes the definitions from page/. */
#ifndef TOOLS_SERVE_PAGE_FILES_H
#define TOOLS_SERVE_PAGE_FILES_H

struct page_file {
    const char *path; /* such as "/main.js"; NULL after the last */
    const char *type;
    const char *text;
};

extern const struct page_file page_files[];

/* The page as one file. The JSON of its answers goes between these two. */
extern const char page_before_answers[], page_after_answers[];

#endif
