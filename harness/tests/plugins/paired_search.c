/* The example plugin's search, with traits, work and faults that are chosen when it is compiled. */
#include <mazebench/plugin.h>

#ifndef TRAITS
#define TRAITS MB_OPTIMAL
#endif
#ifndef REPEATS /* of each search */
#define REPEATS 1
#endif
#ifndef BEFORE /* a statement, run before preparing */
#define BEFORE
#endif
#ifndef AFTER /* a statement, run after searching */
#define AFTER
#endif

#ifndef MEMBERS /* more of the algorithm's */
#define MEMBERS
#endif
#ifndef ON_EDIT /* a statement, run by `update_so` */
#define ON_EDIT
#endif

#undef MB_PLUGIN
#define MB_PLUGIN(example) static const mb_algorithm *const plain = example
#include "../../../algorithms/examples/plugin.c" // NOLINT(bugprone-suspicious-include)

static mb_status prepare_so(const mb_grid *grid, int moves, void **state) {
    BEFORE;
    return plain->prepare(grid, moves, state);
}

static mb_status query_so(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const mb_grid *grid = ((const search *)state)->grid;
    mb_status status = MB_INVALID;
    for (int i = 0; i < REPEATS; i++) {
        *answer = (mb_answer){0};
        status = plain->query(state, start, goal, answer);
    }
    answer->cost = 0;
    mb_cell at = start;
    for (size_t i = 0; i < answer->length; i++) {
        at = mb_step(at, answer->moves[i]);
        answer->cost += mb_cell_cost(grid, at.row, at.col);
    }
    AFTER;
    return status;
}

/* The search reads the grid itself, so it has nothing to bring up to date. */
__attribute__((unused)) static mb_status update_so(void *state, mb_cell first, mb_cell last) {
    (void)state, (void)first, (void)last;
    ON_EDIT;
    return MB_OK;
}

static const mb_algorithm chosen = {.name = "search",
                                    .summary = "A search with chosen traits",
                                    .traits = MB_MOVES_4 | (TRAITS),
                                    .prepare = prepare_so,
                                    .query = query_so,
                                    .release = release,
                                    MEMBERS};
const mb_plugin mb_plugin_exports = {MB_INTERFACE_VERSION,
                                     (const mb_algorithm *const[]){&chosen, NULL}};
