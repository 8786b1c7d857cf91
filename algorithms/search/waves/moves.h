/* The straight moves. */
#pragma once

#include <mazebench/mazebench.h>

static inline mb_move opposite(mb_move move) {
    return move ^ 1;
}
