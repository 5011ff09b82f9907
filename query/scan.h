/* What lies behind zeck_scan. */
#ifndef QUERY_SCAN_H
#define QUERY_SCAN_H

#include "query/scan/classes.h"
#include "query/scan/matches.h"
#include "query/zeck.h"

struct zeck_scan {
    const zeck_database *database;
    struct pass_settings settings;
    enum store preferred; /* STORE_SUMMARY for the richest */
    uint32_t lent_n;
    const uint8_t *lent; /* the outcomes of that n, or NULL */
    struct question question;
    char *key_name[ZECK_MAX_KEYS];

    struct index index;
    struct source source;    /* its table is NULL between passes */
    struct classes classes;  /* of the last count */
    struct question listed;  /* the question without its keys, sharing its nodes */
    struct matches *matches; /* NULL unless it is listing */
};

/* Ends any listing, and drops the last results. */
void scan_reset(zeck_scan *scan);

#endif
