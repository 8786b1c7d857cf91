/* What one algorithm made of a maze. */
#pragma once

#include "validate/kinds.h"
#include "view/scene.h"

typedef struct {
    const mb_algorithm *algorithm;
    const problem_kind *kind;
    bool is_sound; /* if not, the rest means nothing */
    answer_summary summary;
    mb_answer answer;           /* on the grid */
    double time_ns, prepare_ns; /* 0 unless it was timed */
    bool has_pipe;              /* in that time, since it is a program that does not time itself */
    exploration explored;       /* these two are empty unless they were asked for */
    arrow_map arrows;

    /* For a field. */
    const mb_cell *goals;
    size_t goal_count;
    double highest_cost;

    /* The answer as the maze's owner counts it, which differs only in rooms. */
    mb_answer shown;
} solution;

/* The solutions of one maze, in the order in which their algorithms were named. */
typedef struct {
    const maze *given;
    movement_rule rule;
    solution *solutions;
    size_t count;
} solved_maze;

/* For a checked answer, whose array is kept. */
void keep_answer(solution *kept, const maze *given, const mb_answer *answer,
                 const answer_summary *summary);

static inline bool has_path(const solution *found) {
    return found->is_sound && found->kind->gives_paths && found->summary.found;
}

/* How many decimals the cost needs. */
static inline int cost_decimals(const solution *found, int for_diagonals) {
    return found->summary.diagonal || found->summary.real_cost > 0 ? for_diagonals : 0;
}

scene scene_of(const maze *given, const solution *found);

/* NULL if there is a path, or the algorithm is a counter. */
const char *why_no_path(const maze *given, const solution *found);
