/* What solvers made of a maze. */
#pragma once

#include "execute/solver.h"
#include "formats/maze_file.h"
#include "validate/kinds.h"
#include "view/scene.h"

typedef struct {
    const solver *by;
    const problem_kind *kind;
    bool is_sound; /* if not, the scene has only the maze and its ends, and the rest is empty */
    answer_summary summary;
    mb_answer answer; /* as the maze's owner counts it, which differs from the grid only in rooms */
    scene drawn;
    block_map arrows;           /* if asked for: 1 + the move that first entered each cell */
    double time_ns, prepare_ns; /* 0 unless it was timed */
    bool has_pipe;              /* in that time, since it is a program that does not time itself */
    double highest_cost;        /* of a field */
    bool has_cut_off_floor;     /* in a field: free cells with no path to a goal */
} solution;

typedef struct {
    maze given;
    query_set asked;     /* the maze's one query; it owns the grid */
    solution *solutions; /* in the order in which their algorithms were named */
    size_t count;
} solved_maze;

/* A solution that is not yet sound. */
solution empty_solution(const solved_maze *solved, const solver *by);

/* For a checked answer, whose array is kept. */
void keep_answer(solution *kept, const maze *given, const mb_answer *answer,
                 const answer_summary *summary);

static inline bool has_path(const solution *found) {
    return found->kind->gives_paths && found->summary.found;
}

/* How many decimals the cost needs. */
static inline int cost_decimals(const solution *found, int for_diagonals) {
    return found->summary.diagonal_cost || found->summary.real_cost > 0 ? for_diagonals : 0;
}

/* NULL unless a search rightly found no path. */
const char *why_no_path(const maze *given, const solution *found);
