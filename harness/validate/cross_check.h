/* What the counters and the searches must say of each other. */
#pragma once

#include "validate/answer.h"

/* What is known of one query apart from the count under test. */
typedef struct {
    query asked;
    bool is_perfect;     /* the maze is a tree */
    bool is_open_square; /* and the query runs corner to corner */
    const answer_summary *shortest_path;
    const answer_summary *monotone, *shortest; /* sound counts of these kinds, or NULL */
} query_facts;

bool fits_facts(mb_kind kind, const answer_summary *count, const query_facts *facts, fault *wrong);
