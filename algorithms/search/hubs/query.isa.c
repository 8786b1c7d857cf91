/* Hub labels. Every cell has a label: a short list of hubs, with its distance to each. The labels
 * of any two cells share a hub that lies on a shortest path between them, so a query searches
 * nothing. It takes the shared hub with the least sum of distances, and copies the stored moves to
 * it.
 *
 *     S . . . . # . . . G      label of S:  a 5.2, h 7.2
 *     . . . . . # . . . .      label of G:         h 4.2
 *     . . . . . # . . . .
 *     . . . . a . h . . .      the path: from S to h, and then from G to h backwards
 *
 * Hubs are corners of walls. Ends that need none between them are joined as over open ground.
 *
 * An entry is a corner that the cell walks straight to, a hub, and the distance from the one to the
 * other. It holds nothing of the cell itself, so the 64 cells of a tile share their entries, which
 * come in groups of one cache line. Two masks pick the groups that a query reads:
 *
 *     the tile's groups             0 1 2 3 4 5 6 7 ...
 *     in this cell's label          x x . x . x x .
 *     with a hub that is used in    x . x x . . . .
 *       the other end's region
 *     read                          x . . x . . . .
 *
 * The start's entries are written into a table by hub, the goal's are looked up in it, and the
 * start's are erased again. Each of the two cells, and each entry's hub, counts as expanded.
 *
 * Labels are from Cohen, Halperin, Kaplan and Zwick, "Reachability and distance queries via 2-hop
 * labels" (SODA 2002). Sharing entries within a tile follows Du, Shen and Cheema, "Ultrafast
 * Euclidean shortest path computation using hub labeling" (AAAI 2023). build.c tells how the index
 * is made. */
#include "registry/isa.h"
#include "search/hubs/open_path.h"
#include "search/hubs/route_copy.h"
#include "search/neighbours.h"

/* Whether a move, given by its place in a clearance and its step, can be made `count` times. */
static inline bool has_room(const clearance *at, size_t move, ptrdiff_t step, int32_t count) {
    for (;; count -= UINT8_MAX, at += UINT8_MAX * step) {
        const uint8_t room = at->room[move];
        if (room >= count || room < UINT8_MAX)
            return room >= count;
    }
}

/* Whether write_open_path from `lower` to `upper`, whose row is no greater, meets no wall. */
static inline bool is_open(const hub_state *self, mb_cell upper, mb_cell lower) {
    const ptrdiff_t pitch = self->grid->cols;
    const bool east = lower.col > upper.col;
    const int32_t rows = lower.row - upper.row, cols = abs(lower.col - upper.col);
    const int32_t diagonals = rows < cols ? rows : cols;
    const ptrdiff_t step = pitch + (east ? 1 : -1);
    const clearance *at = self->clearances + upper.row * pitch + upper.col;
    if (!has_room(at, east ? ROOM_SE : ROOM_SW, step, diagonals))
        return false;
    at += diagonals * step;
    if (rows > cols)
        return has_room(at, ROOM_S, pitch, rows - cols);
    return has_room(east ? at : at - (cols - rows), ROOM_E, 1, cols - rows);
}

/* The part of a cell's label that one query reads. */
typedef struct {
    mb_cell cell;
    const entry_group *groups; /* its tile's */
    const uint16_t *selected;
    size_t count;
} label;

static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline label select_label(const hub_index *index, mb_cell cell, tile own, tile other,
                                 uint16_t *selected) {
    const uint8_t *masks = index->masks + own.first_mask_byte;
    const uint8_t *for_cell = masks + place_in_tile(cell) * mask_bytes(own.groups);
    const uint8_t *for_region = masks + (TILE_CELLS + other.region) * mask_bytes(own.groups);
    label result = {cell, index->groups + own.first_group, selected, 0};
    for (uint32_t first = 0; first < own.groups; first += 64) {
        const uint32_t left = own.groups - first;
        uint64_t bits = load_word(for_cell + first / 8) & load_word(for_region + first / 8) &
                        UINT64_MAX >> (left < 64 ? 64 - left : 0);
        for (; bits; bits &= bits - 1) {
            const uint32_t group = first + (uint32_t)__builtin_ctzll(bits);
            __builtin_prefetch(&result.groups[group]);
            selected[result.count++] = (uint16_t)group;
        }
    }
    return result;
}

