#include "tools/study/claims/evidence.h"

#include "format/base/error.h"

static zeck_status find_out(struct evidence *evidence, enum fact fact, zeck_error *error) {
    const struct game *game = evidence->game;
    uint32_t n = evidence->n;
    struct fold_job job = evidence->folding;
    job.index = evidence->index;
    job.n = n;
    job.progress = evidence->progress;
    switch (fact) {
    case FACT_SUMMARY:
        return tables_summary(evidence->tables, n, &evidence->summary, error);
    case FACT_OUTCOMES:
        TRY(evidence_learn(evidence, FACT_SUMMARY, error));
        return store_has_values((enum store)evidence->summary.store) ? ZECK_OK : ZECK_NOT_COVERED;
    case FACT_RULES:
        return ZECK_OK;
    case FACT_ENDS:
        count_dead_ends(game, n, &evidence->ends);
        return ZECK_OK;
    case FACT_LENGTHS:
        return lengths_measure(job, &evidence->lengths, error);
    case FACT_MOMENTS:
        return random_length_moments(job, &evidence->moments, error);
    case FACT_TRIPLES:
        return triples_solve(&evidence->triples, game, n, NULL, error);
    default:
        return build_up_solve(game, n, &(zeck_position){0}, NULL, &evidence->build_up, error);
    }
}

zeck_status evidence_learn(struct evidence *evidence, enum fact fact, zeck_error *error) {
    bool from_table = fact == FACT_SUMMARY || fact == FACT_OUTCOMES;
    if (!evidence->known[fact] && (from_table || !evidence->surveying)) {
        zeck_status status = find_out(evidence, fact, error);
        evidence->lacking |= status == ZECK_NOT_COVERED;
        TRY(status);
        evidence->known[fact] = true;
    }
    return evidence->surveying && fact != FACT_SUMMARY ? ZECK_NOT_COVERED : ZECK_OK;
}

zeck_status evidence_is_loss(const struct evidence *evidence, const zeck_position *position,
                             bool *loss, zeck_error *error) {
    zeck_value value;
    TRY(zeck_probe(evidence->tables->reader, position, &value, error));
    *loss = value.outcome == ZECK_LOSS;
    return ZECK_OK;
}

void evidence_free(struct evidence *evidence) {
    triples_free(&evidence->triples);
}
