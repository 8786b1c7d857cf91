/* Linked beside library_plugin.c, this adds known slowdowns for scripts/gate-rates to find.
 *
 * SLOWED="bfs 3 jps 5" makes each query, edit or field of those algorithms burn that many percent
 * of its own CPU time again, if this file was compiled with IS_SLOWED=1. With IS_SLOWED=0 they burn
 * nothing but read the same clocks, so the two builds differ by the slowdown alone. */
#include "library_plugin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef IS_SLOWED
#define IS_SLOWED 1
#endif

enum { MOST_VICTIMS = 2 };

typedef struct {
    const mb_algorithm *original;
    mb_algorithm slowed;
    double share, debt_ns;
} victim;

static victim victims[MOST_VICTIMS];

static double cpu_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

/* The clock is too coarse for one short query, so what is burnt over or under is carried on. */
static void burn_share(victim *hit, double began) {
    const double ended = cpu_ns();
    hit->debt_ns += hit->share * (ended - began);
    double burnt = 0;
    while (burnt < hit->debt_ns)
        burnt = cpu_ns() - ended;
    hit->debt_ns -= burnt;
}

/* These calls carry no word of their algorithm, so each victim has its own functions. */
#define SLOWED_CALL(v, call)                                                                       \
    const double began = cpu_ns();                                                                 \
    const mb_status status = victims[v].original->call;                                            \
    burn_share(&victims[v], began);                                                                \
    return status
#define SLOWED_FUNCTIONS(v)                                                                        \
    static mb_status query_##v(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {      \
        SLOWED_CALL(v, query(state, start, goal, answer));                                         \
    }                                                                                              \
    static mb_status update_##v(void *state, mb_cell first, mb_cell last) {                        \
        SLOWED_CALL(v, update(state, first, last));                                                \
    }                                                                                              \
    static mb_status fill_##v(void *state, const mb_cell *goals, size_t count,                     \
                              mb_answer *answer) {                                                 \
        SLOWED_CALL(v, fill(state, goals, count, answer));                                         \
    }
SLOWED_FUNCTIONS(0)
SLOWED_FUNCTIONS(1)

static void slow_down(size_t v) {
    mb_algorithm *slowed = &victims[v].slowed;
    if (slowed->query)
        slowed->query = v ? query_1 : query_0;
    if (slowed->update)
        slowed->update = v ? update_1 : update_0;
    if (slowed->fill)
        slowed->fill = v ? fill_1 : fill_0;
}

__attribute__((constructor)) static void slow_algorithms(void) {
    char names[MOST_VICTIMS][64] = {"", ""};
    double percents[MOST_VICTIMS] = {0};
    const char *order = getenv("SLOWED");
    if (order)
        sscanf(order, "%63s %lf %63s %lf", names[0], &percents[0], names[1], &percents[1]);
    for (size_t i = 0; exported[i]; i++) {
        for (size_t v = 0; v < MOST_VICTIMS; v++) {
            if (strcmp(names[v], exported[i]->name) != 0)
                continue;
            victims[v] = (victim){exported[i], *exported[i], IS_SLOWED * percents[v] / 100, 0};
            slow_down(v);
            exported[i] = &victims[v].slowed;
        }
    }
}
