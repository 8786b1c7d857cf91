/* The frontier of a search that goes cell by cell, without a branch that depends on the maze.
 *
 * A walker is one word. To send walkers through a set of doors, vector additions make all of
 * them from a table, and the end of the queue moves on by their number. A walker that finds its
 * cell already entered has an empty set. */
#pragma once

#include "search/pool.h"
#include "search/waves/doors.h"

/* From the lowest bit: the index of the cell to enter, a tag for the search's own use, and the move
 * back. */
typedef uint64_t walker;
enum { TAG_SHIFT = 32, BACK_SHIFT = 62 };
#define WITHOUT_BACK (((walker)1 << BACK_SHIFT) - 1)
_Static_assert(
    (MB_MAX_CELLS / 4 + MB_MAX_SIDE) * 3 < 1 << (BACK_SHIFT - TAG_SHIFT),
    "a level fits in a tag: a shortest path has at most three cells of any square of four");

static inline walker walker_at(size_t index, size_t tag) {
    return (walker)tag << TAG_SHIFT | index;
}

static inline size_t walker_index(walker one) {
    return (uint32_t)one;
}

static inline size_t walker_tag(walker one) {
    return (one & WITHOUT_BACK) >> TAG_SHIFT;
}

static inline unsigned walker_back(walker one) {
    return (unsigned)(one >> BACK_SHIFT);
}

static inline bool walker_is_first(const doors *map, walker one) {
    return doors_of(map, walker_index(one)) >> walker_back(one) & 1;
}

/* Enters a cell known to be new, and returns the doors that lead on. */
static inline move_set walker_enter_first(const doors *map, walker one) {
    const move_set onward = doors_of(map, walker_index(one)) ^ 1U << walker_back(one);
    doors_shut(map, walker_index(one), onward);
    return onward;
}

/* The same for any cell, without a branch. Counts the cell unless it was entered before. */
static inline move_set walker_enter(const doors *map, walker one, uint64_t *expanded) {
    const move_set open = doors_of(map, walker_index(one));
    const unsigned is_first = open >> walker_back(one) & 1;
    const move_set onward = (open ^ 1U << walker_back(one)) & -is_first;
    doors_shut(map, walker_index(one), onward);
    *expanded += is_first;
    return onward;
}

/* Tells the observer, if any, of a cell that is about to be entered for the first time. */
static inline void walker_report(const doors *map, walker one, const mb_observer *observer) {
    if (!observer || !walker_is_first(map, one))
        return;
    const mb_cell cell = doors_cell(map, walker_index(one));
    observer->entered(observer->context, cell, opposite(walker_back(one)));
    observer->expanded(observer->context, cell);
}

/* Shuts all doors of the start, which is how doors_trace knows it, and returns them. */
static inline move_set walker_begin(const doors *map, walker one) {
    const move_set open = doors_of(map, walker_index(one));
    doors_shut(map, walker_index(one), open);
    return open;
}

typedef walker walker_pair __attribute__((vector_size(16), aligned(8)));

/* For each set of doors: what going through each adds to a walker, and how many they are. */
typedef struct {
    walker_pair changes[STRAIGHT_MOVES + 1][2];
    uint8_t counts[STRAIGHT_MOVES + 1];
} fan_table;

static inline void fan_table_fill(fan_table *fans, const doors *map, const int tag_steps[4]) {
    for (move_set set = 0; set <= STRAIGHT_MOVES; set++)
        for (move_set rest = set; rest; rest &= rest - 1) {
            const unsigned move = first_move(rest), lane = fans->counts[set]++;
            fans->changes[set][lane / 2][lane % 2] = ((walker)opposite(move) << BACK_SHIFT) +
                                                     ((walker)tag_steps[move] << TAG_SHIFT) +
                                                     (walker)map->steps[move];
        }
}

/* For a set of at most two doors. Always writes two walkers; returns the end of the real ones. */
static inline walker *fan_out_two(const fan_table *fans, walker from, move_set set, walker *tail) {
    *(walker_pair *)tail = fans->changes[set][0] + (from & WITHOUT_BACK);
    return tail + fans->counts[set];
}

/* The same for any set, writing four. */
static inline walker *fan_out(const fan_table *fans, walker from, move_set set, walker *tail) {
    *(walker_pair *)(tail + 2) = fans->changes[set][1] + (from & WITHOUT_BACK);
    return fan_out_two(fans, from, set, tail);
}

/* The waiting walkers run from `head` to `tail`. Free `slots` when done. */
typedef struct {
    walker *slots, *head, *tail;
    size_t capacity;
} walker_queue;

static inline size_t queue_length(const walker_queue *queue) {
    return (size_t)(queue->tail - queue->head);
}

static inline void queue_clear(walker_queue *queue) {
    queue->head = queue->tail = queue->slots;
}

/* Makes room for so many calls of fan_out. False if memory ran out. */
static inline bool queue_make_room(walker_queue *queue, size_t fans) {
    const size_t length = queue_length(queue), skipped = (size_t)(queue->head - queue->slots);
    /* Growth depends on the length alone, so that a query asked again never causes it. */
    const size_t needed = 2 * length + 4 * fans;
    if (__builtin_expect(needed <= queue->capacity && skipped + needed - length <= queue->capacity,
                         1))
        return true;
    walker *slots = pool_reserve(queue->slots, sizeof *slots, &queue->capacity, needed);
    if (!slots)
        return false;
    memmove(slots, slots + skipped, length * sizeof *slots);
    *queue = (walker_queue){slots, slots, slots + length, queue->capacity};
    return true;
}

/* Leaves room for the walkers of a start. `queue` must arrive zeroed. */
static inline bool queue_create(walker_queue *queue) {
    queue->slots = pool_reserve(NULL, sizeof *queue->slots, &queue->capacity, 8);
    queue_clear(queue);
    return queue->slots;
}
