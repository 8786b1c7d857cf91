/* Fails each of the library's allocations in turn. The linker sends them all through here. */
#include <mazebench/hub_labels.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>

#include <cmocka.h>

void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void *__wrap_reallocarray(void *block, size_t count, size_t size);
void __real_free(void *block), __wrap_free(void *block);

static atomic_long until_failure, live_blocks;

static bool is_granted(void) {
    return until_failure-- != 0;
}

static bool has_failed(void) {
    return until_failure < 0;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size) {
    return is_granted() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_granted() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block)
        return __wrap_malloc(size);
    return is_granted() ? __real_realloc(block, size) : NULL;
}

void *__wrap_reallocarray(void *block, size_t count, size_t size) {
    return __wrap_realloc(block, count * size);
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}

enum { SIDE = 151, NEVER = 1 << 30 };

static void every_family_returns_the_error(void **state) {
    (void)state;
    for (const mb_family *const *family = mb_families(); *family; family++) {
        long granted = 0;
        for (mb_status status = MB_NO_MEMORY; status != MB_OK; granted++) {
            mb_grid grid;
            until_failure = granted;
            status = mb_generate(
                *family, &(mb_recipe){.rows = SIDE, .cols = SIDE, .seed = 1, .density = 0.3},
                &grid);
            assert_int_equal(status, has_failed() ? MB_NO_MEMORY : MB_OK);
            if (status == MB_OK)
                mb_grid_destroy(&grid);
            assert_int_equal(live_blocks, 0);
        }
        assert_true(granted > 1);
    }
}

static mb_status ask(const mb_algorithm *algorithm, void *state, const mb_grid *grid,
                     mb_answer *answer) {
    const mb_cell start = {0, 0}, goal = {grid->rows - 1, grid->cols - 1};
    return algorithm->fill ? algorithm->fill(state, &goal, 1, answer)
                           : algorithm->query(state, start, goal, answer);
}

/* A state must stay usable after a failed query. Returns a sign of the answer, or 0 for none. */
static uint64_t cross(const mb_algorithm *algorithm, const mb_grid *grid, int moves) {
    void *state;
    mb_status status = algorithm->prepare(grid, moves, &state);
    assert_int_equal(status, has_failed() ? MB_NO_MEMORY : MB_OK);
    if (status != MB_OK)
        return 0;
    mb_answer answer = {0};
    status = ask(algorithm, state, grid, &answer);
    assert_int_equal(status, has_failed() ? MB_NO_MEMORY : MB_OK);
    if (status != MB_OK) {
        answer = (mb_answer){0};
        assert_int_equal(ask(algorithm, state, grid, &answer), MB_OK);
    }
    const uint64_t sign =
        answer.expanded << 32 ^ answer.length ^ (answer.limb_count ? *answer.limbs : 0);
    algorithm->release(state);
    return sign | UINT64_C(1) << 63;
}

static void fail_each_allocation(const mb_algorithm *algorithm, const char *family, int moves) {
    /* An index takes long to build, and many allocations. This one still takes two threads. */
    const int32_t side = algorithm->traits & MB_PREPROCESSES ? 45 : SIDE;
    mb_grid grid;
    until_failure = NEVER;
    assert_int_equal(
        mb_generate(mb_find_family(family),
                    &(mb_recipe){.rows = side, .cols = side, .seed = 1, .density = 0.1}, &grid),
        MB_OK);
    const long held = live_blocks;
    until_failure = NEVER;
    const uint64_t right = cross(algorithm, &grid, moves);
    const long needed = NEVER - until_failure;
    assert_true(needed > 0 || algorithm->kind != MB_SEARCH);
    for (long granted = 0; granted < needed; granted++) {
        until_failure = granted;
        const uint64_t sign = cross(algorithm, &grid, moves);
        if ((sign && sign != right) || live_blocks != held)
            fail_msg("%s leaks or errs after allocation %ld fails", algorithm->name, granted + 1);
    }
    mb_grid_destroy(&grid);
}

/* How many of the families below it takes: the first is open, and the last is terrain. */
static size_t families_for(const mb_algorithm *algorithm) {
    if (algorithm->traits & MB_OPEN_SQUARE)
        return 1;
    return algorithm->traits & MB_COSTS ? 4 : 3;
}

static void every_algorithm_returns_the_error(void **state) {
    (void)state;
    static const char *const families[] = {"open", "random", "braid", "patches"};
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++)
        for (const mb_algorithm *const *entry = mb_algorithms(isa); *entry; entry++)
            for (size_t i = 0; i < families_for(*entry); i++) {
                if ((*entry)->traits & MB_MOVES_4)
                    fail_each_allocation(*entry, families[i], 4);
                if ((*entry)->traits & MB_MOVES_8)
                    fail_each_allocation(*entry, families[i], 8);
                if ((*entry)->traits & MB_MOVES_ANY)
                    fail_each_allocation(*entry, families[i], MB_ANY_ANGLE);
            }
}

static void loading_an_index_returns_the_error(void **state) {
    (void)state;
    mb_grid grid;
    void *index;
    until_failure = NEVER;
    assert_int_equal(
        mb_generate(mb_find_family("braid"), &(mb_recipe){.rows = 21, .cols = 21}, &grid), MB_OK);
    assert_int_equal(mb_hub_labels_build(&grid, 8, NULL, &index, NULL), MB_OK);
    const size_t size = mb_hub_labels_saved_size(index);
    void *bytes = malloc(size);
    mb_hub_labels_save(index, bytes);
    mb_find_algorithm("hub-labels")->release(index);

    const long held = live_blocks;
    long granted = 0;
    for (mb_status status = MB_NO_MEMORY; status != MB_OK; granted++) {
        until_failure = granted;
        status = mb_hub_labels_load(&grid, 8, bytes, size, &index, NULL);
        assert_int_equal(status, has_failed() ? MB_NO_MEMORY : MB_OK);
        if (status == MB_OK)
            mb_find_algorithm("hub-labels")->release(index);
        assert_int_equal(live_blocks, held);
    }
    assert_true(granted > 1);
    free(bytes);
    mb_grid_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_family_returns_the_error),
                                       cmocka_unit_test(every_algorithm_returns_the_error),
                                       cmocka_unit_test(loading_an_index_returns_the_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
