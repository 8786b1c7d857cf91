/* Writes the folder "run" with figures that a test chooses, in place of measured ones. */
#pragma once

#include "run/results.h"
#include "system/memory.h"

/* An algorithm at sides 33, 65, 129 and 257, whose mean time is about factor × side^exponent. Zero
 * gives an optimal built-in search on 20 mazes, of which the hardest takes every algorithm about
 * five times as long as the easiest. */
typedef struct {
    const char *family, *algorithm;
    double factor, exponent;
    double excess; /* its paths' cost over the best, less 1; on maze 0 twice that, on maze 1 none */
    double scatter;   /* the standard deviation of its own logarithmic noise on each maze */
    run_status fails; /* from side 129 up */
    mb_kind kind;
    const char *textbook, *cpu, *count, *traits, *origin;

    const char *scenario; /* in place of a family; its queries stand for the mazes */
    uint64_t only_side, mazes;
    double cells; /* expanded a query; 0 for the side */
    double prepare_ns, index_bytes, cold_factor;
    ground_kind ground;
    bool is_format_1;
    bool has_random_ends; /* two queries a maze, in a workload of its own */
    int moves;            /* 0 for 4; with MB_ANY_ANGLE, 8 moves would cost a quarter more */
    double edit_share;    /* of its time */
} made_up_series;

void make_up_run(const made_up_series *all, size_t count, unsigned seed);

#define MAKE_UP_RUN(...)                                                                           \
    make_up_run((made_up_series[]){__VA_ARGS__}, COUNT_OF(((made_up_series[]){__VA_ARGS__})), 1)

/* Runs `mazebench report run OPTIONS`, which must succeed, and returns the summary. */
const char *report_summary(const char *options);