/* From here on, distances stay shifted as in an entry. In `from_start`, the bits below name the
 * start's group that gave the distance, and so they ride along through sums and minimums. */
static inline uint64_t to_corner(const label *end, const entry_group *group, int moves) {
    return entry_of(hub_open_distance(moves, end->cell, widen_cell(group->corner)), 0);
}

static inline uint64_t to_hub(label_entry entry) {
    return entry - entry_hub(entry);
}

static inline uint64_t through_hub(const uint64_t *from_start, label_entry entry) {
    return from_start[entry_hub(entry)] + to_hub(entry);
}

static inline uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline void write_label(uint64_t *restrict from_start, const label *start, int moves) {
    for (size_t i = 0; i < start->count; i++) {
        const entry_group *group = &start->groups[start->selected[i]];
        const uint64_t base = to_corner(start, group, moves) | start->selected[i];
        for (int slot = 0; slot < GROUP_ENTRIES; slot++) {
            uint64_t *held = &from_start[entry_hub(group->entries[slot])];
            *held = lesser(*held, base + to_hub(group->entries[slot]));
        }
    }
}

static inline void erase_label(uint64_t *restrict from_start, const label *start) {
    for (size_t i = 0; i < start->count; i++)
        for (int slot = 0; slot < GROUP_ENTRIES; slot++)
            from_start[entry_hub(start->groups[start->selected[i]].entries[slot])] = NOT_IN_LABEL;
}

/* From one end to the hub. */
typedef struct {
    short_cell corner;
    uint32_t route;
} half_path;

typedef struct {
    uint64_t distance;
    half_path from_start, from_goal;
} meeting;

static inline half_path half_path_to(const hub_index *index, const entry_group *group,
                                     uint32_t hub) {
    uint32_t route = 0;
    for (int slot = 0; slot < GROUP_ENTRIES; slot++)
        route |= group->routes[slot] & -(uint32_t)(entry_hub(group->entries[slot]) == hub);
    __builtin_prefetch(index->routes + route);
    return (half_path){group->corner, route};
}

/* With the start's label written; false if the labels share no hub. */
static inline bool find_meeting(const hub_state *self, const label *start, const label *goal,
                                meeting *found) {
    const uint64_t *from_start = self->from_start;
    uint64_t best = NOT_IN_LABEL;
    const entry_group *best_group = NULL;
    for (size_t i = 0; i < goal->count; i++) {
        const entry_group *group = &goal->groups[goal->selected[i]];
        uint64_t least = UINT64_MAX;
        for (int slot = 0; slot < GROUP_ENTRIES; slot++)
            least = lesser(least, through_hub(from_start, group->entries[slot]));
        least += to_corner(goal, group, self->moves);
        best_group = least < best ? group : best_group;
        best = lesser(best, least);
    }
    if (!best_group)
        return false;

    const uint64_t least = best - to_corner(goal, best_group, self->moves);
    uint32_t hub = 0;
    for (int slot = 0; slot < GROUP_ENTRIES; slot++) {
        const label_entry entry = best_group->entries[slot];
        hub = through_hub(from_start, entry) == least ? entry_hub(entry) : hub;
    }
    *found = (meeting){entry_distance(best),
                       half_path_to(&self->index, &start->groups[(uint16_t)best], hub),
                       half_path_to(&self->index, best_group, hub)};
    return true;
}

