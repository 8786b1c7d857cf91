#include "sweep/course.h"

#include "system/child.h"
#include "system/failure.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static size_t words_in(const mb_grid *grid) {
    return (size_t)grid->rows * grid->stride;
}

/* The mapping holds a header for each maze that there may be, and then the mazes' bits. */
static void keep_if_new(course *laid, const mb_grid *grid) {
    const size_t words = words_in(grid), bytes = words * sizeof *grid->bits;
    if (!laid->mapping) {
        laid->mapping_size = laid->work->maze_count * (sizeof *grid + bytes);
        laid->mazes = laid->mapping = shared_allocate(laid->mapping_size);
    }
    for (size_t i = 0; i < laid->maze_count; i++)
        if (memcmp(laid->mazes[i].bits, grid->bits, bytes) == 0)
            return;
    mb_grid *headers = laid->mapping, *copy = &headers[laid->maze_count];
    uint64_t *bits = (uint64_t *)(headers + laid->work->maze_count) + laid->maze_count++ * words;
    *copy = *grid;
    copy->bits = memcpy(bits, grid->bits, bytes);
}

/* The first maze is the one that `generate` makes of the seed. Nearby seeds share no mazes. */
static bool generate_mazes(course *laid) {
    const workload *work = laid->work;
    mb_recipe recipe = work->recipe;
    for (size_t i = 0; i < work->maze_count; i++, recipe.seed += UINT64_C(1) << 32) {
        mb_grid grid;
        const mb_status status = mb_generate(work->family->family, &recipe, &grid);
        if (status != MB_OK)
            return failure("cannot generate %s: %s; try smaller sizes", work->name,
                           mb_status_text(status));
        keep_if_new(laid, &grid);
        mb_grid_destroy(&grid);
    }
    for (size_t i = 0; i < laid->maze_count; i++)
        APPEND(
            laid->queries, laid->query_count,
            (question){&laid->mazes[i], laid->moves, {0, 0}, {recipe.rows - 1, recipe.cols - 1}});
    return true;
}

static void copy_file(course *laid) {
    const scenario *file = &laid->work->file;
    keep_if_new(laid, &file->grid);
    for (size_t i = 0; i < file->count; i++)
        APPEND(laid->queries, laid->query_count,
               (question){laid->mazes, laid->moves, file->queries[i].start, file->queries[i].goal});
}

bool lay_course(const workload *work, int moves, course *laid) {
    *laid = (course){.work = work, .moves = moves, .group_count = 1};
    if (!work->family)
        copy_file(laid);
    else if (!generate_mazes(laid))
        return false;
    mprotect(laid->mapping, laid->mapping_size, PROT_READ);
    laid->order = shared_allocate(laid->query_count * sizeof *laid->order);
    for (size_t i = 0; i < laid->query_count; i++)
        laid->order[i] = i;
    if (work->source == SOURCE_SCENARIO)
        laid->group_count = laid->query_count < MOST_GROUPS ? laid->query_count : MOST_GROUPS;
    return true;
}

void free_course(course *laid) {
    shared_free(laid->mapping, laid->mapping_size);
    shared_free(laid->order, laid->query_count * sizeof *laid->order);
    free(laid->queries);
}

static int by_length(const void *first, const void *second, void *context) {
    const finding *paths = *(const finding **)context;
    const size_t a = *(const size_t *)first, b = *(const size_t *)second;
    const double difference = finding_cost(&paths[a]) - finding_cost(&paths[b]);
    return difference != 0 ? (difference > 0 ? 1 : -1) : (a > b) - (a < b);
}

void sort_by_length(course *laid, const finding *shortest_paths) {
    qsort_r(laid->order, laid->query_count, sizeof *laid->order, by_length, &shortest_paths);
}
