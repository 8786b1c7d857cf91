/* What `check` asks: stages of numbered exercises, small ones first. An exercise is a query set. */
#pragma once

#include "execute/solver.h"
#include "validate/kinds.h"
#include "workload/rng.h"

/* All that an exercise depends on, beside its place. */
typedef struct {
    uint64_t seed;
    bool thorough; /* all ends on every 4x4 grid, ten times the random exercises, and larger ones */
    problem asked;
    const query_set *given; /* the user's maps, and perhaps their steps, for `given_stages` */
} exercise_choice;

/* An exercise in the making. */
typedef struct {
    query_set set;
    rng random;
    const problem_kind *kind;
    const exercise_choice *choice;
    bool has_costs; /* its maps are to be terrain */
} exercise_draft;

typedef void exercise_maker(exercise_draft *draft, size_t index);

/* What a solver and a rule must be like for a stage to be put. */
typedef enum {
    NEEDS_COSTS = 1,  /* which its maps then get */
    NEEDS_SEARCH = 2, /* and no counter, whose numbers would grow too long */
    NEEDS_UPDATE = 4,
    NEEDS_DIAGONALS = 8,
    NEEDS_CORNERS = 16, /* to matter, as they do with 8 or any-angle moves */
} stage_need;

enum { GROWTH = 4 };

typedef enum {
    ORDER_EVEN,       /* any exercise may follow any other in one process */
    ORDER_GROWING,    /* each has GROWTH times the cells of the last */
    ORDER_INTERLEAVED /* each goes back and forth between maps, and the first meets a new process */
} stage_order;

typedef struct {
    const char *name; /* of its exercises: "tiny grids" */
    exercise_maker *make;
    size_t count, thorough_count;
    unsigned needs; /* stage_need values, ORed */
    stage_order order;
} stage;

/* Each ends with a NULL name. */
extern const stage stages[], given_stages[];

bool suits(const stage *part, const solver *tested, movement_rule rule);

query_set make_exercise(const exercise_choice *choice, const stage *part, size_t index);
