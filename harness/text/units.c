#include "text/units.h"

#include "system/memory.h"

#include <math.h>
#include <stdbool.h>

/* `units` ends with NULL, and each is `step` times the one before. */
static const char *scaled(double value, double step, const char *const *units, bool is_whole) {
    if (!isfinite(value))
        return "–";
    for (; fabs(value) >= step - 0.5 && units[1]; units++) {
        value /= step;
        is_whole = false;
    }
    const double size = fabs(value);
    const int decimals = is_whole || size == 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
    if (size >= 1e9 || (size > 0 && size < 0.0995))
        return format_text("%.2g%s", value, *units);
    return format_text("%.*f%s", decimals, value, *units);
}

const char *human_time(double nanoseconds) {
    static const char *const units[] = {" ns", " µs", " ms", " s", NULL};
    return scaled(nanoseconds, 1000, units, false);
}

const char *human_bytes(double bytes) {
    static const char *const units[] = {" B", " KiB", " MiB", " GiB", " TiB", NULL};
    return scaled(bytes, 1024, units, true);
}

const char *human_count(double count) {
    static const char *const units[] = {"", " k", " M", " G", " T", NULL};
    return scaled(count, 1000, units, count == floor(count));
}

const char *human_ratio(double ratio) {
    static const char *const units[] = {"×", NULL};
    return scaled(ratio, 1, units, false);
}
