#pragma once

#include <stdint.h>
#include <time.h>

/* 0 for the clock of a process that has ended. */
static inline int64_t read_clock_ns(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static inline int64_t now_ns(void) {
    return read_clock_ns(CLOCK_MONOTONIC);
}
