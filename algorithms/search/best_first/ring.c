#include "search/best_first/ring.h"

#include "memory/block.h"

enum { FIRST_CAPACITY = 8 };

bool mb_ring_grow(ring *queue) {
    const size_t capacity = queue->slots ? 2 * (queue->mask + 1) : FIRST_CAPACITY;
    arrival *slots = mb_block_create(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = queue->head; queue->slots && i != queue->tail; i++)
        slots[i & (capacity - 1)] = queue->slots[i & queue->mask];
    mb_block_destroy(queue->slots);
    queue->slots = slots;
    queue->mask = capacity - 1;
    return true;
}
