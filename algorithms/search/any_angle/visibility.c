/* Shortest any-angle paths, by A* on the stored graph of graph.h.
 *
 * A query scans from both ends for the corners in sight. Then two searches share one heap, each
 * with the straight line to the other end as its estimate. The start's takes climbing and level
 * edges, the goal's only climbing ones, and a shortest path is among those on which they meet. */
#include "search/any_angle/graph.h"

#include "memory/block.h"
#include "search/pool.h"

#include <math.h>
#include <string.h>

typedef enum { FROM_START, FROM_GOAL } side;

/* A node is a corner as one side has reached it: `2 * corner + side`. */
typedef struct {
    double cost; /* infinite until then */
    vector arrival;
    uint32_t parent : 31, is_open : 1; /* NO_CORNER stands for the side's own end */
} label;

/* The bits of an estimate, with a node in place of the lowest. What that rounds away can only cause
 * a node to be expanded again. */
typedef uint64_t heap_key;
enum { NODE_MASK = (2 << CORNER_BITS) - 1 };

typedef struct {
    mesh floor;
    graph graph;
    label *labels;
    uint32_t *reached;
    mb_cell *path;
    heap_key *heap;
    size_t heap_capacity;
} visibility;

typedef struct {
    visibility *self;
    vector targets[2]; /* by side */
    size_t reached_count, heap_count;
    double best;
    uint32_t meeting; /* the corner on the path of that cost */
} search;

/* The root of a whole number is rounded alike on every machine. */
static inline double length_of(vector way) {
    return sqrt((uint32_t)(way.x * way.x + way.y * way.y));
}

static inline heap_key bits_of(double estimate) {
    heap_key bits;
    memcpy(&bits, &estimate, sizeof bits);
    return bits;
}

static inline void sift_up(heap_key *heap, size_t hole, heap_key key) {
    for (; hole > 1 && key < heap[hole / 2]; hole /= 2)
        heap[hole] = heap[hole / 2];
    heap[hole] = key;
}

/* The heap counts from 1. The hole sinks to the bottom without a branch on the keys. */
static inline uint32_t pop(search *run) {
    heap_key *heap = run->self->heap;
    const uint32_t node = heap[1] & NODE_MASK;
    const size_t last = run->heap_count--;
    size_t hole = 1;
    for (size_t child = 2; child < last; hole = child, child *= 2) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
    }
    sift_up(heap, hole, heap[last]);
    return node;
}

static inline bool reserve_heap(search *run, size_t more) {
    visibility *self = run->self;
    heap_key *heap =
        pool_reserve(self->heap, sizeof *heap, &self->heap_capacity, run->heap_count + more + 1);
    self->heap = heap ? heap : self->heap;
    return heap != NULL;
}

static inline void relax(search *run, side from, uint32_t parent, double cost_so_far, vector way,
                         uint32_t corner_id) {
    visibility *self = run->self;
    const uint32_t node = 2 * corner_id + from;
    const double cost = cost_so_far + length_of(way);
    label *mark = &self->labels[node];
    if (cost >= mark->cost)
        return;
    self->reached[run->reached_count] = node;
    run->reached_count += mark->cost == INFINITY;
    *mark = (label){cost, way, parent & INT32_MAX, true};
    const double through = cost + self->labels[node ^ 1].cost;
    if (through < run->best) {
        run->best = through;
        run->meeting = corner_id;
    }
    const uint32_t fan = fan_for(&self->floor, corner_id, way), first = self->graph.fans[fan].first;
    if (first == self->graph.fans[fan + 1].first ||
        !is_taut(fan, way, self->graph.fans[fan].sharpest))
        return;
    __builtin_prefetch(&self->graph.edges[first]);
    const double estimate =
        cost + length_of(way_between(self->floor.corners[corner_id].at, run->targets[from]));
    sift_up(self->heap, ++run->heap_count, (bits_of(estimate) & ~(heap_key)NODE_MASK) | node);
}

static bool open_sightings(search *run, side from) {
    const mesh *floor = &run->self->floor;
    if (!reserve_heap(run, floor->sighting_count))
        return false;
    for (size_t i = 0; i < floor->sighting_count; i++)
        relax(run, from, NO_CORNER, 0, floor->sightings[i].way, floor->sightings[i].corner);
    return true;
}

static inline bool expand(search *run, uint32_t node) {
    const visibility *self = run->self;
    const label mark = self->labels[node];
    const side from = node % 2;
    const uint32_t fan = fan_for(&self->floor, node / 2, mark.arrival);
    const edge *out = self->graph.edges + self->graph.fans[fan].first;
    const edge *end = self->graph.edges + self->graph.fans[fan + 1].first;
    if (!reserve_heap(run, (size_t)(end - out)))
        return false;
    for (; out < end && is_taut(fan, mark.arrival, out->way); out++)
        if (!(out->is_level & from))
            relax(run, from, node / 2, mark.cost, out->way, out->corner);
    return true;
}

