#include "search/waves/wave.h"

bool wave_create(const mb_grid *grid, wave *self) {
    self->tiles = tiles_create(grid);
    if (!self->tiles || !doors_create(grid, &self->map) || !queue_create(&self->queue))
        return false;
    fan_table_fill(&self->fans, &self->map, (const int[]){1, 1, 1, 1});
    return true;
}

void wave_destroy(wave *self) {
    tiles_destroy(self->tiles);
    doors_destroy(&self->map);
    free(self->queue.slots);
}

void wave_begin(wave *self, mb_cell start) {
    const walker first = walker_at(doors_index(&self->map, start), 0);
    self->is_crowded = false;
    self->spell_count = 0;
    queue_clear(&self->queue);
    self->queue.tail =
        fan_out(&self->fans, first, walker_begin(&self->map, first), self->queue.tail);
}

/* All walkers of a new cell bar a way back, though only one can enter it. */
void wave_go_to_tiles(wave *self, const mb_observer *observer) {
    const doors *map = &self->map;
    for (const walker *one = self->queue.head; one < self->queue.tail; one++)
        if (walker_is_first(map, *one))
            tiles_seed(self->tiles, doors_cell(map, walker_index(*one)), walker_back(*one));
    for (const walker *one = self->queue.head; one < self->queue.tail; one++)
        if (walker_is_first(map, *one)) {
            walker_report(map, *one, observer);
            walker_enter_first(map, *one);
        }
}

/* A walker costs about as much as a tile. The wave must be well short of wide again. */
bool wave_is_thin(const wave *self) {
    const size_t tiles = tiles_width(self->tiles);
    if (tiles == 0)
        return true;
    if (tiles_level(self->tiles) >> self->spell_count < TILE_STINT)
        return false;
    const size_t cells = tiles_population(self->tiles);
    return cells <= tiles && 2 * cells < MOST_WALKERS &&
           2 * cells * MOST_LEVELS_A_WALKER < wave_level(self);
}

typedef struct {
    wave *self;
    size_t level;
} resumption;

/* Each cell becomes a start of its own, at which a trace changes to the tiles. If those never
 * advanced, it keeps the way back that it has. */
static void resume_from(void *context, mb_cell cell) {
    const resumption *from = context;
    wave *self = from->self;
    const walker one = walker_at(doors_index(&self->map, cell), from->level);
    if (tiles_level(self->tiles) > 0)
        walker_begin(&self->map, one);
    self->queue.tail =
        fan_out(&self->fans, one, tiles_ways_on(self->tiles, cell), self->queue.tail);
}

bool wave_go_to_walkers(wave *self) {
    resumption from = {self, wave_level(self)};
    queue_clear(&self->queue);
    if (!queue_make_room(&self->queue, tiles_population(self->tiles)))
        return false;
    tiles_visit(self->tiles, resume_from, &from);
    self->is_crowded = false;
    if (tiles_level(self->tiles) > 0)
        self->spells[self->spell_count++] = (uint32_t)tiles_level(self->tiles);
    tiles_pause(self->tiles);
    return true;
}

uint8_t *wave_trace(const wave *self, mb_cell cell, uint8_t *end) {
    size_t levels = tiles_level(self->tiles);
    for (uint32_t spell = self->spell_count;; levels = self->spells[--spell]) {
        end -= levels;
        size_t index = doors_index(&self->map, tiles_trace(self->tiles, cell, levels, end));
        end = doors_trace(&self->map, &index, end);
        if (spell == 0)
            return end;
        cell = doors_cell(&self->map, index);
    }
}
