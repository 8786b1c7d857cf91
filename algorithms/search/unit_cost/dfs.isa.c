/* Depth-first search that finds the textbook's very path in fewer steps.
 *
 * N and S are tried first, so the search runs along a column for as long as it can. Columns are
 * words of bits (columns.h), and a whole run is one count of bits. The stack holds only a run's
 * forks, the cells that have another way on, so a dead end returns to the last of them at once.
 *
 *     word w - 1   w   w + 1
 *              #   #   #
 *              #   ^   #      A run north from s is three cells long. One record stacks the forks,
 *              .   F   #      F, as the run's bits AND the open bits of the words beside it.
 *              #   F   .
 *              #   s   #
 *
 * That needs a cell's neighbours to be in its own word and the two beside it. To turn at a word's
 * first or last cell, the search takes a single step as the textbook does.
 * Diagonal corridors have a loop of their own, in dfs_staircase.isa.c. */
#include "search/unit_cost/dfs.h"

#include "search/exact_cost.h"
#include "search/neighbours.h"
#include "search/pool.h"

/* An observer, with what it takes to show it cells in place of bits. */
typedef struct {
    const mb_observer *observer;
    const columns *map;
    const uint8_t *path;
    mb_cell goal;
} view;

static void release(void *state) {
    dfs *search = state;
    columns_destroy(&search->map);
    mb_block_destroy(search->path);
    free(search->forks);
    mb_block_destroy(search);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    dfs *search = mb_block_create(1, sizeof *search);
    if (!search)
        return MB_NO_MEMORY;
    search->grid = grid;
    search->rule = (move_rule){moves == 8, grid->corners};
    search->path = mb_block_create((size_t)grid->rows * (size_t)grid->cols + WORD_ROWS, 1);
    if (!search->path || !columns_create(grid, &search->map)) {
        release(search);
        return MB_NO_MEMORY;
    }
    *state = search;
    return MB_OK;
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    const dfs *search = state;
    columns_update(&search->map, search->grid, first, last);
    return MB_OK;
}

static inline unsigned distance(unsigned row, unsigned other) {
    return (unsigned)abs((int)row - (int)other);
}

/* Counts the path's last moves, which began at `from`, and reports them if the search is shown. */
SPECIALISED void note_moves(progress *now, column_bit from, size_t count, const view *shown) {
    now->entered += count;
    if (!shown)
        return;
    mb_cell cell = columns_cell(shown->map, from);
    for (size_t i = now->depth - count; i < now->depth; i++) {
        cell = mb_step(cell, shown->path[i]);
        report_entered(shown->observer, cell, shown->path[i]);
        if (!is_same_cell(cell, shown->goal))
            report_expanded(shown->observer, cell);
    }
}

/* The cells of a word that may have a straight way on. None has one to the north, which is tried
 * first. */
static inline uint64_t straight_ways(const columns *map, size_t word) {
    const uint64_t *open = map->open + word;
    return *open >> 1 | open[-1] | open[1] | WORD_ENDS;
}

static inline void push_forks(progress *now, uint64_t cells) {
    *now->top = (fork_record){cells, (uint32_t)now->at.word * WORD_ROWS + now->at.row,
                              (uint32_t)now->depth};
    now->top += cells != 0;
}

/* Goes back to the latest cell that may still have a way on. False if there is none. */
SPECIALISED bool step_back(const columns *map, const fork_record *bottom, progress *now,
                           move_rule rule) {
    uint64_t cells;
    do {
        if (now->top == bottom)
            return false;
        now->top--;
        now->at.word = now->top->word_and_row / WORD_ROWS;
        cells = now->top->cells &
                (straight_ways(map, now->at.word) | diagonal_ways(map, now->at.word, rule));
    } while (!cells);
    const unsigned began = now->top->word_and_row % WORD_ROWS;
    const unsigned northmost = (unsigned)__builtin_ctzll(cells);
    const unsigned southmost = WORD_ROWS - 1 - (unsigned)__builtin_clzll(cells);
    now->at.row = northmost < began ? northmost : southmost;
    now->depth = now->top->depth + distance(began, now->at.row);
    now->top->cells = cells ^ bit(now->at.row);
    now->top += now->top->cells != 0;
    return true;
}

/* Follows the column to its last open cell, or to the goal among `goals`. */
SPECIALISED void run(const columns *map, uint8_t *path, uint64_t goals, progress *now,
                     move_rule rule, const view *shown) {
    const unsigned first = now->at.row;
    const uint64_t open = map->open[now->at.word];
    const unsigned north = (unsigned)__builtin_clzll(~(open << 1 << (WORD_ROWS - 1 - first)));
    const unsigned south =
        (unsigned)__builtin_ctzll(~(open >> 1 >> first)) & -(unsigned)(north == 0);
    uint64_t cells = (bit(first + south) << 1) - bit(first - north);
    unsigned last = first + south - north;
    if (__builtin_expect((cells & goals) != 0, 0))
        last = (unsigned)__builtin_ctzll(goals);
    columns_enter(map, now->at.word, cells);
    /* A diagonal ahead leads beside the run's next cell, and will have been entered from there. */
    const uint64_t behind = ways_by(map, now->at.word, north, false, rule) |
                            ways_by(map, now->at.word, north, true, rule);
    push_forks(now, (cells ^ bit(last)) & (straight_ways(map, now->at.word) | behind));
    memset(path + now->depth, north ? MB_N : MB_S, WORD_ROWS);
    now->depth += distance(first, last);
    note_moves(now, now->at, distance(first, last), shown);
    now->at.row = last;
}

