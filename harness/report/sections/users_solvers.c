/* A sentence on each plugin and each --solver. */
#include "report/sections/sections.h"

#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>

#define NOTABLE_RANGE 1.5

/* A built-in algorithm is a better rival than a user's, an optimal one than an inexact one,
 * and one that preprocesses only for a solver that does. */
static int rival_score(const series *rival, const series *solver) {
    const bool preprocesses_alone = rival->traits & ~solver->traits & MB_PREPROCESSES;
    return 4 * !preprocesses_alone + 2 * !rival->is_users + !!(rival->traits & MB_OPTIMAL);
}

/* Of the best rivals that shared the most workloads with it, the fastest; NULL for none. */
static const series *choose_rival(const run_data *run, const series *solver,
                                  pooled_speed_up *pool) {
    const series *best = NULL;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *rival = &run->algorithms.of[i];
        if (rival == solver || rival->was_wrong || rival->kind != solver->kind)
            continue;
        const pooled_speed_up against = pool_speed_ups(run, solver, rival, false);
        const int gain = best ? rival_score(rival, solver) - rival_score(best, solver) : 1;
        if (against.count == 0 || gain < 0)
            continue;
        if (gain > 0 || against.count > pool->count ||
            (against.count == pool->count && against.mean.time.value < pool->mean.time.value)) {
            best = rival;
            *pool = against;
        }
    }
    return best;
}

static void append_speed(const char **text, const series *rival, const pooled_speed_up *pool,
                         double risk) {
    speed_up slow_down = pool->mean;
    slow_down.time.value = 1 / pool->mean.time.value;
    if (is_clearly_above_1(pool->mean.time, risk))
        append_text(text, "%s faster than", speed_up_phrase(pool->mean, risk));
    else if (is_clearly_above_1(slow_down.time, risk))
        append_text(text, "%s slower than", speed_up_phrase(slow_down, risk));
    else
        append_text(text, "too close to call, at %s the speed of",
                    speed_up_phrase(pool->mean, risk));
    append_text(text, " %s on %zu workload%s", rival->name, pool->count, plural_s(pool->count));
}

static void append_extreme(const char **text, const char *before, speed_up estimate,
                           const workload_data *where) {
    append_text(text, "%s %s %s on %s", before,
                human_ratio(fmax(estimate.time.value, 1 / estimate.time.value)),
                estimate.time.value < 1 ? "slower" : "faster", where->title);
}

static void add_solver(page *out, const run_data *run, const series *solver, double risk) {
    size_t tally[RAN_SKIPPED + 1] = {0};
    path_quality quality = {0};
    const measurement *last_timed = NULL;
    ground_kind ground = GROUND_PLAIN;
    for (size_t i = 0; i < run->measurement_count; i++) {
        const measurement *one = &run->measurements[i];
        if (one->algorithm != solver)
            continue;
        tally[one->row->status]++;
        add_paths(&quality, one);
        last_timed = is_timed(one) ? one : last_timed;
        ground = one->row->ground == GROUND_TERRAIN ? GROUND_TERRAIN : ground;
    }
    const char *text = NULL;
    pooled_speed_up pool = {0};
    const series *rival = solver->was_wrong ? NULL : choose_rival(run, solver, &pool);
    if (rival)
        append_speed(&text, rival, &pool, risk);
    else if (last_timed && !solver->was_wrong)
        append_text(&text, "%s a query on %s", time_phrase(last_timed->row),
                    last_timed->workload->title);
    if (text && quality.count)
        append_text(&text, ", %s", paths_phrase(quality, ground));
    for (run_status status = RAN_WRONG; status <= RAN_SKIPPED; status++)
        if (tally[status])
            append_text(&text, "%s%s on %zu workload%s", text ? "; " : "", status_names[status],
                        tally[status], plural_s(tally[status]));
    if (rival && pool.most.time.value > NOTABLE_RANGE * pool.least.time.value) {
        append_extreme(&text, ". That ranges from", pool.least, pool.least_on);
        append_extreme(&text, " to", pool.most, pool.most_on);
    }
    const pooled_speed_up extra = pool_speed_ups(run, solver, rival, true);
    if (rival && extra.count > 0) {
        append_text(&text, ". With random ends: ");
        append_speed(&text, rival, &extra, risk);
    }
    if (text)
        add_text(out, LIST_ITEM, "%s: %s.", solver->name, text);
}

void add_users_solvers(page *out, const run_data *run) {
    size_t comparisons = 0;
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (run->algorithms.of[i].is_users && run->algorithms.of[i].is_shown)
            comparisons += run->has_extras ? 2 : 1;
    if (comparisons > 0)
        add_text(out, PARAGRAPH, "Your solvers, each against its strongest rival:");
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (run->algorithms.of[i].is_users)
            add_solver(out, run, &run->algorithms.of[i], shared_risk(comparisons));
}
