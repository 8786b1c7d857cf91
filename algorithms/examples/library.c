/* Makes a maze and finds a shortest path across it.
 *
 *     cc library.c $(pkg-config --cflags --libs mazebench) -o library */
#include <mazebench/mazebench.h>

#include <stdio.h>

static mb_status cross(const mb_grid *maze) {
    const mb_algorithm *astar = mb_find_algorithm("astar");
    void *state;
    mb_status status = astar->prepare(maze, 4, &state);
    if (status != MB_OK)
        return status;

    /* A state answers any number of queries. Each path lasts until the next. */
    const mb_cell start = {0, 0}, goal = {maze->rows - 1, maze->cols - 1};
    mb_answer answer = {0};
    status = astar->query(state, start, goal, &answer);
    if (status == MB_OK) {
        for (size_t i = 0; i < answer.length; i++)
            putchar("NSWE"[answer.moves[i]]);
        printf(" costs %g\n", answer.cost);
    }
    astar->release(state);
    return status;
}

int main(void) {
    const mb_recipe recipe = {.rows = 9, .cols = 15, .seed = 1};
    mb_grid maze;
    mb_status status = mb_generate(mb_find_family("wilson"), &recipe, &maze);
    if (status == MB_OK)
        status = cross(&maze);
    mb_grid_destroy(&maze);
    if (status != MB_OK)
        fprintf(stderr, "%s\n", mb_status_text(status));
    return status != MB_OK;
}
