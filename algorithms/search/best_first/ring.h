/* A growing queue of moves waiting to be made, which can be taken from either end. */
#pragma once

#include "search/best_first/neighbours.h"

typedef struct {
    uint32_t f, g; /* the lowest 32 bits of each */
    spot to;
    uint32_t move;
} arrival;

/* `head` and `tail` count up without end, and `mask` turns them into positions. */
typedef struct {
    arrival *slots;
    size_t head, tail, mask;
} ring;

/* Doubles a full ring, or gives a zeroed one its first slots. A failure changes nothing. */
bool mb_ring_grow(ring *queue);

static inline bool ring_is_empty(const ring *queue) {
    return queue->head == queue->tail;
}

/* Of an empty ring, a stale entry. */
static inline const arrival *ring_oldest(const ring *queue) {
    return &queue->slots[queue->head & queue->mask];
}

static inline arrival ring_take_oldest(ring *queue) {
    return queue->slots[queue->head++ & queue->mask];
}

static inline arrival ring_take_newest(ring *queue) {
    return queue->slots[--queue->tail & queue->mask];
}

/* Takes the condition as data, which spares the caller a branch that cannot be predicted. False if
 * memory ran out. */
static inline bool ring_add_if(ring *queue, bool wanted, arrival entry) {
    if (__builtin_expect(queue->tail - queue->head > queue->mask, 0) && !mb_ring_grow(queue))
        return false;
    const size_t tail = queue->tail;
    queue->slots[tail & queue->mask] = entry;
    queue->tail = tail + wanted;
    return true;
}
