/* Speed-ups over the whole run: of users' solvers over their strongest rivals, of tuned forms over
 * their textbook forms, and of all over the algorithm that --baseline names. */
#include "report/sections/sections.h"

#include "report/sections/wording.h"
#include "text/units.h"

#include <math.h>
#include <string.h>

typedef enum { OVER_RIVAL, OVER_TEXTBOOK, OVER_BASELINE } comparison;

/* A built-in algorithm is a better rival than a user's, an optimal one than an inexact one,
 * and one that preprocesses only for a solver that does. */
static int rival_score(const series *rival, const series *solver) {
    const bool preprocesses_alone = rival->traits & ~solver->traits & MB_PREPROCESSES;
    return 4 * !preprocesses_alone + 2 * !rival->is_users + !!(rival->traits & MB_OPTIMAL);
}

/* Of the best rivals that shared the most workloads with it, the fastest; NULL for none. */
static const series *strongest_rival(const run_data *run, const series *solver) {
    const series *best = NULL;
    pooled_speed_up over_best = {0};
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *rival = &run->algorithms.of[i];
        if (rival == solver || rival->was_wrong || rival->kind != solver->kind)
            continue;
        const pooled_speed_up over = pool_speed_ups(run, solver, rival, false);
        const int gain = best ? rival_score(rival, solver) - rival_score(best, solver) : 1;
        if (over.count == 0 || gain < 0)
            continue;
        if (gain > 0 || over.count > over_best.count ||
            (over.count == over_best.count && over.mean.value < over_best.mean.value)) {
            best = rival;
            over_best = over;
        }
    }
    return best;
}

/* What the algorithm is set against; NULL leaves it out of the table. */
static const series *other_of(const run_data *run, const series *one, comparison over) {
    if (!one->is_shown || one->was_wrong)
        return NULL;
    if (over == OVER_RIVAL)
        return one->is_users ? strongest_rival(run, one) : NULL;
    return over == OVER_TEXTBOOK ? one->textbook : one->reference;
}

static const char *verdict_phrase(time_ratio ratio, double risk) {
    const char *direction = ratio.value < 1 ? "slower" : "faster";
    ratio.value = fmax(ratio.value, 1 / ratio.value);
    if (isnan(ratio.value))
        return "";
    return format_text("%s %s%s", speed_up_phrase(ratio, risk), direction,
                       is_clearly_above_1(ratio, risk) ? "" : ", too close to call");
}

static const char *extreme_phrase(double ratio, const workload_data *where) {
    return format_text("%s%s on %s", human_ratio(fmax(ratio, 1 / ratio)),
                       ratio < 1 ? " slower" : "", where->title);
}

/* Algorithms differ in what they count as a cell expanded, so a speed-up is split only between the
 * two forms of one. */
static void add_row(text_table *table, const run_data *run, const series *one, const series *other,
                    comparison over, double risk) {
    const pooled_speed_up pool = pool_speed_ups(run, one, other, false);
    if (pool.count == 0)
        return;
    const bool is_own_form =
        over == OVER_TEXTBOOK && strcmp(other->name, join_text(one->name, "-textbook")) == 0;
    const bool is_split = is_own_form && !(one->traits & MB_PREPROCESSES) && pool.fewer_cells > 0;
    const bool has_range = over != OVER_BASELINE && pool.count > 1;
    const path_quality quality =
        over == OVER_TEXTBOOK ? (path_quality){0} : overall_quality(run, one, false);
    const char *name = one->name;
    if (!is_own_form && over != OVER_BASELINE)
        append_text(&name, " against %s", other->name);
    if (pool.count < pool_speed_ups(run, other, other, false).count)
        append_text(&name, " (on %zu)", pool.count);
    ADD_CELLS(table, name, verdict_phrase(pool.mean, risk));
    ADD_CELLS(table, over == OVER_TEXTBOOK
                         ? ""
                         : verdict_phrase(pool_speed_ups(run, one, other, true).mean, risk));
    ADD_CELLS(table, is_split ? human_ratio(pool.fewer_cells) : "",
              is_split ? human_ratio(pool.mean.value / pool.fewer_cells) : "");
    ADD_CELLS(table, excess_phrase(quality.mean),
              has_range ? extreme_phrase(pool.least, pool.least_on) : "",
              has_range ? extreme_phrase(pool.most, pool.most_on) : "");
}

static void add_comparisons(page *out, const run_data *run, comparison over, const char *name,
                            const char *caption) {
    const bool has_both_ends = run->has_extras && over != OVER_TEXTBOOK;
    text_table table = NEW_TABLE("b Algorithm", has_both_ends ? "l Corner to corner" : "l Speed",
                                 "l Random ends", "r Fewer cells", "r Faster cells", "r Path cost",
                                 "l Worst workload", "l Best workload");
    OWNED const series **others = allocate(run->algorithms.count, sizeof *others);
    size_t rows = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        others[i] = other_of(run, &run->algorithms.of[i], over);
        rows += others[i] != NULL;
    }
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (others[i])
            add_row(&table, run, &run->algorithms.of[i], others[i], over,
                    shared_risk(has_both_ends ? 2 * rows : rows));
    add_table(out, &table, name,
              format_text("%s, as a geometric mean over the workloads that both finished.%s%s",
                          caption, over == OVER_TEXTBOOK ? "" : " Path cost is over the best.",
                          SHARED_RISK));
}

void add_users_solvers(page *out, const run_data *run) {
    add_comparisons(out, run, OVER_RIVAL, "solvers",
                    "Your solvers, each against its strongest rival");
}

void add_speed_ups(page *out, const run_data *run) {
    if (run->baseline) {
        const char *title = join_text("Speed-up over ", run->baseline->name);
        add_words(out, SUBHEADING, title);
        add_comparisons(out, run, OVER_BASELINE, "speed-up", title);
    }
    add_text(out, SUBHEADING, "What tuning gains over the textbook form");
    add_comparisons(out, run, OVER_TEXTBOOK, "textbook-speed-up",
                    "Speed-up over the textbook form, with its factors from expanding fewer cells "
                    "and from less time a cell");
}