static inline uint8_t *write_half(const hub_state *self, uint8_t *out, mb_cell end,
                                  half_path half) {
    out = write_open_path(out, end, widen_cell(half.corner), self->moves);
    return copy_route(out, self->index.routes, half.route);
}

static void show_label(const hub_index *index, const label *end, const mb_observer *observer) {
    for (size_t i = 0; i < end->count; i++)
        for (int slot = 0; slot < GROUP_ENTRIES; slot++) {
            const uint32_t hub = entry_hub(end->groups[end->selected[i]].entries[slot]);
            observer->expanded(observer->context, widen_cell(index->hubs[hub]));
        }
}

SPECIALISED mb_status search(hub_state *self, mb_cell start, mb_cell goal,
                             const mb_observer *observer, mb_answer *answer) {
    if (!ends_are_free(self->grid, start, goal))
        return MB_NO_PATH;
    answer->expanded = 2;
    if (observer) {
        observer->expanded(observer->context, start);
        observer->expanded(observer->context, goal);
    }
    /* Selecting first lets the labels come from memory while the open path is tried. */
    const hub_index *index = &self->index;
    const tile start_tile = index->tiles[tile_of(start, self->tiles_a_row)],
               goal_tile = index->tiles[tile_of(goal, self->tiles_a_row)];
    const label from = select_label(index, start, start_tile, goal_tile, self->selected);
    const label to = select_label(index, goal, goal_tile, start_tile, self->selected + from.count);

    /* Moves from the start go straight into the path, and those from the goal into `back`. */
    uint8_t *end = self->path, *const back = self->path + 2 * self->half_path_room,
            *back_end = back;
    uint64_t distance = hub_open_distance(self->moves, start, goal);
    const bool upwards = goal.row < start.row;
    if (!is_open(self, upwards ? goal : start, upwards ? start : goal)) {
        answer->expanded += (from.count + to.count) * GROUP_ENTRIES;
        if (observer) {
            show_label(index, &from, observer);
            show_label(index, &to, observer);
        }
        meeting best;
        write_label(self->from_start, &from, self->moves);
        const bool met = find_meeting(self, &from, &to, &best);
        erase_label(self->from_start, &from);
        if (!met)
            return MB_NO_PATH;
        distance = best.distance;
        back_end = write_half(self, back, goal, best.from_goal);
        end = write_half(self, end, start, best.from_start);
    } else if (upwards) {
        end = write_open_path(end, start, goal, self->moves);
    } else {
        back_end = write_open_path(back, goal, start, self->moves);
    }
    end = copy_backwards(end, back, back_end);
    const uint64_t if_all_straight = (size_t)(end - self->path) * HUB_STRAIGHT;
    answer_with_path(answer, self->path, end, (mb_diagonal){0},
                     (distance - if_all_straight) / (HUB_DIAGONAL - HUB_STRAIGHT));
    return MB_OK;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return search(state, start, goal, NULL, answer);
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    const mb_status status = search(state, start, goal, observer, answer);
    for (size_t i = 0; i < answer->length; i++) {
        start = mb_step(start, answer->moves[i]);
        observer->entered(observer->context, start, answer->moves[i]);
    }
    return status;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    return mb_hub_labels_build(grid, moves, NULL, state, NULL);
}

static size_t index_bytes(const void *state) {
    const hub_state *self = state;
    return mb_hub_index_bytes(self->grid, &self->index.shape);
}

_Static_assert(MB_HUB_LABELS_BUDGET >> 20 == 640 && MAX_HUB_LENGTH == 1400000, "as `limit` says");

const mb_algorithm MB_PER_ISA(mb_hub_labels) = {
    .name = "hub-labels",
    .summary = "hub labels: looks paths up in an index built from the map",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_PREPROCESSES,
    .prepare = prepare,
    .query = query,
    .release = mb_hub_state_destroy,
    .watch = watch,
    .index_bytes = index_bytes,
    .limit = "its index would outgrow 640 MiB, or a path to a hub be over 1,400,000 long",
};
