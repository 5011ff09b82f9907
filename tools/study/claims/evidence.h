/* What is known about one game at one n. Each fact is looked up or computed when a claim first asks
 * for it, and then kept for the other claims. */
#ifndef TOOLS_STUDY_CLAIMS_EVIDENCE_H
#define TOOLS_STUDY_CLAIMS_EVIDENCE_H

#include "tools/study/compute/build_up.h"
#include "tools/study/compute/graph_counts.h"
#include "tools/study/fold/lengths.h"
#include "tools/study/fold/random_length.h"
#include "tools/study/tables.h"

enum fact {
    FACT_SUMMARY,  /* from any table */
    FACT_OUTCOMES, /* the summary too, from a table that evidence_is_loss can read */
    FACT_RULES,    /* which are always at hand; asking stops a survey */
    FACT_ENDS,
    FACT_LENGTHS,
    FACT_MOMENTS,
    FACT_TRIPLES,
    FACT_BUILD_UP,
    FACTS
};

struct evidence {
    const struct game *game;
    const struct index *index;
    struct tables *tables;
    uint32_t n;
    struct progress *progress; /* counts the positions of long walks; may be NULL */
    struct fold_job folding;   /* only its threads, memory and space are read */
    uint32_t exact_to;         /* the largest n for claims that visit positions without a table */
    bool surveying;            /* only to find which tables are missing, so no work is done */
    bool lacking;              /* a fact has needed a table that is missing */

    bool known[FACTS];
    zeck_summary summary;
    struct dead_ends ends;
    struct lengths lengths;
    struct moments moments;
    struct triples triples;
    struct build_up build_up;
};

/* Returns ZECK_NOT_COVERED, without a message, if the fact needs a table that is missing. So
 * does every fact but the summary in a survey, which stops a judge before its work. */
zeck_status evidence_learn(struct evidence *evidence, enum fact fact, zeck_error *error);

zeck_status evidence_is_loss(const struct evidence *evidence, const zeck_position *position,
                             bool *loss, zeck_error *error);

void evidence_free(struct evidence *evidence);

#endif
