#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t read_clock_ns(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static inline int64_t now_ns(void) {
    return read_clock_ns(CLOCK_MONOTONIC);
}
