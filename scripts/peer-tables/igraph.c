/* igraph's searches as a plugin. A graph library has no movement rule of its own, so `prepare`
 * builds the graph of whichever is asked for. igraph aborts if memory runs out. */
#include "path.h"

#include <igraph/igraph.h>
#include <stdlib.h>

typedef struct {
    mb_grid grid;
    double diagonal; /* 2 with 4 moves, which makes the estimate the Manhattan distance */
    igraph_t graph;
    igraph_vector_t weights;
    igraph_vector_int_t vertices;
    uint8_t path[];
} peer;

static igraph_integer_t vertex_of(const mb_grid *grid, mb_cell cell) {
    return (igraph_integer_t)cell.row * grid->cols + cell.col;
}

static mb_cell cell_of(const mb_grid *grid, igraph_integer_t vertex) {
    const div_t place = div((int)vertex, grid->cols);
    return (mb_cell){place.quot, place.rem};
}

/* For a move from a free cell. Those beside a straight move are its own two. */
static bool is_legal(const mb_grid *grid, mb_cell from, mb_cell to) {
    static const int needed[] = {
        [MB_CORNERS_NEVER] = 2, [MB_CORNERS_CUT] = 1, [MB_CORNERS_SQUEEZE] = 0};
    const int beside = mb_is_free(grid, from.row, to.col) + mb_is_free(grid, to.row, from.col);
    return mb_is_free(grid, to.row, to.col) && beside >= needed[grid->corners];
}

/* Each edge is listed from its upper or left end. */
static void list_edges(peer *self, mb_cell from, int moves, igraph_vector_int_t *ends) {
    static const mb_move onward[] = {MB_S, MB_E, MB_SW, MB_SE};
    for (int i = 0; i < (moves == 8 ? 4 : 2); i++) {
        const mb_cell to = mb_step(from, onward[i]);
        if (!is_legal(&self->grid, from, to))
            continue;
        igraph_vector_int_push_back(ends, vertex_of(&self->grid, from));
        igraph_vector_int_push_back(ends, vertex_of(&self->grid, to));
        igraph_vector_push_back(&self->weights, onward[i] < MB_NW ? 1 : self->diagonal);
    }
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    peer *self = *state = malloc(sizeof *self + cell_count(grid));
    if (!self)
        return MB_NO_MEMORY;
    self->grid = *grid;
    /* Cut to 32 binary places, so that every sum is exact. A rounding error can make igraph's A*
     * improve a vertex that it has closed, and then it crashes. */
    self->diagonal = moves == 8 ? (double)(uint64_t)(diagonal_length(grid) * 0x1p32) * 0x1p-32 : 2;
    igraph_set_warning_handler(igraph_warning_handler_ignore); /* of an unreachable goal */
    igraph_vector_int_t ends;
    igraph_vector_int_init(&ends, 0);
    igraph_vector_int_init(&self->vertices, 0);
    igraph_vector_init(&self->weights, 0);
    for (int32_t row = 0; row < grid->rows; row++)
        for (int32_t col = 0; col < grid->cols; col++)
            if (mb_is_free(grid, row, col))
                list_edges(self, (mb_cell){row, col}, moves, &ends);
    igraph_create(&self->graph, &ends, (igraph_integer_t)cell_count(grid), IGRAPH_UNDIRECTED);
    igraph_vector_int_destroy(&ends);
    return MB_OK;
}

static void release(void *state) {
    peer *self = state;
    igraph_destroy(&self->graph);
    igraph_vector_destroy(&self->weights);
    igraph_vector_int_destroy(&self->vertices);
    free(self);
}

/* These leave the path in `vertices`. */
typedef void search(peer *self, igraph_integer_t from, igraph_integer_t to);

#if IGRAPH_VERSION_MAJOR >= 1
static void search_by_moves(peer *self, igraph_integer_t from, igraph_integer_t to) {
    igraph_get_shortest_path(&self->graph, NULL, &self->vertices, NULL, from, to, IGRAPH_ALL);
}

static igraph_error_t estimate(igraph_real_t *result, igraph_integer_t from, igraph_integer_t to,
                               void *state) {
    const peer *self = state;
    const mb_cell a = cell_of(&self->grid, from), b = cell_of(&self->grid, to);
    const int down = abs(a.row - b.row), across = abs(a.col - b.col);
    *result = down + across - (2 - self->diagonal) * (down < across ? down : across);
    return IGRAPH_SUCCESS;
}

static void search_by_length(peer *self, igraph_integer_t from, igraph_integer_t to) {
    igraph_get_shortest_path_astar(&self->graph, &self->vertices, NULL, from, to, &self->weights,
                                   IGRAPH_ALL, estimate, self);
}
#define BY_LENGTH "igraph-astar"
#else /* Debian 12 has 0.10.2, which lacks A*. */
static void search_by_moves(peer *self, igraph_integer_t from, igraph_integer_t to) {
    igraph_get_shortest_path(&self->graph, &self->vertices, NULL, from, to, IGRAPH_ALL);
}

static void search_by_length(peer *self, igraph_integer_t from, igraph_integer_t to) {
    igraph_get_shortest_path_dijkstra(&self->graph, &self->vertices, NULL, from, to, &self->weights,
                                      IGRAPH_ALL);
}
#define BY_LENGTH "igraph-dijkstra"
#endif

static mb_status query(peer *self, search *find, mb_cell start, mb_cell goal, mb_answer *answer) {
    const mb_grid *grid = &self->grid;
    if (!ends_are_free(grid, start, goal))
        return MB_NO_PATH;
    find(self, vertex_of(grid, start), vertex_of(grid, goal));
    const igraph_integer_t count = igraph_vector_int_size(&self->vertices);
    for (igraph_integer_t i = 1; i < count; i++)
        walk_to(grid, self->path, &start, cell_of(grid, VECTOR(self->vertices)[i]), answer);
    return count ? MB_OK : MB_NO_PATH;
}

static mb_status query_by_moves(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return query(state, search_by_moves, start, goal, answer);
}

static mb_status query_by_length(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return query(state, search_by_length, start, goal, answer);
}

static const mb_algorithm by_moves = {.name = "igraph-bfs",
                                      .summary = "igraph's unweighted shortest path",
                                      .kind = MB_SEARCH,
                                      .traits = MB_MOVES_4 | MB_OPTIMAL,
                                      .prepare = prepare,
                                      .query = query_by_moves,
                                      .release = release};

static const mb_algorithm by_length = {
    .name = BY_LENGTH,
    .summary = "igraph's weighted shortest path",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_ANY_DIAGONAL,
    .corner_rules = 1 << MB_CORNERS_NEVER | 1 << MB_CORNERS_CUT | 1 << MB_CORNERS_SQUEEZE,
    .prepare = prepare,
    .query = query_by_length,
    .release = release};

MB_PLUGIN(&by_moves, &by_length);
