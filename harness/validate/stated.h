/* Holds the lengths that a scenario states against those of the shortest paths. */
#pragma once

#include "validate/answer.h"
#include "workload/workload.h"

typedef struct {
    const char *text; /* empty if there is nothing to say */
    bool is_at_odds;  /* a scenario states other lengths than the solvers find */
} workload_remark;

/* Whether its lengths are for the workload's rule and ground. */
bool has_checkable_lengths(const workload *work);

/* `shortest` has a path for each query. */
workload_remark remark_on_lengths(const workload *work, const answer_summary *shortest);
