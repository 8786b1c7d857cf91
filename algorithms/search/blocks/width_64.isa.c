/* block-astar and its field on 64-bit path costs. They start high enough for `lesser` in simd.h. */
#define LANE_BITS 64
#define STRAIGHT_UNITS 1311738121
#define DIAGONAL_UNITS 1855077841
#define ORIGIN ((lane)1 << 53)
#define UNREACHED (((lane)1 << 62) - 1)

#include "search/blocks/flood.h"
#include "search/blocks/visits.h"

mb_status MB_PER_ISA(mb_search_blocks_64)(block_search *self, mb_cell start, mb_cell goal,
                                          const mb_observer *observer, mb_answer *answer) {
    return search_blocks(self, start, goal, observer, answer);
}

mb_status MB_PER_ISA(mb_fill_blocks_64)(block_search *self, const mb_cell *goals, size_t goal_count,
                                        double *field, uint64_t *expanded) {
    return fill_blocks(self, goals, goal_count, field, expanded);
}
