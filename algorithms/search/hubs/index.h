/* What a hub-labels index holds. query.isa.c describes the method, and build.c how it is made. */
#pragma once

#include "search/costs.h"

#include <mazebench/hub_labels.h>

/* The costs of search/costs.h take too many bits to pack, so these come from a smaller convergent
 * of sqrt(2). By the argument there, they order paths exactly up to a length of HUB_DIAGONAL. */
#define HUB_STRAIGHT UINT64_C(2744210)
#define HUB_DIAGONAL UINT64_C(3880899)
_Static_assert(2 * HUB_STRAIGHT * HUB_STRAIGHT + 1 == HUB_DIAGONAL * HUB_DIAGONAL,
               "a solution of Pell's equation is a convergent");

enum {
    HUB_BITS = 20,
    MAX_CORNERS = 1 << HUB_BITS,
    MAX_HUB_LENGTH = 1400000, /* of the path from a corner to one of its hubs */
    MAX_CELL_LENGTH = MAX_HUB_LENGTH + 2 * MB_MAX_SIDE /* and from a cell */
};
_Static_assert(MAX_CELL_LENGTH < HUB_DIAGONAL / 2, "no path through a hub is misjudged");
_Static_assert(MAX_CELL_LENGTH < (UINT64_C(1) << (62 - HUB_BITS)) / HUB_STRAIGHT,
               "the sum of two entries leaves the top bit clear");

/* With 4 moves, a diagonal stands for a vertical move and a horizontal one. */
static inline uint64_t hub_open_distance(int moves, mb_cell from, mb_cell to) {
    return open_distance(from, to, HUB_STRAIGHT, moves == 8 ? HUB_DIAGONAL : 2 * HUB_STRAIGHT);
}

/* A distance above a hub's number. Hubs are numbered from the most important down. */
typedef uint64_t label_entry;

static inline label_entry entry_of(uint64_t distance, uint32_t hub) {
    return distance << HUB_BITS | hub;
}

static inline uint32_t entry_hub(label_entry entry) {
    return (uint32_t)entry & (MAX_CORNERS - 1);
}

static inline uint64_t entry_distance(label_entry entry) {
    return entry >> HUB_BITS;
}

typedef struct {
    uint16_t row, col;
} short_cell;

static inline mb_cell widen_cell(short_cell cell) {
    return (mb_cell){cell.row, cell.col};
}

/* One cache line of a corner's label. A group that is not full repeats its last entry. */
enum { GROUP_ENTRIES = 5 };
typedef struct {
    label_entry entries[GROUP_ENTRIES];
    uint32_t routes[GROUP_ENTRIES]; /* where the moves from the corner to each hub begin */
    short_cell corner;
} entry_group;
_Static_assert(sizeof(entry_group) == 64, "a group fills a cache line");

/* The map is cut into tiles of 8x8 cells, and more coarsely into 8x8 regions. A tile has a mask
 * over its groups for each of its cells, and then one for each region of the map. */
enum { TILE_SIDE = 8, TILE_CELLS = 64, REGIONS_A_SIDE = 8, REGIONS = 64 };
enum { MASKS_A_TILE = TILE_CELLS + REGIONS };
typedef struct {
    uint32_t first_group, first_mask_byte;
    uint16_t groups, region;
} tile;

/* Masks are read a word at a time, so the last is followed by a spare one. */
static inline size_t mask_bytes(size_t groups) {
    return (groups + 7) / 8;
}

static inline size_t tiles_along(int32_t cells) {
    return ((size_t)cells + TILE_SIDE - 1) / TILE_SIDE;
}

static inline size_t tile_of(mb_cell cell, size_t tiles_a_row) {
    return (uint32_t)cell.row / TILE_SIDE * tiles_a_row + (uint32_t)cell.col / TILE_SIDE;
}

static inline unsigned place_in_tile(mb_cell cell) {
    return (uint32_t)cell.row % TILE_SIDE * TILE_SIDE + (uint32_t)cell.col % TILE_SIDE;
}

/* A route is moves, a byte each, up to a mark: either its end, or a link followed by the four bytes
 * of the place where it goes on. Routes are copied in blocks, which may overrun by ROUTE_SLACK. */
enum { ROUTE_LINK = 0x80, ROUTE_END = 0x81, ROUTE_SLACK = 64 };

/* How many times each move can be made in a row from a cell, up to UINT8_MAX. */
enum { ROOM_S, ROOM_E, ROOM_SW, ROOM_SE, ROOMS };
typedef struct {
    uint8_t room[ROOMS];
} clearance;

/* The lengths of an index's arrays. */
typedef struct {
    uint64_t groups, mask_bytes, tiles, hubs, route_bytes;
    uint64_t longest_route; /* no fewer than the moves from any corner to one of its hubs */
} index_shape;

typedef struct {
    index_shape shape;
    entry_group *groups;
    uint8_t *masks;
    tile *tiles;
    short_cell *hubs;
    uint8_t *routes;
} hub_index;

typedef struct {
    hub_index index;
    const mb_grid *grid;
    int moves;
    size_t tiles_a_row;
    clearance *clearances; /* for each cell */

    /* For the query in hand. */
    uint64_t *from_start; /* for each hub: see query.isa.c */
    uint16_t *selected;   /* the groups of both ends */
    uint8_t *path;        /* room for two halves of a path, and a third to reverse one from */
    size_t half_path_room;
} hub_state;

/* What `from_start` holds for every hub between queries. */
#define NOT_IN_LABEL (UINT64_C(1) << 63)

/* What a state keeps for an index of this shape, beside room for the query in hand. */
size_t mb_hub_index_bytes(const mb_grid *grid, const index_shape *shape);

void mb_hub_index_destroy(hub_index *index);

/* Takes the index over, and destroys it if that fails. */
mb_status mb_hub_state_create(const mb_grid *grid, int moves, hub_index *index, void **state);

void mb_hub_state_destroy(void *state);

/* Returns `status`, having pointed `cause` to `text` unless it is NULL. */
static inline mb_status fail_because(mb_status status, const char *text, const char **cause) {
    if (cause)
        *cause = text;
    return status;
}

#define OTHER_RULE "hub-labels takes only diagonals of √2 that cut no corner"

static inline bool takes_rule(const mb_grid *grid, int moves) {
    return moves == 4 || (grid->corners == MB_CORNERS_NEVER && is_root_two(grid->diagonal));
}