static mb_cell cell_of(vector point) {
    return (mb_cell){point.y, point.x};
}

/* The path grows both ways from the meeting, in the middle of its array. */
static mb_status trace(const search *run, mb_answer *answer) {
    const visibility *self = run->self;
    mb_cell *middle = self->path + self->floor.corner_count, *first = middle + 1,
            *last = middle - 1;
    for (uint32_t id = run->meeting; id != NO_CORNER; id = self->labels[2 * id + FROM_START].parent)
        *--first = cell_of(self->floor.corners[id].at);
    for (uint32_t id = run->meeting; id != NO_CORNER; id = self->labels[2 * id + FROM_GOAL].parent)
        *++last = cell_of(self->floor.corners[id].at);
    *--first = cell_of(run->targets[FROM_GOAL]);
    *++last = cell_of(run->targets[FROM_START]);
    answer->waypoints = first;
    answer->waypoint_count = (size_t)(last - first) + 1;
    answer->cost = run->best;
    return MB_OK;
}

static mb_status go_straight(visibility *self, vector start, vector goal, mb_answer *answer) {
    self->path[0] = cell_of(start);
    self->path[1] = cell_of(goal);
    answer->waypoints = self->path;
    answer->cost = length_of(way_between(start, goal));
    answer->waypoint_count = answer->cost > 0 ? 2 : 1;
    return MB_OK;
}

static mb_status find_path(search *run, vector start, vector goal, mb_answer *answer) {
    visibility *self = run->self;
    for (side from = FROM_START; from <= FROM_GOAL; from++) {
        answer->expanded++;
        if (mb_scan_from_end(&self->floor, run->targets[!from], run->targets[from]))
            return go_straight(self, start, goal, answer);
        if (!open_sightings(run, from))
            return MB_NO_MEMORY;
    }
    while (run->heap_count > 0 && (self->heap[1] & ~(heap_key)NODE_MASK) < bits_of(run->best)) {
        const uint32_t node = pop(run);
        if (!self->labels[node].is_open)
            continue;
        self->labels[node].is_open = false;
        answer->expanded++;
        if (!expand(run, node))
            return MB_NO_MEMORY;
    }
    return trace(run, answer);
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    visibility *self = state;
    if (!are_connected(&self->floor, start, goal))
        return MB_NO_PATH;
    const vector from = {(int16_t)start.col, (int16_t)start.row};
    const vector to = {(int16_t)goal.col, (int16_t)goal.row};
    search run = {.self = self, .targets = {to, from}, .best = INFINITY};
    const mb_status status = find_path(&run, from, to, answer);
    for (size_t i = 0; i < run.reached_count; i++)
        self->labels[self->reached[i]].cost = INFINITY;
    return status;
}

static void release(void *state) {
    visibility *self = state;
    mb_mesh_destroy(&self->floor);
    mb_graph_destroy(&self->graph);
    mb_block_destroy(self->labels);
    mb_block_destroy(self->reached);
    mb_block_destroy(self->path);
    free(self->heap);
    free(self);
}

static mb_status make_room_for_queries(visibility *self) {
    const size_t nodes = 2 * self->floor.corner_count;
    self->labels = mb_block_create(nodes, sizeof *self->labels);
    self->reached = mb_block_create(nodes, sizeof *self->reached);
    self->path = mb_block_create(nodes, sizeof *self->path);
    if (!self->labels || !self->reached || !self->path)
        return MB_NO_MEMORY;
    for (size_t node = 0; node < nodes; node++)
        self->labels[node].cost = INFINITY;
    return MB_OK;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (moves != MB_ANY_ANGLE)
        return MB_INVALID;
    visibility *self = calloc(1, sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    mb_status status = mb_mesh_build(grid, &self->floor);
    if (status == MB_OK)
        status = mb_graph_build(&self->floor, &self->graph);
    if (status == MB_OK)
        status = make_room_for_queries(self);
    if (status == MB_OK)
        *state = self;
    else
        release(self);
    return status;
}

static size_t index_bytes(const void *state) {
    const visibility *self = state;
    return mb_mesh_bytes(&self->floor) + self->graph.edge_count * sizeof(edge) +
           (2 * self->floor.corner_count + 1) * sizeof *self->graph.fans;
}

const mb_algorithm mb_visibility = {
    .name = "visibility",
    .summary = "shortest any-angle paths, by A* on a stored graph of corners",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_ANY | MB_OPTIMAL | MB_PREPROCESSES,
    .textbook = "visibility-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
    .index_bytes = index_bytes,
    .limit =
        "a side is over 32,767, or it has over 67 million cells, 4 million corners or too many "
        "corners in sight of each other",
};