/* Steps sideways, and goes on for as long as walls on both flanks leave no choice. Any cell
 * diagonally beside those that it passes is beside the cell that it leaves or the one that it stops
 * at, and is entered from there. */
SPECIALISED void cross(const columns *map, uint8_t *path, size_t goal_word, size_t goes_west,
                       progress *now, const view *shown) {
    const column_bit from = now->at;
    const uint64_t here = bit(now->at.row), flanks = here << 1 | here >> 1;
    const size_t step = 1 - 2 * goes_west, first_depth = now->depth;
    for (;; columns_enter(map, now->at.word, here)) {
        path[now->depth++] = (uint8_t)(MB_E - goes_west);
        const size_t word = now->at.word += step;
        if ((map->floor[word] & flanks) | (~map->open[word + step] & here) || word == goal_word)
            break;
    }
    note_moves(now, from, now->depth - first_depth, shown);
}

/* Makes one move, and stacks the cell that it leaves. */
SPECIALISED void step(const columns *map, uint8_t *path, mb_move move, progress *now,
                      const view *shown) {
    const column_bit from = now->at;
    push_forks(now, bit(from.row));
    path[now->depth++] = (uint8_t)move;
    now->at = columns_step(map, from, move);
    note_moves(now, from, 1, shown);
}

/* Makes the first diagonal move from a cell that has one, and is not at either end of its word. */
SPECIALISED void step_diagonally(const columns *map, uint8_t *path, progress *now, move_rule rule,
                                 const view *shown) {
    const column_bit from = now->at;
    move_set ways = 0;
#pragma GCC unroll 4
    for (mb_move move = MB_NW; move <= MB_SE; move++)
        ways |= (move_set)(ways_by(map, from.word, move >= MB_SW, move % 2, rule) >> from.row & 1)
                << move;
    const unsigned move = first_move(ways);
    push_forks(now, (uint64_t)((ways & (ways - 1)) != 0) << from.row);
    path[now->depth++] = (uint8_t)move;
    now->at = (column_bit){from.word - 1 + (size_t)(move % 2) * 2, from.row - 1 + (move & 2)};
    note_moves(now, from, 1, shown);
}

/* From a word's first or last cell, follows the column into the next word if that is the first way
 * on, and straight through any words that are wholly open. */
SPECIALISED outcome run_through_words(const columns *map, uint8_t *path, column_bit goal,
                                      const fork_record *limit, progress *now, move_rule rule,
                                      const view *shown) {
    const mb_move move = move_to_next_word(map, now->at, map->open[now->at.word]);
    if (move > MB_S)
        return NEEDS_STEP;
    const size_t next_word = move == MB_N ? -map->pitch : map->pitch;
    step(map, path, move, now, shown);
    for (const uint64_t entrance = bit(now->at.row);
         map->open[now->at.word] == UINT64_MAX && map->open[now->at.word + next_word] & entrance &&
         now->at.word != goal.word && now->top < limit;
         now->at.word += next_word) {
        columns_enter(map, now->at.word, UINT64_MAX);
        push_forks(now, UINT64_MAX);
        memset(path + now->depth, (int)move, WORD_ROWS);
        now->depth += WORD_ROWS;
        note_moves(now, now->at, WORD_ROWS, shown);
    }
    run(map, path, goals_in(now->at.word, goal), now, rule, shown);
    return UNDER_WAY;
}

/* Takes runs and crossings until the stack has grown by a batch. */
SPECIALISED outcome take_runs(const dfs *search, column_bit goal, progress *where, move_rule rule,
                              const view *shown) {
    const columns map = search->map;
    uint8_t *const path = search->path;
    progress now = *where;
    outcome result = UNDER_WAY;
    for (const fork_record *limit = now.top + RUN_BATCH; now.top < limit;) {
        const uint64_t goals = goals_in(now.at.word, goal), stops = goals | WORD_ENDS;
        uint64_t here = bit(now.at.row);
        const uint64_t *open = map.open + now.at.word;
        if (!(here & stops) && *open & (here << 1 | here >> 1)) {
            run(&map, path, goals, &now, rule, shown);
            here = bit(now.at.row);
        } else {
            columns_enter(&map, now.at.word, here);
        }
        if (here & stops) {
            result = here & goals ? ARRIVED
                                  : run_through_words(&map, path, goal, limit, &now, rule, shown);
            if (result != UNDER_WAY)
                break;
            continue;
        }
        const uint64_t west = open[-1], east = open[1];
        if (here & (west | east)) {
            const bool goes_west = west >> now.at.row & 1;
            const uint64_t behind = ways_by(&map, now.at.word, false, goes_west, rule) |
                                    ways_by(&map, now.at.word, true, goes_west, rule);
            push_forks(&now, here & ((west & east) | behind));
            cross(&map, path, goal.word, goes_west, &now, shown);
        } else if (here & diagonal_ways(&map, now.at.word, rule)) {
            step_diagonally(&map, path, &now, rule, shown);
        } else if (!step_back(&map, search->forks, &now, rule)) {
            result = EXHAUSTED;
            break;
        }
    }
    *where = now;
    return result;
}

