#include "statistics/growth.h"

#include "statistics/interval.h"

#include <math.h>

/* The slope is a weighted sum of the points, and so is its variance. */
power_law fit_power_law(const growth_point *points, size_t count) {
    if (count < 2 || points[0].side == points[count - 1].side)
        return (power_law){NAN, NAN, NAN};
    double middle = 0, height = 0, spread = 0, rise = 0, variance = 0;
    for (size_t i = 0; i < count; i++) {
        middle += log(points[i].side) / (double)count;
        height += log(points[i].value) / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        const double offset = log(points[i].side) - middle;
        spread += offset * offset;
        rise += offset * log(points[i].value);
        variance += pow(offset * points[i].margin, 2);
    }
    const double slope = rise / spread, log_factor = height - slope * middle;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(log(points[i].value) - log_factor - slope * log(points[i].side), 2);
    const double scatter = count > 2 ? 2 * sqrt(squares / (double)(count - 2) / spread) : NAN;
    return (power_law){slope, fmax(sqrt(variance) / spread, scatter), log_factor};
}

size_t first_settled(const growth_point *points, size_t count) {
    size_t first = count < 2 ? 0 : count - 2;
    for (; first > 0; first--) {
        const power_law line = fit_power_law(points + first, count - first);
        const growth_point next = points[first - 1];
        const double miss = log(next.value) - line.log_factor - line.exponent * log(next.side);
        if (miss > fmax(next.margin, PROCESS_MARGIN))
            break;
    }
    return first;
}
