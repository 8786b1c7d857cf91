/* Solvers for open grids that each misbehave in one way that a sweep must catch or survive. */
#include <mazebench/plugin.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    const mb_grid *grid;
    size_t queries;
    uint64_t count;
    uint8_t path[256];

} solver;

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    (void)moves;
    solver *self = *state = calloc(1, sizeof *self);
    if (self)
        self->grid = grid;
    return self ? MB_OK : MB_NO_MEMORY;
}

/* To the goal's row, then along it. */
static mb_status steady(solver *self, mb_cell start, mb_cell goal, mb_answer *answer) {
    const mb_cell way = {abs(goal.row - start.row), abs(goal.col - start.col)};
    memset(self->path, goal.row < start.row ? MB_N : MB_S, (size_t)way.row);
    memset(self->path + way.row, goal.col < start.col ? MB_W : MB_E, (size_t)way.col);
    answer->moves = self->path;
    answer->length = (size_t)way.row + (size_t)way.col;
    answer->cost = (double)answer->length;
    return MB_OK;
}

static mb_status give_count(solver *self, uint64_t count, mb_answer *answer) {
    self->count = count;
    answer->limbs = &self->count;
    answer->limb_count = 1;
    return MB_OK;
}

static void hang(void) {
    for (;;)
        pause();
}

static void take_detour(solver *self, mb_answer *answer) {
    self->path[answer->length++] = MB_N;
    self->path[answer->length++] = MB_S;
    answer->cost += 2;
}

static void touch_and_return_memory(void) {
    enum { BYTES = 64 << 20, PAGE = 4096 };
    volatile char *block = malloc(BYTES);
    for (size_t i = 0; block && i < BYTES; i += PAGE)
        block[i] = 1;
    free((void *)(uintptr_t)block); /* NOLINT(performance-no-int-to-ptr): drops volatile */
}

/* In CPU time, since the harness leaves other programs' turns out of its readings. */
static void work_for(long milliseconds) {
    struct timespec began, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &began);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - began.tv_sec) * 1000000000 + now.tv_nsec - began.tv_nsec <
           milliseconds * 1000000);
}

