/* A beam crosses a slab in one step, and is cut to each portal that it meets on the far side. All
 * tests are exact. A beam is dropped once it narrows to one ray: that ray has grazed a corner, from
 * which the graph carries it on. */
#include "search/any_angle/mesh.h"

static const vector leftwards = {-1, 0}, rightwards = {1, 0}, onwards = {0, 1};

static inline bool is_left_of(vector a, vector b) {
    return cross(a, b) < 0;
}

/* The first portal whose right end is not left of the ray, on a line `depth` from the origin. */
static inline const portal *first_portal(const portal *first, size_t count, vector origin,
                                         vector ray, int16_t depth) {
    for (; count > 1; count -= count / 2) {
        const vector end = {(int16_t)(first[count / 2 - 1].right - origin.x), depth};
        first += is_left_of(end, ray) ? count / 2 : 0;
    }
    return first;
}

static inline sighting *note_if_grazed(const mesh *self, sighting *next, uint32_t id, vector way) {
    const vector wall = self->corners[id].wall;
    *next = (sighting){way, id};
    return next + ((id != NO_CORNER) & (way.x * wall.x * way.y * wall.y <= 0));
}

/* Notes the nearest corner to one side on the origin's own line, which no beam crosses. */
static void look_along_line(mesh *self, vector origin, uint32_t slab_id, heading towards,
                            vector side) {
    const slab *within = &self->slabs[slab_id];
    const heading back = towards == UPWARDS ? DOWNWARDS : UPWARDS;
    if (within->lines[back] != origin.y)
        return;
    sighting nearest = {.corner = NO_CORNER};
    for (uint32_t i = within->portals[back]; i < within->portals[back + 1]; i++)
        for (int end = 0; end < 2; end++) {
            const portal *door = &self->portals[i];
            const vector way = {(int16_t)((end ? door->right : door->left) - origin.x), 0};
            if (door->corners[end] != NO_CORNER && way.x * side.x > 0 &&
                (nearest.corner == NO_CORNER || side.x < 0))
                nearest = (sighting){way, door->corners[end]};
        }
    if (nearest.corner != NO_CORNER)
        self->sightings[self->sighting_count++] = nearest;
}

/* Returns true at once if it lights `target`, a point of the slab `target_slab`. */
static bool follow(mesh *self, vector origin, heading towards, beam first, vector target,
                   uint32_t target_slab) {
    const int sign = towards == DOWNWARDS ? 1 : -1;
    const vector to_target = {(int16_t)(target.x - origin.x),
                              (int16_t)(sign * (target.y - origin.y))};
    sighting *next = self->sightings + self->sighting_count;
    beam *pending = self->beams;
    uint64_t steps = 0;
    for (*pending++ = first; pending > self->beams; steps++) {
        const beam light = *--pending;
        if (light.slab == target_slab && !is_left_of(to_target, light.left) &&
            !is_left_of(light.right, to_target))
            return true;
        const slab *within = &self->slabs[light.slab];
        const int16_t y = (int16_t)(within->lines[towards] - origin.y), depth = (int16_t)(sign * y);
        const portal *door = self->portals + within->portals[towards];
        const portal *end = self->portals + within->portals[towards + 1];
        for (door = first_portal(door, (size_t)(end - door), origin, light.left, depth); door < end;
             door++) {
            const vector left = {(int16_t)(door->left - origin.x), depth};
            const vector right = {(int16_t)(door->right - origin.x), depth};
            if (is_left_of(light.right, left) || is_left_of(right, light.left))
                break;
            beam beyond = {light.left, light.right, door->beyond};
            if (!is_left_of(left, light.left)) {
                beyond.left = left;
                next = note_if_grazed(self, next, door->corners[0], (vector){left.x, y});
            }
            const bool goes_further = !is_left_of(light.right, right);
            if (goes_further) {
                beyond.right = right;
                next = note_if_grazed(self, next, door->corners[1], (vector){right.x, y});
            }
            if (is_left_of(beyond.left, beyond.right))
                *pending++ = beyond;
            if (!goes_further)
                break;
        }
    }
    self->sighting_count = (size_t)(next - self->sightings);
    self->steps += steps;
    return false;
}

void mb_scan_quadrant(mesh *self, vector from, vector diagonal) {
    const uint32_t id = slab_at(self, from.y - (diagonal.y < 0), from.x - (diagonal.x < 0));
    const heading towards = diagonal.y < 0 ? UPWARDS : DOWNWARDS;
    self->sighting_count = 0;
    look_along_line(self, from, id, towards, diagonal);
    follow(self, from, towards,
           diagonal.x < 0 ? (beam){leftwards, onwards, id} : (beam){onwards, rightwards, id}, from,
           NO_SLAB);
}

/* An end between two walls that touch at a corner keeps to the side of its own cell. */
static uint32_t slab_above(const mesh *self, vector end) {
    const uint32_t straight_above = slab_at(self, end.y - 1, end.x);
    if (straight_above != NO_SLAB || !mb_is_free(self->grid, end.y, end.x - 1))
        return straight_above;
    return slab_at(self, end.y - 1, end.x - 1);
}

bool mb_scan_from_end(mesh *self, vector from, vector other_end) {
    const uint32_t ids[] = {slab_above(self, from), slab_at(self, from.y, from.x)};
    const uint32_t other_slab = slab_at(self, other_end.y, other_end.x);
    self->sighting_count = 0;
    for (heading towards = UPWARDS; towards <= DOWNWARDS; towards++) {
        if (ids[towards] == NO_SLAB)
            continue;
        look_along_line(self, from, ids[towards], towards, leftwards);
        look_along_line(self, from, ids[towards], towards, rightwards);
        if (follow(self, from, towards, (beam){leftwards, rightwards, ids[towards]}, other_end,
                   other_slab))
            return true;
    }
    return false;
}
