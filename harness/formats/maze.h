/* A maze as a file gives it: a map, perhaps its ends, and how it was read. */
#pragma once

#include "formats/map.h"
#include "system/memory.h"

/* What a user may say about a file; all zero for the defaults. */
typedef struct {
    const char *walls;                  /* --wall: characters, numbers or colours */
    int32_t cell_pixels;                /* --cell */
    bool start_is_given, goal_is_given; /* so that end's markers are mere floor */
    bool has_costs;                     /* --costs */
    mb_cell start, goal;                /* if given, as the maze's owner counts */
} maze_hints;

typedef enum { MAZE_START, MAZE_GOAL, MAZE_ENDS } maze_end;

/* Where an end came from. */
typedef enum { END_MARKED, END_NAMED, END_GIVEN, END_CORNER, END_OPENING } end_origin;

typedef struct {
    mb_grid grid;
    bool has_start, has_goal;
    mb_cell start, goal; /* cells of `grid` */
    bool is_marked;      /* the file gave an end */
    const char *advice;  /* an option that would read the file another way, or NULL */

    /* A thin-wall maze. Its owner counts rooms; `grid` has a cell for each room, each wall between
     * two rooms, and each post, so that room R,C is cell 2R+1,2C+1. */
    bool has_rooms;
    bool is_moving_ai;
    bool has_water; /* a Moving AI map with W, which is read as wall */
    /* Why the corners may not be taken for the ends, or NULL: "has red that is not one spot". */
    const char *corner_doubt;
    const char *border_doubt; /* the same for the corners and the openings alike */
    end_origin start_origin, goal_origin;
    const char *reading; /* how the file was read: "PNG, 6 px a cell, no margin" */
} maze;

/* How many moves on the grid make one move as the maze's owner counts them. */
static inline int32_t grid_moves_per_move(const maze *found) {
    return found->has_rooms ? 2 : 1;
}

/* From a user's ROW,COL to the grid, and back. */
static inline mb_cell to_grid_cell(const maze *found, mb_cell place) {
    return found->has_rooms ? (mb_cell){2 * place.row + 1, 2 * place.col + 1} : place;
}

static inline mb_cell to_user_cell(const maze *found, mb_cell cell) {
    return found->has_rooms ? (mb_cell){cell.row / 2, cell.col / 2} : cell;
}

/* The numbers of rows and columns, as the maze's owner counts them. */
static inline mb_cell user_size(const maze *found) {
    return to_user_cell(found, (mb_cell){found->grid.rows, found->grid.cols});
}

static inline bool end_is_given(const maze_hints *hints, maze_end which) {
    return which == MAZE_START ? hints->start_is_given : hints->goal_is_given;
}

/* "start" or "goal". */
const char *end_name(maze_end which);
void set_end(maze *found, maze_end which, mb_cell cell, end_origin origin);

/* Gives a maze the ends that it lacks: the corners if both are open, else the border's only two
 * openings. In a thin-wall maze the openings come first. */
bool settle_ends(const char *path, maze *found);

/* For readers: adds to `result->reading`. */
#define add_reading(result, ...) append_text(&(result)->reading, __VA_ARGS__)
