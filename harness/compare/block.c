#include "compare/block.h"

#include "system/clock.h"
#include "system/memory.h"
#include "validate/oracle.h"

#include <sys/resource.h>

/* Ends, since a generated maze's corners are free. */
static mb_cell random_free_cell(const mb_grid *grid, gsl_rng *random) {
    for (;;) {
        const int32_t row = (int32_t)gsl_rng_uniform_int(random, (unsigned long)grid->rows);
        const int32_t col = (int32_t)gsl_rng_uniform_int(random, (unsigned long)grid->cols);
        if (mb_is_free(grid, row, col))
            return (mb_cell){row, col};
    }
}

void draw_block(const paired_case *of, size_t count, gsl_rng *random, block *drawn) {
    const mb_grid *grid = &of->pool->grids[gsl_rng_uniform_int(random, of->pool->count)];
    const bool is_search = of->entry->kind == MB_SEARCH;
    drawn->of = of;
    drawn->grid = grid;
    drawn->count = count;
    for (size_t i = 0; i < count; i++) {
        drawn->starts[i] = is_search ? random_free_cell(grid, random) : (mb_cell){0, 0};
        drawn->goals[i] =
            is_search ? random_free_cell(grid, random) : (mb_cell){grid->rows - 1, grid->cols - 1};
    }
}

static bool inspect_block(const mb_algorithm *algorithm, const block *asked, finding *findings,
                          fault *wrong) {
    void *state;
    const mb_status prepared = algorithm->prepare(asked->grid, asked->of->moves, &state);
    if (prepared != MB_OK)
        return blame(wrong, "cannot prepare: %s", mb_status_text(prepared));
    bool is_sound = true;
    for (size_t i = 0; i < asked->count && is_sound; i++) {
        const question one = {asked->grid, asked->of->moves, asked->starts[i], asked->goals[i]};
        mb_answer answer = {0};
        const mb_status status = algorithm->query(state, one.start, one.goal, &answer);
        is_sound = inspect_answer(&one, algorithm->kind, status, &answer, &findings[i], wrong);
    }
    algorithm->release(state);
    return is_sound;
}

bool check_block(const mb_algorithm *algorithm, const block *asked, fault *wrong) {
    OWNED finding *findings = allocate(asked->count, sizeof *findings);
    OWNED finding *truths = allocate(asked->count, sizeof *truths);
    bool is_right = inspect_block(algorithm, asked, findings, wrong) &&
                    inspect_block(oracle_for(algorithm, asked->of->moves), asked, truths, wrong);
    for (size_t i = 0; i < asked->count && is_right; i++)
        is_right = agrees_with_oracle(algorithm, &findings[i], &truths[i], wrong);
    return is_right;
}

typedef struct {
    long sleeps;
    int64_t wall_ns, cpu_ns;
} moment;

static long count_sleeps(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

static moment start_timer(void) {
    moment start = {.sleeps = count_sleeps()};
    start.wall_ns = now_ns();
    start.cpu_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
    return start;
}

static void stop_timer(moment start, block_time *time) {
    const int64_t cpu_ns = read_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - start.cpu_ns;
    const int64_t wall_ns = now_ns() - start.wall_ns;
    time->ns = (double)(count_sleeps() > start.sleeps ? wall_ns : cpu_ns);
}

static bool time_preparations(const mb_algorithm *algorithm, const block *asked, block_time *time) {
    const moment start = start_timer();
    for (size_t i = 0; i < asked->count; i++) {
        void *state;
        if (algorithm->prepare(asked->grid, asked->of->moves, &state) != MB_OK)
            return false;
        algorithm->release(state);
    }
    stop_timer(start, time);
    return true;
}

/* Shortest paths have equally many moves, since √2 is irrational. */
static uint64_t sum_up(const build_entry *entry, mb_status status, const mb_answer *answer) {
    if (entry->kind != MB_SEARCH)
        return answer->limb_count ? answer->limbs[0] : 0;
    return status != MB_OK ? 0 : entry->traits & MB_OPTIMAL ? 1 + answer->length : 1;
}

/* The state lives for one block, so that both builds get the same memory from the allocator. */
static bool time_queries(const mb_algorithm *algorithm, const block *asked, block_time *time) {
    void *state;
    if (algorithm->prepare(asked->grid, asked->of->moves, &state) != MB_OK)
        return false;
    bool has_failed = false;
    const moment start = start_timer();
    for (size_t i = 0; i < asked->count; i++) {
        mb_answer answer = {0};
        const mb_status status =
            algorithm->query(state, asked->starts[i], asked->goals[i], &answer);
        has_failed |= status != MB_OK && status != MB_NO_PATH;
        time->answers += sum_up(asked->of->entry, status, &answer);
    }
    stop_timer(start, time);
    algorithm->release(state);
    return !has_failed;
}

bool time_block(const mb_algorithm *algorithm, const block *asked, block_time *time) {
    *time = (block_time){0};
    return asked->of->times_preparation ? time_preparations(algorithm, asked, time)
                                        : time_queries(algorithm, asked, time);
}
