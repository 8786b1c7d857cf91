#include "sweep/judge.h"

#include "system/failure.h"
#include "system/memory.h"
#include "validate/cross_check.h"
#include "validate/oracle.h"

#include <math.h>

/* Reuses an entrant's or a referee's findings where it can. NULL on failure. */
static const finding *findings_of(heat *self, const mb_algorithm *oracle) {
    for (size_t i = 0; i < self->count; i++)
        if (self->entrants[i].run.algorithm == oracle && runner_is_sound(&self->entrants[i].run))
            return self->entrants[i].run.log->findings;
    for (size_t i = 0; i < self->referee_count; i++)
        if (self->referees[i]->algorithm == oracle)
            return self->referees[i]->log->findings;
    runner *referee = allocate(1, sizeof *referee);
    APPEND(self->referees, self->referee_count, referee);
    if (!runner_open(referee, oracle, &self->laid, 0))
        return NULL;
    child_stop(&referee->process);
    if (runner_is_sound(referee))
        return referee->log->findings;
    record_failure("cannot validate %s: %s %s; try smaller mazes", self->laid.work->name,
                   oracle->name, referee->log->cause.text);
    return NULL;
}

/* The oracle for shortest paths cannot vouch for itself: if no other entrant will be held against
 * it, it is held against another. */
static const mb_algorithm *choose_oracle(const heat *self, const mb_algorithm *algorithm) {
    const mb_algorithm *oracle = oracle_for(algorithm, self->laid.moves);
    if (oracle != algorithm)
        return oracle;
    for (size_t i = 0; i < self->count; i++) {
        const runner *other = &self->entrants[i].run;
        if (runner_is_sound(other) && other->algorithm != oracle &&
            other->algorithm->kind == MB_SEARCH && other->algorithm->traits & MB_OPTIMAL)
            return oracle;
    }
    return mb_find_algorithm(self->laid.moves == 4 ? "astar-textbook" : "dijkstra");
}

/* An entrant's count of this kind that its oracle confirms, or NULL. */
static const finding *sound_count(const heat *self, const finding *const *truths, mb_kind kind,
                                  size_t query) {
    fault ignored;
    for (size_t i = 0; i < self->count; i++) {
        const runner *run = &self->entrants[i].run;
        if (runner_is_sound(run) && run->algorithm->kind == kind &&
            agrees_with_oracle(run->algorithm, &run->log->findings[query], &truths[i][query],
                               &ignored))
            return &run->log->findings[query];
    }
    return NULL;
}

static void judge_query(const heat *self, const finding *const *truths, size_t query) {
    const workload *work = self->laid.work;
    const query_facts facts = {.start = self->laid.queries[query].start,
                               .goal = self->laid.queries[query].goal,
                               .is_perfect = work->family && work->family->family->perfect,
                               .is_open_square = is_open_square(work),
                               .shortest_path = &self->shortest_paths[query],
                               .monotone = sound_count(self, truths, MB_COUNT_MONOTONE, query),
                               .shortest = sound_count(self, truths, MB_COUNT_SHORTEST, query)};
    const mb_algorithm any_search = {.kind = MB_SEARCH};
    for (size_t i = 0; i < self->count; i++) {
        const runner *run = &self->entrants[i].run;
        if (!runner_is_sound(run))
            continue;
        logbook *log = run->log;
        const finding *found = &log->findings[query];
        const bool fits =
            run->algorithm->kind == MB_SEARCH
                ? agrees_with_oracle(&any_search, found, facts.shortest_path, &log->cause)
                : count_fits_facts(run->algorithm->kind, found, &facts, &log->cause);
        if (!fits || !agrees_with_oracle(run->algorithm, found, &truths[i][query], &log->cause)) {
            log->status = ROW_WRONG;
            log->query = query;
        }
    }
}

/* Published lengths are rounded to as few as 2 decimals or 6 digits. A length of 0 between two
 * cells states nothing. */
static bool contradicts(const scenario_query *stated, const finding *path) {
    const double tolerance = fmax(0.0051, 5.1e-6 * stated->stated_length);
    return stated->stated_length > 0 &&
           (!path->found || fabs(finding_cost(path) - stated->stated_length) > tolerance);
}

static char *describe_dispute(const scenario *file, const finding *paths) {
    size_t count = 0, first = 0;
    for (size_t i = 0; i < file->count; i++)
        if (contradicts(&file->queries[i], &paths[i]) && count++ == 0)
            first = i;
    if (count == 0)
        return NULL;
    OWNED char *found = paths[first].found ? format_text("%.10g", finding_cost(&paths[first]))
                                           : format_text("no path");
    return format_text(
        "the file is at odds with the solvers on %zu of %zu lengths: line %zu states "
        "%.10g, and they find %s",
        count, file->count, file->queries[first].line, file->queries[first].stated_length, found);
}

bool judge_heat(heat *self) {
    const course *laid = &self->laid;
    self->shortest_paths = findings_of(self, shortest_path_oracle(laid->moves));
    if (!self->shortest_paths)
        return false;
    OWNED const finding **truths = allocate(self->count, sizeof *truths);
    for (size_t i = 0; i < self->count; i++) {
        const runner *run = &self->entrants[i].run;
        if (!runner_is_sound(run))
            continue;
        truths[i] = findings_of(self, choose_oracle(self, run->algorithm));
        if (!truths[i])
            return false;
    }
    for (size_t query = 0; query < laid->query_count; query++)
        judge_query(self, truths, query);
    if (laid->work->source == SOURCE_SCENARIO && laid->moves == 8)
        self->dispute = describe_dispute(&laid->work->file, self->shortest_paths);
    return true;
}
