/* The sparse visibility graph with edge levels (Oh and Leong 2017, "Edge N-level sparse visibility
 * graphs").
 *
 * A shortest path is taut: it grazes a wall at each bend, and bends towards it. So an edge must
 * graze both of its corners. A corner has two fans of edges, those that leave with its wall on the
 * left and on the right, each sorted from the sharpest bend. A path that arrives with the wall on
 * one hand can go on only by the first few edges of that fan.
 *
 * Most taut paths soon end in some pocket. Of the longest one through an edge, count the edges
 * ahead and those behind, without end if it can circle an island. Along any taut path the first
 * count falls and the second rises. So the path climbs (more ahead than behind), runs level (as
 * many), and then descends. A descent is a climb from the other end, and so is not stored. */
#pragma once

#include "search/any_angle/mesh.h"

typedef struct {
    vector way;
    uint32_t corner : 31, is_level : 1;
} edge;

typedef struct {
    uint32_t first;  /* its edges end where the next fan's begin */
    vector sharpest; /* the first one's way, which shows a dead end without a visit to the edges */
} edge_fan;

typedef struct {
    edge *edges;
    edge_fan *fans;
    size_t edge_count;
} graph;

/* Fans are odd where the wall is on the right. */
static inline uint32_t fan_for(const mesh *floor, uint32_t corner_id, vector way) {
    return 2 * corner_id + (cross(way, floor->corners[corner_id].wall) > 0);
}

/* Going straight on counts, as an edge ends at the first corner that it grazes. */
static inline bool is_taut(uint32_t fan, vector arrival, vector departure) {
    return cross(arrival, departure) * (fan % 2 ? 1 : -1) >= 0;
}

/* The graph must be destroyed even after a failure. */
mb_status mb_graph_build(mesh *floor, graph *self);
void mb_graph_destroy(graph *self);
