#include "search/any_angle/mesh.h"

#include "memory/block.h"
#include "search/pool.h"

/* Every convex corner has three free cells round it. */
static bool find_wall(const mb_grid *grid, int32_t row, int32_t col, vector *wall) {
    const bool above_left = mb_is_free(grid, row - 1, col - 1);
    const bool above = mb_is_free(grid, row - 1, col), left = mb_is_free(grid, row, col - 1);
    *wall = (vector){above_left && left ? 1 : -1, above_left && above ? 1 : -1};
    return above_left + above + left + mb_is_free(grid, row, col) == 3;
}

/* A point has the index of its cell; none on the map's edge is a corner. */
static mb_status list_corners(mesh *self, uint32_t *corner_of_point) {
    const mb_grid *grid = self->grid;
    size_t capacity = 0;
    self->corner_count = 1;
    for (int32_t row = 0; row < grid->rows; row++) {
        corner *corners = pool_reserve(self->corners, sizeof *corners, &capacity,
                                       self->corner_count + (size_t)grid->cols);
        if (!corners)
            return MB_NO_MEMORY;
        self->corners = corners;
        corners[NO_CORNER] = (corner){0};
        for (int32_t col = 0; col < grid->cols; col++) {
            vector wall;
            if (!find_wall(grid, row, col, &wall))
                continue;
            corner_of_point[row * grid->cols + col] = (uint32_t)self->corner_count;
            corners[self->corner_count++] = (corner){{(int16_t)col, (int16_t)row}, wall};
        }
        if (self->corner_count > 1 << CORNER_BITS)
            return MB_TOO_LARGE;
    }
    return MB_OK;
}

static void add_run(mesh *self, int16_t row, int16_t left, int16_t right) {
    uint32_t id = slab_at(self, row - 1, left);
    if (id == NO_SLAB || self->slabs[id].left != left || self->slabs[id].right != right) {
        id = (uint32_t)self->slab_count++;
        self->slabs[id] = (slab){.left = left, .right = right, .lines[UPWARDS] = row, .region = id};
    }
    self->slabs[id].lines[DOWNWARDS] = (int16_t)(row + 1);
    for (int32_t col = left; col < right; col++)
        self->slab_of_cell[row * self->grid->cols + col] = id;
}

static bool list_slabs(mesh *self) {
    const mb_grid *grid = self->grid;
    size_t capacity = 0;
    self->slab_count = 1;
    for (int32_t row = 0; row < grid->rows; row++) {
        slab *slabs = pool_reserve(self->slabs, sizeof *slabs, &capacity,
                                   self->slab_count + (size_t)grid->cols);
        if (!slabs)
            return false;
        self->slabs = slabs;
        for (int32_t col = 0; col < grid->cols; col++) {
            const int32_t left = col;
            while (mb_is_free(grid, row, col))
                col++;
            if (col > left)
                add_run(self, (int16_t)row, (int16_t)left, (int16_t)col);
        }
    }
    return true;
}

static void add_portals(mesh *self, slab *from, heading towards, const uint32_t *corner_of_point) {
    const int32_t line = from->lines[towards], cols = self->grid->cols;
    from->portals[towards] = (uint32_t)self->portal_count;
    for (int32_t col = from->left; col < from->right; col++) {
        const uint32_t beyond = slab_at(self, line - (towards == UPWARDS), col);
        if (beyond == NO_SLAB)
            continue;
        const int32_t left = col;
        col = self->slabs[beyond].right < from->right ? self->slabs[beyond].right : from->right;
        /* Past a row's last point comes the next row's first, and neither is a corner. */
        const uint32_t *corners = corner_of_point + (ptrdiff_t)line * cols;
        self->portals[self->portal_count++] =
            (portal){(int16_t)left, (int16_t)col, beyond, {corners[left], corners[col]}};
    }
    from->portals[towards + 1] = (uint32_t)self->portal_count;
}

static uint32_t find_region(slab *slabs, uint32_t id) {
    for (; slabs[id].region != id; id = slabs[id].region)
        slabs[id].region = slabs[slabs[id].region].region;
    return id;
}

/* By union and find. A slab points to an earlier one, so a last pass in order leaves no chains. */
static void label_regions(mesh *self) {
    slab *slabs = self->slabs;
    for (uint32_t id = 1; id < self->slab_count; id++)
        for (uint32_t i = slabs[id].portals[UPWARDS]; i < slabs[id].portals[UPWARDS + 1]; i++) {
            const uint32_t a = find_region(slabs, id),
                           b = find_region(slabs, self->portals[i].beyond);
            slabs[a > b ? a : b].region = a > b ? b : a;
        }
    for (uint32_t id = 1; id < self->slab_count; id++)
        slabs[id].region = slabs[slabs[id].region].region;
}

/* A portal has a corner at one end at least, and is listed from both of its sides. A scan meets
 * each corner at most once in a heading, and splits a beam only at one. */
static bool join_slabs(mesh *self, const uint32_t *corner_of_point) {
    self->portals = mb_block_create(2 * self->corner_count, sizeof *self->portals);
    self->beams = mb_block_create(self->corner_count, sizeof *self->beams);
    self->sightings = mb_block_create(2 * self->corner_count, sizeof *self->sightings);
    if (!self->portals || !self->beams || !self->sightings)
        return false;
    for (size_t id = 1; id < self->slab_count; id++) {
        add_portals(self, &self->slabs[id], UPWARDS, corner_of_point);
        add_portals(self, &self->slabs[id], DOWNWARDS, corner_of_point);
    }
    label_regions(self);
    return true;
}

mb_status mb_mesh_build(const mb_grid *grid, mesh *self) {
    *self = (mesh){.grid = grid};
    const size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    if (grid->rows > MAX_SIDE || grid->cols > MAX_SIDE || cells > MAX_CELLS)
        return MB_TOO_LARGE;
    self->slab_of_cell = mb_block_create(cells, sizeof *self->slab_of_cell);
    uint32_t *corner_of_point = mb_block_create(cells + 1, sizeof *corner_of_point);
    mb_status status = MB_NO_MEMORY;
    if (self->slab_of_cell && corner_of_point)
        status = list_corners(self, corner_of_point);
    if (status == MB_OK && !(list_slabs(self) && join_slabs(self, corner_of_point)))
        status = MB_NO_MEMORY;
    mb_block_destroy(corner_of_point);
    return status;
}

void mb_mesh_destroy(mesh *self) {
    mb_block_destroy(self->slab_of_cell);
    free(self->slabs);
    mb_block_destroy(self->portals);
    free(self->corners);
    mb_block_destroy(self->beams);
    mb_block_destroy(self->sightings);
}

size_t mb_mesh_bytes(const mesh *self) {
    return (size_t)self->grid->rows * (size_t)self->grid->cols * sizeof *self->slab_of_cell +
           self->slab_count * sizeof(slab) + self->portal_count * sizeof(portal) +
           self->corner_count * sizeof(corner);
}
