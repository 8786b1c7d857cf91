/* The kinds of problem. Whatever the harness does differently for one is in its entry here. Nothing
 * in this folder shares logic with the algorithms under test. */
#pragma once

#include "validate/answer.h"
#include "workload/query_set.h"

/* What is asked of a solver. */
typedef struct {
    mb_kind kind;
    movement_rule rule;
} problem;

/* An answer as it comes from a solver, with all that it takes to check it. */
typedef struct {
    const mb_algorithm *algorithm;
    bool states_cost; /* false for a program, which sends only the path */
    const mb_grid *map;
    movement_rule rule;
    query_step asked;
    mb_status status;
    mb_answer answer;
    const mb_cell *goals; /* of a field */
    size_t goal_count;
} given_answer;

enum { KIND_COUNT = MB_FIELD + 1 };

/* What is known of one query apart from the answer under test. */
typedef struct {
    query_step asked;
    bool is_perfect;     /* the maze is a tree */
    bool is_open_square; /* and the query runs corner to corner */
    const answer_summary *shortest_path;
    const answer_summary *confirmed[KIND_COUNT]; /* a right answer of each later kind, or NULL */
} query_facts;

/* The array that an answer points to. */
typedef struct {
    const void *bytes;
    size_t size;
} answer_array;

/* Empty if a solver's pointer or count is plainly wrong. */
static inline answer_array array_of(const void *items, size_t count, size_t item_size) {
    return (answer_array){items, items && count <= INT32_MAX ? count * item_size : 0};
}

typedef struct {
    /* Who can take it. */
    unsigned traits; /* that an algorithm of this kind may have */
    bool takes_terrain;

    bool gives_paths, gives_count, gives_field;
    bool goes_south_east; /* only, so that most pairs of ends have no answer */

    const mb_algorithm *(*oracle)(const mb_algorithm *tested, const query_set *set);

    /* Checks an answer by itself, and sums it up. */
    bool (*inspect)(const given_answer *given, answer_summary *summary, fault *wrong);

    /* Compares its cost or count with the oracle's. */
    bool (*agrees)(const mb_algorithm *tested, bool on_terrain, const answer_summary *summary,
                   const answer_summary *truth, fault *wrong);

    /* What the answers of other kinds say of it; NULL if nothing. */
    bool (*fits)(const answer_summary *summary, const query_facts *facts, fault *wrong);

    /* For answers that are timed and not checked. It is quick to compute, and equal for two right
     * answers by algorithms with the same traits. */
    uint64_t (*checksum)(const given_answer *given);

    answer_array (*array)(const given_answer *given);

    const char *label; /* for what the next prints: "path" */
    void (*print)(FILE *stream, const mb_answer *answer, movement_rule rule);
} problem_kind;

extern const problem_kind search_kind, any_angle_kind;                      /* paths.c */
extern const problem_kind catalan_kind, monotone_kind, shortest_count_kind; /* counts.c */
extern const problem_kind field_kind;                                       /* fields.c */

const problem_kind *kind_of(problem asked);

static inline const problem_kind *kind_for(const mb_algorithm *algorithm, movement_rule rule) {
    return kind_of((problem){algorithm->kind, rule});
}

static inline bool is_field(const mb_algorithm *algorithm) {
    return kind_for(algorithm, FOUR_MOVES)->gives_field;
}

static inline bool is_search(const mb_algorithm *algorithm) {
    return kind_for(algorithm, FOUR_MOVES)->gives_paths;
}

/* By mb_kind, and by the bits of mb_trait from the lowest. Each ends with NULL. */
extern const char *const kind_names[KIND_COUNT + 1];
extern const char *const trait_names[];

/* The names of these traits, with spaces between. */
const char *traits_text(unsigned traits);

/* Whether every query runs from corner to corner of a plain square without walls. */
bool is_open_square(const query_set *set);

bool can_take(const mb_algorithm *algorithm, const query_set *set);

/* The same, with a failure that gives the cause and a way out. */
bool require_fitness(const mb_algorithm *algorithm, const query_set *set);
