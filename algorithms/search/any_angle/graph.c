#include "search/any_angle/graph.h"

#include "memory/block.h"
#include "search/pool.h"

enum { MAX_EDGES = 1 << 25, MAX_STEPS = 1 << 30, SAMPLE_STRIDE = 61 };

static size_t fan_count(const mesh *floor) {
    return 2 * floor->corner_count;
}

/* From the sharpest bend; of two in line, the nearer first. */
static int compare_sightings(const sighting *a, const sighting *b, int hand) {
    const int32_t turn = hand * cross(a->way, b->way);
    return turn ? turn : abs(a->way.x) + abs(a->way.y) - abs(b->way.x) - abs(b->way.y);
}

static int compare_on_left(const void *a, const void *b) {
    return compare_sightings(a, b, -1);
}

static int compare_on_right(const void *a, const void *b) {
    return compare_sightings(a, b, 1);
}

/* Leaves a fan's edges in the mesh's sightings, and returns their number. */
static size_t scan_fan(mesh *floor, size_t fan) {
    const corner from = floor->corners[fan / 2];
    const int hand = fan % 2 ? 1 : -1;
    mb_scan_quadrant(floor, from.at,
                     (vector){(int16_t)(hand * from.wall.y), (int16_t)(-hand * from.wall.x)});
    sighting *found = floor->sightings;
    qsort(found, floor->sighting_count, sizeof *found,
          fan % 2 ? compare_on_right : compare_on_left);
    size_t kept = 0;
    for (size_t i = 0; i < floor->sighting_count; i++)
        if (kept == 0 || cross(found[kept - 1].way, found[i].way) != 0)
            found[kept++] = found[i];
    return kept;
}

/* Spares most of the wait for a refusal. */
static bool sample_fits(mesh *floor) {
    size_t edges = 0;
    for (size_t fan = 2; fan < fan_count(floor); fan += SAMPLE_STRIDE) {
        edges += scan_fan(floor, fan);
        if (edges > MAX_EDGES / SAMPLE_STRIDE || floor->steps > MAX_STEPS / SAMPLE_STRIDE)
            return false;
    }
    return true;
}

static mb_status list_edges(mesh *floor, graph *self) {
    size_t capacity = 0;
    floor->steps = 0;
    for (size_t fan = 2; fan < fan_count(floor); fan++) {
        const size_t count = scan_fan(floor, fan);
        if (self->edge_count + count > MAX_EDGES || floor->steps > MAX_STEPS)
            return MB_TOO_LARGE;
        edge *edges =
            pool_reserve(self->edges, sizeof *edges, &capacity, self->edge_count + count + 1);
        if (!edges)
            return MB_NO_MEMORY;
        self->edges = edges;
        for (const sighting *found = floor->sightings; found < floor->sightings + count; found++)
            edges[self->edge_count++] = (edge){found->way, found->corner & INT32_MAX, false};
        self->fans[fan + 1].first = (uint32_t)self->edge_count;
    }
    return MB_OK;
}

enum { UNCOUNTED = 0, ENDLESS = INT32_MAX };

/* Finds the edges in the longest taut path that begins by arriving at a corner. */
typedef struct {
    uint32_t fan, next; /* the fan that it goes on by, and the edge to try next */
    vector arrival;
    uint32_t longest;
} tally;

static tally begin_tally(const mesh *floor, const graph *self, uint32_t corner_id, vector arrival) {
    const uint32_t fan = fan_for(floor, corner_id, arrival);
    return (tally){fan, self->fans[fan].first, arrival, 1};
}

/* Returns false if it stops at an edge that has no count yet. */
static bool finish_tally(const graph *self, const uint32_t *ahead, tally *count) {
    for (; count->longest < ENDLESS && count->next < self->fans[count->fan + 1].first &&
           is_taut(count->fan, count->arrival, self->edges[count->next].way);
         count->next++) {
        const uint32_t further = ahead[count->next];
        if (further == UNCOUNTED)
            return false;
        if (further >= count->longest)
            count->longest = further + (further < ENDLESS);
    }
    return true;
}

/* Depth first. An edge counts as endless while it is on the stack, since to meet it again is to
 * have gone in a circle. */
static void count_ahead(const mesh *floor, const graph *self, uint32_t *ahead, tally *stack) {
    for (uint32_t root = 0; root < self->edge_count; root++) {
        if (ahead[root] != UNCOUNTED)
            continue;
        tally *top = stack;
        top->next = root;
        do {
            const edge next = self->edges[top->next];
            ahead[top->next] = ENDLESS;
            *++top = begin_tally(floor, self, next.corner, next.way);
            for (; top > stack && finish_tally(self, ahead, top); top--)
                ahead[top[-1].next] = top->longest;
        } while (top > stack);
    }
}

/* What is behind an edge is ahead of its reverse, in the other fan of the same corner. So a
 * corner's edges are all judged before any of them moves. */
static void drop_descents(const mesh *floor, graph *self, const uint32_t *ahead) {
    uint32_t kept = 0;
    for (uint32_t id = 1; id < floor->corner_count; id++) {
        edge_fan *fans = self->fans + (size_t)2 * id;
        for (uint32_t i = fans[0].first; i < fans[2].first; i++) {
            edge *out = &self->edges[i];
            tally behind = begin_tally(floor, self, id, way_between(out->way, (vector){0, 0}));
            finish_tally(self, ahead, &behind);
            out->is_level = ahead[i] == behind.longest;
            if (ahead[i] < behind.longest)
                out->corner = NO_CORNER;
        }
        for (int hand = 0; hand < 2; hand++) {
            const uint32_t first = fans[hand].first;
            fans[hand].first = kept;
            for (uint32_t i = first; i < fans[hand + 1].first; i++)
                if (self->edges[i].corner != NO_CORNER)
                    self->edges[kept++] = self->edges[i];
            if (kept > fans[hand].first)
                fans[hand].sharpest = self->edges[fans[hand].first].way;
        }
    }
    self->edge_count = self->fans[fan_count(floor)].first = kept;
}

static bool keep_climbs_and_levels(const mesh *floor, graph *self) {
    uint32_t *ahead = mb_block_create(self->edge_count, sizeof *ahead);
    tally *stack = mb_block_create(self->edge_count + 1, sizeof *stack);
    const bool has_room = ahead && stack;
    if (has_room) {
        count_ahead(floor, self, ahead, stack);
        drop_descents(floor, self, ahead);
    }
    mb_block_destroy(ahead);
    mb_block_destroy(stack);
    return has_room;
}

/* Queries hop about among the edges, so they move from their pool to a block, with huge pages. */
static bool settle_edges(graph *self) {
    edge *block = mb_block_create(self->edge_count, sizeof *block);
    if (!block)
        return false;
    for (size_t i = 0; i < self->edge_count; i++)
        block[i] = self->edges[i];
    free(self->edges);
    self->edges = block;
    return true;
}

mb_status mb_graph_build(mesh *floor, graph *self) {
    *self = (graph){.fans = mb_block_create(fan_count(floor) + 1, sizeof *self->fans)};
    if (!self->fans)
        return MB_NO_MEMORY;
    mb_status status = sample_fits(floor) ? list_edges(floor, self) : MB_TOO_LARGE;
    if (status == MB_OK && !(keep_climbs_and_levels(floor, self) && settle_edges(self)))
        status = MB_NO_MEMORY;
    if (status != MB_OK) {
        free(self->edges);
        self->edges = NULL;
    }
    return status;
}

void mb_graph_destroy(graph *self) {
    mb_block_destroy(self->edges);
    mb_block_destroy(self->fans);
}