/* Out of line, so that each rule's loop has the registers to itself. */
#define DEFINE_TAKE_RUNS(name, ...)                                                                \
    __attribute__((noinline)) static outcome name(const dfs *search, column_bit goal,              \
                                                  progress *now) {                                 \
        return take_runs(search, goal, now, (move_rule){__VA_ARGS__}, NULL);                       \
    }

DEFINE_TAKE_RUNS(take_runs_4, false, MB_CORNERS_NEVER)
DEFINE_TAKE_RUNS(take_runs_8, true, MB_CORNERS_NEVER)
DEFINE_TAKE_RUNS(take_runs_cutting, true, MB_CORNERS_CUT)
DEFINE_TAKE_RUNS(take_runs_squeezing, true, MB_CORNERS_SQUEEZE)

static inline bool can_enter(const dfs *search, column_bit from, mb_move move) {
    const columns *map = &search->map;
    return has_bit(map->open, columns_step(map, from, move)) &&
           (move < MB_NW ||
            legal_diagonals(
                search->rule.corners, true,
                has_bit(map->floor, columns_step(map, from, move < MB_SW ? MB_N : MB_S)),
                has_bit(map->floor, columns_step(map, from, move % 2 ? MB_E : MB_W))));
}

SPECIALISED outcome step_like_the_textbook(const dfs *search, progress *now, const view *shown) {
#pragma GCC unroll 8
    for (mb_move move = MB_N; move <= MB_SE; move++)
        if ((move < MB_NW || search->rule.has_diagonals) && can_enter(search, now->at, move)) {
            step(&search->map, search->path, move, now, shown);
            return UNDER_WAY;
        }
    return step_back(&search->map, search->forks, now, search->rule) ? UNDER_WAY : EXHAUSTED;
}

SPECIALISED mb_status explore(dfs *search, column_bit goal, progress *now, const view *shown) {
    outcome result = UNDER_WAY;
    for (size_t stacked = 0; result == UNDER_WAY; stacked = (size_t)(now->top - search->forks)) {
        fork_record *forks = pool_reserve(search->forks, sizeof *forks, &search->fork_capacity,
                                          stacked + STAIRCASE_BATCH + 1);
        if (!forks)
            return MB_NO_MEMORY;
        search->forks = forks;
        now->top = forks + stacked;
        if (shown)
            result = take_runs(search, goal, now, search->rule, shown);
        else if (is_staircase(search->path, now->depth))
            result = follow_staircase(search, goal, now);
        else if (!search->rule.has_diagonals)
            result = take_runs_4(search, goal, now);
        else if (search->rule.corners == MB_CORNERS_NEVER)
            result = take_runs_8(search, goal, now);
        else if (search->rule.corners == MB_CORNERS_CUT)
            result = take_runs_cutting(search, goal, now);
        else
            result = take_runs_squeezing(search, goal, now);
        if (result == NEEDS_STEP)
            result = step_like_the_textbook(search, now, shown);
    }
    return result == ARRIVED ? MB_OK : MB_NO_PATH;
}

SPECIALISED mb_status find_path(dfs *search, mb_cell start, mb_cell goal, const view *shown,
                                mb_answer *answer) {
    columns *map = &search->map;
    if (!ends_are_free(search->grid, start, goal))
        return MB_NO_PATH;
    progress now = {.at = columns_locate(map, start)};
    if (shown && !is_same_cell(start, goal))
        report_expanded(shown->observer, start);
    const mb_status status = explore(search, columns_locate(map, goal), &now, shown);
    columns_reopen(map, start, now.entered);
    answer->expanded = now.entered + (status != MB_OK); /* with the start, without the goal */
    if (status != MB_OK)
        return status;
    uint32_t diagonals = 0;
    for (size_t i = 0; search->rule.has_diagonals && i < now.depth; i++)
        diagonals += search->path[i] >= MB_NW;
    answer->moves = search->path;
    answer->length = now.depth;
    answer->cost = cost_under(search->grid->diagonal, now.depth - diagonals, diagonals);
    return MB_OK;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return find_path(state, start, goal, NULL, answer);
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    dfs *search = state;
    return find_path(search, start, goal, &(view){observer, &search->map, search->path, goal},
                     answer);
}

const mb_algorithm MB_PER_ISA(mb_dfs) = {
    .name = "dfs",
    .summary = "Depth-first search that takes a run of a column at a time",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_SAME_PATH | MB_ANY_DIAGONAL,
    .textbook = "dfs-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};
