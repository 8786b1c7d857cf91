/* Figures for people to read, to three digits. NAN gives "–". */
#pragma once

#include <stddef.h>

const char *human_time(double nanoseconds); /* "8.25 ns", "41.0 µs", "1.20 s" */
const char *human_bytes(double bytes);      /* "512 B", "1.50 MiB" */
const char *human_count(double count);      /* "950", "12.3 k", "4.20 M" */
const char *human_ratio(double ratio);      /* "0.25×", "1.07×", "12.5×", "1400×" */

static inline const char *plural_s(size_t count) {
    return count == 1 ? "" : "s";
}