/* One byte in each huge page, as a search does that crosses a large map. */
static void touch_huge_pages(void) {
    enum { BYTES = 64 << 20, HUGE_PAGE = 2 << 20 };
    static char *block;
    if (!block)
        block = mmap(NULL, BYTES, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(block, BYTES, MADV_HUGEPAGE);
    for (size_t i = 0; block != MAP_FAILED && i < BYTES; i += HUGE_PAGE)
        block[i] = 1;
}

/* Leaves the numbers of both processes in a file, for a test to look for them later. */
static void spawn_and_hang(void) {
    const pid_t spawned = fork();
    FILE *file = spawned > 0 ? fopen("pids.new", "w") : NULL;
    if (file) {
        fprintf(file, "%d %d\n", (int)getpid(), (int)spawned);
        fclose(file);
        rename("pids.new", "pids");
    }
    hang();
}

#define OPTIMAL .kind = MB_SEARCH, .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL
#define ANY_PATH .kind = MB_SEARCH, .traits = MB_MOVES_4
#define LIKE_DFS .kind = MB_SEARCH, .traits = MB_MOVES_4 | MB_SAME_PATH, .textbook = "dfs-textbook"
#define COUNTER(of_kind) .kind = MB_COUNT_##of_kind, .traits = MB_MOVES_4

/* Each gives the steady answer, and then does its deed. */
#define SOLVERS(SOLVER)                                                                            \
    SOLVER(sound, OPTIMAL, (void)0)                                                                \
    SOLVER(wanders, ANY_PATH, take_detour(self, answer))                                           \
    SOLVER(prints, OPTIMAL, puts("noise"); fputs("noise", stderr); fflush(NULL))                   \
    SOLVER(borrows, OPTIMAL, touch_and_return_memory())                                            \
    SOLVER(touches_sparsely, OPTIMAL, touch_huge_pages())                                          \
    SOLVER(indexes_lazily, OPTIMAL, if (self->queries == 1) work_for(20))                          \
    SOLVER(takes_4_ms, OPTIMAL, work_for(4))                                                       \
    SOLVER(explains, OPTIMAL, puts("first"); fputs("last words\n", stderr); abort())               \
    SOLVER(stops_short, OPTIMAL, answer->length--)                                                 \
    SOLVER(goes_diagonally, OPTIMAL, self->path[0] = MB_SE)                                        \
    SOLVER(misstates, OPTIMAL, answer->cost++)                                                     \
    SOLVER(detours, OPTIMAL, take_detour(self, answer))                                            \
    SOLVER(gives_up, ANY_PATH, status = MB_NO_PATH)                                                \
    SOLVER(strays, LIKE_DFS, (void)0)                                                              \
    SOLVER(decays, OPTIMAL, self->path[0] = self->queries == 1 ? MB_S : MB_N)                      \
    SOLVER(catalan_one, COUNTER(CATALAN), give_count(self, 1, answer))                             \
    SOLVER(catalan_many, COUNTER(CATALAN), give_count(self, UINT64_MAX, answer))                   \
    SOLVER(monotone_none, COUNTER(MONOTONE), give_count(self, 0, answer))                          \
    SOLVER(monotone_one, COUNTER(MONOTONE), give_count(self, 1, answer))                           \
    SOLVER(shortest_none, COUNTER(SHORTEST), give_count(self, 0, answer))                          \
    SOLVER(shortest_two, COUNTER(SHORTEST), give_count(self, 2, answer))                           \
    SOLVER(crashes, OPTIMAL, abort())                                                              \
    SOLVER(crashes_later, OPTIMAL, if (self->queries > 1) abort())                                 \
    SOLVER(exits, OPTIMAL, _Exit(0))                                                               \
    SOLVER(starves, OPTIMAL, status = MB_NO_MEMORY)                                                \
    SOLVER(digs, OPTIMAL, self->grid->bits[0] = 0)                                                 \
    SOLVER(hangs_from_9, OPTIMAL, if (self->grid->rows >= 9) hang())                               \
    SOLVER(spawns, OPTIMAL, spawn_and_hang())

#define DEFINE(called, promises, deed)                                                             \
    static mb_status query_##called(void *state, mb_cell start, mb_cell goal, mb_answer *answer) { \
        solver *self = state;                                                                      \
        self->queries++;                                                                           \
        mb_status status = steady(self, start, goal, answer);                                      \
        deed;                                                                                      \
        return status;                                                                             \
    }                                                                                              \
    static const mb_algorithm called = {                                                           \
        .name = #called, promises, .prepare = prepare, .query = query_##called, .release = free};
SOLVERS(DEFINE)

static const mb_algorithm oddly_named = {
    .name = "=\"a\", `b` <é>", OPTIMAL, .prepare = prepare, .query = query_sound, .release = free};

/* Writes a line for each preparation, and leaves a file in its TMPDIR. */
static mb_status preprocess(const mb_grid *grid, int moves, void **state) {
    char path[4096];
    snprintf(path, sizeof path, "%s/index", getenv("TMPDIR"));
    FILE *index = fopen(path, "w"), *log = fopen("preparations", "a");
    if (index)
        fclose(index);
    if (log) {
        fprintf(log, "%s\n", path);
        fclose(log);
    }
    work_for(120);
    return grid->rows > 100 ? MB_TOO_LARGE : prepare(grid, moves, state);
}

static size_t index_bytes(const void *state) {
    (void)state;
    return 1234;
}

static const mb_algorithm preprocesses = {.name = "preprocesses",
                                          .traits = MB_MOVES_4 | MB_OPTIMAL | MB_PREPROCESSES,
                                          .prepare = preprocess,
                                          .query = query_sound,
                                          .release = free,
                                          .index_bytes = index_bytes};

#define LIST(called, promises, deed) &(called),
MB_PLUGIN(SOLVERS(LIST) & oddly_named, &preprocesses);
