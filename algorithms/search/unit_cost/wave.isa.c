#include "search/unit_cost/wave.h"

/* Batches begin short, so that a small grid's wide frontier is seen in time. */
enum { FIRST_BATCH = 12, LONGEST_BATCH = 256 };

static bool create_wave(wave *self, const mb_grid *grid, const move_masks *masks,
                        search_side side) {
    self->masks = masks;
    self->side = side;
    self->tiles = tiles_create(grid);
    successors_fill(&self->successors, masks, side, (const int[]){1, 1, 1, 1});
    return self->tiles && queue_create(&self->queue);
}

void wave_search_release(void *state) {
    wave_search *search = state;
    for (int i = 0; i < 2; i++) {
        tiles_destroy(search->waves[i].tiles);
        free(search->waves[i].queue.slots);
    }
    masks_destroy(&search->masks);
    free(search->path.moves);
    mb_block_destroy(search);
}

mb_status wave_search_prepare(const mb_grid *grid, int moves, wave_plan plan, void **state) {
    if (moves != 4)
        return MB_INVALID;
    wave_search *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->grid = grid;
    bool is_made = plan == TILES_ALONE || masks_create(grid, &search->masks);
    for (int i = 0; i <= (plan == TWO_WAVES) && is_made; i++)
        is_made = create_wave(&search->waves[i], grid, &search->masks, i ? GOAL_SIDE : START_SIDE);
    if (!is_made) {
        wave_search_release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

mb_status wave_search_update(void *state, mb_cell first, mb_cell last) {
    wave_search *search = state;
    if (search->masks.cells)
        masks_update(&search->masks, search->grid, first, last);
    for (int i = 0; i < 2 && search->waves[i].tiles; i++)
        tiles_update(search->waves[i].tiles, search->grid, first, last);
    return MB_OK;
}

/* Queues some of the moves from a cell on the latest level. */
static void push_from_root(wave *self, mb_cell cell, move_set moves) {
    const size_t index = masks_index(self->masks, cell);
    masks_make_root(self->masks, index, self->side);
    self->queue.tail = push_successors(&self->successors, entry_at(index, self->level), moves,
                                       self->queue.tail, true);
}

void wave_begin(wave *self, mb_cell origin, const mb_observer *observer) {
    self->observer = observer;
    self->origin = origin;
    self->level = 0;
    self->expanded = 1;
    self->batch = FIRST_BATCH;
    self->history = NO_HISTORY;
    self->is_crowded = false;
    queue_clear(&self->queue);
    push_from_root(self, origin, self->masks->cells[masks_index(self->masks, origin)]);
    self->level = 1;
    report_expanded(observer, origin);
}

static wave_status meet_by(wave *self, entry one) {
    self->meeting = masks_cell(self->masks, entry_index(one));
    self->last_move = entry_move(one);
    report_entered(self->observer, self->meeting, self->last_move);
    return MET;
}

/* Puts an entry's level into the field, whose rows are shorter than those of the masks. */
typedef struct {
    int32_t *field;
    uint64_t inverse_pitch; /* multiplying by it is quicker than dividing */
    size_t padding, level;
} level_writer;

static inline level_writer writer_for(const wave *self) {
    const size_t pitch = self->masks->pitch;
    return (level_writer){self->field, UINT64_MAX / pitch + 1, pitch - self->field_cols,
                          self->level};
}

static inline void write_level(const level_writer *writer, entry one) {
    const size_t index = entry_index(one);
    const size_t row =
        (size_t)(__extension__(unsigned __int128) index * writer->inverse_pitch >> 64);
    writer->field[index - row * writer->padding] =
        (int32_t)(writer->level + entry_tag(one - entry_at(0, writer->level)));
}

/* The test for a marked cell is a branch that is seldom taken: where it would be, tiles take over.
 */
SPECIALISED wave_status take_entries(wave *self, size_t count, bool branches,
                                     const mb_observer *observer, bool has_field) {
    const level_writer writer = has_field ? writer_for(self) : (level_writer){0};
    const move_masks masks = *self->masks;
    entry *head = self->queue.head, *tail = self->queue.tail;
    const entry *const stop = head + count;
    move_history history = self->history;
    size_t stale = 0;
    for (; head < stop && head < tail; head++) {
        const entry one = *head;
        const unsigned byte = masks.cells[entry_index(one)];
        if (__builtin_expect(is_marked(byte), 0)) {
            if (entry_meets(one, byte))
                break;
            stale++;
            continue;
        }
        const move_set onward = enter(&masks, one, byte, observer);
        if (has_field)
            write_level(&writer, one);
        history = history_add(history, onward);
        tail = push_successors(&self->successors, one, onward, tail, branches);
    }
    const size_t taken = (size_t)(head - self->queue.head);
    self->expanded += taken - stale;
    self->is_crowded = 3 * stale > taken;
    self->history = history;
    self->queue.head = head;
    self->queue.tail = tail;
    self->level += entry_tag((head < tail ? *head : head[-1]) - entry_at(0, self->level));
    return head == tail ? DIED_OUT : head < stop ? meet_by(self, *head) : UNDER_WAY;
}

static wave_status take_batch(wave *self, size_t count) {
    if (queue_length(&self->queue) == 0)
        return DIED_OUT;
    if (!queue_make_room(&self->queue, count))
        return OUT_OF_MEMORY;
    if (self->observer)
        return take_entries(self, count, false, self->observer, false);
    if (self->field)
        return is_predictable(self->history) ? take_entries(self, count, true, NULL, true)
                                             : take_entries(self, count, false, NULL, true);
    return is_predictable(self->history) ? take_entries(self, count, true, NULL, false)
                                         : take_entries(self, count, false, NULL, false);
}

wave_status wave_advance_queue(wave *self) {
    const size_t count = self->batch;
    self->batch = least(count + count / 2, LONGEST_BATCH);
    return take_batch(self, count);
}

wave_status wave_finish_level(wave *self) {
    const entry *head = self->queue.head, *one = head;
    while (one < self->queue.tail && entry_tag(*one) == entry_tag(*head))
        one++;
    return one == self->queue.tail && one > head ? UNDER_WAY
                                                 : take_batch(self, (size_t)(one - head));
}

/* Every move into a new cell is a seed, though only one can enter it. */
wave_status wave_go_to_tiles(wave *self) {
    const level_writer writer = writer_for(self);
    const move_masks *masks = self->masks;
    for (const entry *one = self->queue.head; one < self->queue.tail; one++) {
        const unsigned byte = masks->cells[entry_index(*one)];
        if (!is_marked(byte))
            tiles_seed(self->tiles, masks_cell(masks, entry_index(*one)), entry_move(*one),
                       self->level);
        else if (entry_meets(*one, byte))
            return meet_by(self, *one);
    }
    for (const entry *one = self->queue.head; one < self->queue.tail; one++) {
        const unsigned byte = masks->cells[entry_index(*one)];
        if (!is_marked(byte)) {
            enter(masks, *one, byte, self->observer);
            self->expanded++;
            if (self->field)
                write_level(&writer, *one);
        }
    }
    self->tiles_until = self->level + BATCH_LEVELS;
    return tiles_width(self->tiles) > 0 ? UNDER_WAY : DIED_OUT;
}

wave_status wave_advance_tiles(wave *self, const wave *other, mb_cell goal) {
    self->meeting = goal;
    bool has_met = false;
    if (self->field)
        tiles_spread(self->tiles);
    else if (other)
        has_met = tiles_meet(self->tiles, other->tiles, &self->meeting, self->observer);
    else
        has_met = tiles_reach(self->tiles, goal, self->observer);
    self->level = tiles_level(self->tiles);
    if (has_met)
        self->last_move = tiles_move_into(self->tiles, self->meeting);
    return has_met ? MET : tiles_width(self->tiles) > 0 ? UNDER_WAY : DIED_OUT;
}

/* A tile costs about as much as two entries. The wave must be well short of wide again. */
bool wave_is_thin(const wave *self) {
    if (self->level < self->tiles_until)
        return false;
    const size_t cells = tiles_population(self->tiles);
    return cells <= 2 * tiles_width(self->tiles) && 2 * cells < MOST_ENTRIES &&
           2 * cells * MOST_LEVELS_AN_ENTRY < self->level;
}

static void resume_from(void *context, mb_cell cell) {
    wave *self = context;
    push_from_root(self, cell, tiles_onward_moves(self->tiles, cell));
}

wave_status wave_go_to_queue(wave *self) {
    queue_clear(&self->queue);
    if (!queue_make_room(&self->queue, tiles_population(self->tiles)))
        return OUT_OF_MEMORY;
    tiles_visit(self->tiles, resume_from, self);
    tiles_pause(self->tiles);
    self->level++;
    self->is_crowded = false;
    return queue_length(&self->queue) > 0 ? UNDER_WAY : DIED_OUT;
}

void wave_trace(const wave *self, mb_cell cell, size_t level, uint8_t *moves) {
    while (level > 0) {
        level = (size_t)(masks_trace(self->masks, &cell, moves + level) - moves);
        level = tiles_trace(self->tiles, &cell, level, moves);
    }
}

void wave_trace_meeting(const wave *self, uint8_t *moves) {
    moves[self->level - 1] = (uint8_t)self->last_move;
    wave_trace(self, mb_step(self->meeting, opposite(self->last_move)), self->level - 1, moves);
}

uint64_t wave_reset(wave *self) {
    masks_unmark(self->masks, self->origin, self->level);
    return self->expanded + tiles_reset(self->tiles);
}
