/* What one algorithm made of a maze. */
#pragma once

#include "validate/answer.h"
#include "view/scene.h"

typedef struct {
    const mb_algorithm *algorithm;
    bool is_sound; /* if not, the rest means nothing */
    answer_summary summary;
    mb_answer answer; /* on the grid; its arrays lie in `bytes` */
    void *bytes;
    double time_ns, prepare_ns; /* 0 unless it was timed */
    bool has_pipe;              /* in that time, since it is a program that does not time itself */
    exploration explored;       /* these two are empty unless they were asked for */
    arrow_map arrows;

    /* The path as the maze's owner counts it, which differs from the answer's only in rooms. */
    const uint8_t *moves;
    size_t length;
    double cost;
    uint8_t *room_moves;
} solution;

/* The solutions of one maze, in the order in which their algorithms were named. */
typedef struct {
    const maze *given;
    int moves;
    solution *solutions;
    size_t count;
} solved_maze;

/* Takes a copy of a checked answer. */
void keep_answer(solution *kept, const maze *given, const mb_answer *answer,
                 const answer_summary *summary);
void free_solution(solution *kept);

static inline bool has_path(const solution *found) {
    return found->is_sound && found->algorithm->kind == MB_SEARCH && found->summary.found;
}

/* How many decimals the cost needs. */
static inline int cost_decimals(const solution *found, int for_diagonals) {
    return found->summary.diagonal ? for_diagonals : 0;
}

scene scene_of(const maze *given, const solution *found);

/* For the caller to free. NULL if there is a path, or the algorithm is a counter. */
char *why_no_path(const maze *given, const solution *found);
