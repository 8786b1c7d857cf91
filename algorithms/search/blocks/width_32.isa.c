/* block-astar and its field on 32-bit path costs. */
#define LANE_BITS 32
#define STRAIGHT_UNITS 33461
#define DIAGONAL_UNITS 47321
#define ORIGIN 0
#define UNREACHED ((lane)INT32_MAX)

#include "search/blocks/flood.h"
#include "search/blocks/visits.h"

mb_status MB_PER_ISA(mb_search_blocks_32)(block_search *self, mb_cell start, mb_cell goal,
                                          const mb_observer *observer, mb_answer *answer) {
    return search_blocks(self, start, goal, observer, answer);
}

mb_status MB_PER_ISA(mb_fill_blocks_32)(block_search *self, const mb_cell *goals, size_t goal_count,
                                        double *field, uint64_t *expanded) {
    return fill_blocks(self, goals, goal_count, field, expanded);
}
