#include "sweep/progress.h"

#include "system/clock.h"
#include "text/units.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, NAME_WIDTH = 24, REDRAW_NS = 100000000 };

static struct {
    bool has_bar;
    size_t step, steps;
    const char *name;
    double weight, weight_done, total_weight;
    int64_t began, step_began, last_drawn;
} progress;

void progress_start(size_t steps, double total_weight) {
    const char *terminal = getenv("TERM");
    progress.has_bar = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    progress.steps = steps;
    progress.total_weight = total_weight;
    progress.began = now_ns();
}

void progress_begin_step(const char *name, double weight) {
    progress.step++;
    progress.name = name;
    progress.weight = weight;
    progress.step_began = now_ns();
    progress_within_step(0);
}

void progress_within_step(double share) {
    const int64_t now = now_ns();
    if (!progress.has_bar || (share > 0 && now - progress.last_drawn < REDRAW_NS))
        return;
    progress.last_drawn = now;
    const double done = (progress.weight_done + share * progress.weight) / progress.total_weight;
    char bar[BAR_WIDTH + 1] = "", left[48] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(done * BAR_WIDTH) ? '#' : '.';
    if (done > 0) {
        const long seconds = lround((double)(now - progress.began) * 1e-9 * (1 - done) / done);
        snprintf(left, sizeof left, "%ld:%02ld left  ", seconds / 60, seconds % 60);
    }
    fprintf(stderr, "\r[%s] %3.0f%%  %s%.*s\033[K", bar, 100 * done, left, NAME_WIDTH,
            progress.name);
}

void progress_end_step(void) {
    progress.weight_done += progress.weight;
    if (!progress.has_bar)
        fprintf(stderr, "[%zu/%zu] %s in %s\n", progress.step, progress.steps, progress.name,
                human_time((double)(now_ns() - progress.step_began)));
}

void progress_clear(void) {
    if (progress.has_bar)
        fputs("\r\033[K", stderr);
}

void progress_say(const char *format, ...) {
    progress_clear();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}
