#include "execute/batch.h"

#include "system/digest.h"
#include "system/footprint.h"
#include "system/memory.h"
#include "validate/counts.h"
#include "workload/variants.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* The parent looks for a hang only now and then, so it misses a short overrun. It would have seen
 * a long one, which therefore means that the whole program was suspended. */
static bool is_overrun(elapsed_time elapsed, double timeout) {
    return timeout > 0 && elapsed.own_ns > 1e9 * timeout &&
           elapsed.wall_ns < 1e9 * (timeout + 0.25);
}

/* For any status but an answer's. */
static _Noreturn void give_up_with(const worker_context *self, const loaded_solver *loaded,
                                   mb_status status) {
    if (loaded->external)
        give_up(self, loaded->external->status, "%s", loaded->external->wrong.text);
    if (status == MB_NO_MEMORY)
        give_up(self, RAN_CRASHED, "ran out of memory");
    if (status == MB_TOO_LARGE)
        give_up(self, RAN_SKIPPED, "refuses the map, which is past its size limit%s%.200s",
                loaded->algorithm->limit ? ": " : "",
                loaded->algorithm->limit ? loaded->algorithm->limit : "");
    give_up(self, self->output->state.is_preparing ? RAN_CRASHED : RAN_WRONG, "fails%s with '%s'",
            self->output->state.is_preparing ? " to prepare" : "", mb_status_text(status));
}

/* A program's own reading leaves out the pipe. A long one may hold other programs' turns, though,
 * so the harness's is taken where that is less. The two clocks may run a little apart. */
static double time_taken(const worker_context *self, const loaded_solver *loaded,
                         elapsed_time elapsed) {
    const double took_ns = loaded->external ? loaded->external->took_ns : NAN;
    if (took_ns > 1.001 * elapsed.wall_ns)
        give_up(self, RAN_WRONG,
                "says 'took %.0f' for work that was over in %.0f ns; read a monotonic clock, in "
                "nanoseconds, just before and after that work",
                took_ns, elapsed.wall_ns);
    return fmax(took_ns <= USAGE_INTERVAL_NS ? took_ns : fmin(took_ns, elapsed.own_ns), 1);
}

void release_map(const worker_context *self, loaded_solver *loaded, size_t map) {
    prepared_map *held = &loaded->maps[map];
    child_beat(self->process);
    if (held->is_prepared)
        loaded->algorithm->release(held->state);
    if (held->is_copy)
        mb_grid_destroy(&held->grid);
    *held = (prepared_map){.last_step = held->last_step};
}

/* Makes a state, in the place of any earlier one, and returns the time that took. A shifted map
 * that is past the limits is no fault of the solver's, and is left without a state. */
static double make_state(const worker_context *self, loaded_solver *loaded, prepared_map *held) {
    const mb_algorithm *algorithm = loaded->algorithm;
    const double timeout = algorithm->traits & MB_PREPROCESSES ? self->options->prepare_timeout
                                                               : self->options->timeout;
    self->process->pulse->timeout = timeout;
    self->output->state.is_preparing = true;
    start_stopwatch(&loaded->watch);
    if (held->is_prepared)
        algorithm->release(held->state);
    const mb_status status =
        loaded->external
            ? prepare_external(loaded->external, &held->lent, self->set.rule, &held->state)
            : algorithm->prepare(&held->lent, self->set.rule.moves, &held->state);
    const elapsed_time elapsed = stop_stopwatch(&loaded->watch);
    if (status != MB_OK && (status != MB_TOO_LARGE || held->shift == 0))
        give_up_with(self, loaded, status);
    if (is_overrun(elapsed, timeout))
        give_up(self, RAN_TIMEOUT, "did not finish preparing in %g s", timeout);
    child_beat(self->process);
    self->process->pulse->timeout = self->options->timeout;
    self->output->state.is_preparing = false;
    held->is_prepared = status == MB_OK;
    return time_taken(self, loaded, elapsed);
}

/* The map as it is before the step in hand. */
static void copy_for_step(const worker_context *self, const mb_algorithm *algorithm,
                          prepared_map *held) {
    held->grid = map_before(&self->set, self->output->state.step);
    if (held->shift == 0)
        return;
    mb_grid unshifted = held->grid;
    held->grid = shifted_map(&unshifted, algorithm, held->shift);
    mb_grid_destroy(&unshifted);
}

/* Has a state ready for the step in hand. False if a shifted map is past the limits. */
static bool prepare_map(const worker_context *self, loaded_solver *loaded, int32_t shift,
                        batch_result *done) {
    const mb_algorithm *algorithm = loaded->algorithm;
    const query_step *step = &self->set.steps[self->output->state.step];
    const mb_grid *original = &self->set.maps[step->map];
    prepared_map *held = &loaded->maps[step->map];
    if (held->is_prepared && held->shift == shift && held->next_edit == step->edits.first)
        return true;
    release_map(self, loaded, step->map);
    if (shift > 0 && !can_shift(original, algorithm, shift))
        return false;
    held->shift = shift;
    held->next_edit = step->edits.first;
    held->grid = *original;
    held->is_copy = shift > 0 || self->set.edit_count > 0;
    if (held->is_copy)
        copy_for_step(self, algorithm, held);
    held->lent = under_rule(held->grid, self->set.rule);
    held->lent.costs = algorithm->traits & MB_COSTS ? held->grid.costs : NULL;
    const double time_ns = make_state(self, loaded, held);
    if (!held->is_prepared)
        return false;
    done->preparations++;
    done->prepare_ns += time_ns;
    solver_facts *facts = &self->output->facts;
    if (loaded->external && !isnan(loaded->external->took_ns))
        facts->start_ns = 0;
    const size_t index_bytes = algorithm->index_bytes ? algorithm->index_bytes(held->state) : 0;
    if (index_bytes > 0 && shift == 0)
        facts->index_bytes = fmax(facts->index_bytes, (double)index_bytes);
    return true;
}

/* Returns the time that the solver takes over them. Writing the cells is not its work. */
static double make_edits(const worker_context *self, loaded_solver *loaded, prepared_map *held,
                         index_range edits) {
    double time_ns = 0;
    for (; held->next_edit < edits.end; held->next_edit++) {
        map_edit edit = self->set.edits[held->next_edit];
        edit.first.row += held->shift;
        paste_map(&held->grid, edit.first, &edit.cells);
        if (!loaded->algorithm->update)
            continue;
        child_beat(self->process);
        start_stopwatch(&loaded->watch);
        const mb_status status =
            loaded->algorithm->update(held->state, edit.first, last_edited(&edit));
        const elapsed_time elapsed = stop_stopwatch(&loaded->watch);
        if (status != MB_OK)
            give_up_with(self, loaded, status);
        time_ns += time_taken(self, loaded, elapsed);
    }
    return edits.first == edits.end || loaded->algorithm->update ? time_ns
                                                                 : make_state(self, loaded, held);
}

/* For the caller to free. */
static mb_cell *list_goals(const worker_context *self, int32_t shift, given_answer *given) {
    const index_range own = given->asked.goals;
    given->goal_count = MAX(own.end - own.first, 1);
    mb_cell *goals = allocate(given->goal_count, sizeof *goals);
    *goals = given->asked.goal;
    for (uint32_t i = own.first; i < own.end; i++)
        goals[i - own.first] = (mb_cell){self->set.goals[i].row + shift, self->set.goals[i].col};
    given->goals = goals;
    return goals;
}

/* False, with the cause in the worker's state, for an answer that is wrong by itself. */
static bool check_answer(const worker_context *self, loaded_solver *loaded,
                         const given_answer *given, query_result timed) {
    const problem_kind *kind = kind_for(given->algorithm, given->rule);
    worker_output *output = self->output;
    query_result *result = &output->answers[output->state.step];
    *result = timed;
    result->summary.expanded = given->answer.expanded;
    if (self->options->keeps_answer)
        relay_answer(self, given);
    if (!kind->inspect(given, &result->summary, &output->state.cause))
        return false;
    mpz_t view;
    if (kind->gives_count && output->state.shift == 0)
        mpz_add(loaded->total, loaded->total, count_of(&given->answer, view));
    output->answered = output->state.step + 1;
    return true;
}

static bool take_step(const worker_context *self, loaded_solver *loaded, batch asked,
                      batch_result *done) {
    const mb_algorithm *algorithm = loaded->algorithm;
    const query_step step =
        shifted_query(self->set.steps[self->output->state.step], algorithm, asked.shift);
    prepared_map *held = &loaded->maps[step.map];
    const double edit_ns = make_edits(self, loaded, held, step.edits);
    done->was_refused = !held->is_prepared;
    if (done->was_refused)
        return true;
    given_answer given = {algorithm, !loaded->external, &held->grid, self->set.rule, .asked = step};
    OWNED mb_cell *goals = is_field(algorithm) ? list_goals(self, asked.shift, &given) : NULL;
    child_beat(self->process);
    start_stopwatch(&loaded->watch);
    if (asked.is_watched && !goals)
        relay_search(self, held->state, &given);
    else if (goals)
        given.status = algorithm->fill(held->state, goals, given.goal_count, &given.answer);
    else
        given.status = algorithm->query(held->state, step.start, step.goal, &given.answer);
    const elapsed_time elapsed = stop_stopwatch(&loaded->watch);
    if (given.status != MB_OK && given.status != MB_NO_PATH)
        give_up_with(self, loaded, given.status);
    if (!asked.is_watched && is_overrun(elapsed, self->options->timeout))
        give_up(self, RAN_TIMEOUT, "gave no answer in %g s", self->options->timeout);
    const double time_ns = edit_ns + time_taken(self, loaded, elapsed);
    done->query_ns += time_ns;
    done->checksum += kind_for(algorithm, given.rule)->checksum(&given);
    self->output->facts.times_itself = loaded->external && !isnan(loaded->external->took_ns);
    return asked.mode != BATCH_CHECKED ||
           check_answer(self, loaded, &given,
                        (query_result){.time_ns = time_ns, .edit_ns = edit_ns});
}

/* A solver that alters a map is blamed for that, and not for the answers that follow from it. */
static void check_map(const worker_context *self, size_t map, batch asked) {
    if (digest_map(DIGEST_START, &self->set.maps[map]) == self->digests[map])
        return;
    for (self->output->answered = asked.first; self->set.steps[self->output->answered].map != map;)
        self->output->answered++;
    give_up(self, RAN_WRONG, "alters the maze");
}

static void take_steps(const worker_context *self, loaded_solver *loaded, batch asked,
                       batch_result *done) {
    worker_state *state = &self->output->state;
    for (size_t i = asked.first; i < asked.first + asked.count; i++)
        loaded->maps[self->set.steps[i].map].last_step = i;
    for (size_t i = asked.first; i < asked.first + asked.count; i++) {
        const size_t map = self->set.steps[state->step = i].map;
        const prepared_map *held = &loaded->maps[map];
        done->was_refused = !prepare_map(self, loaded, asked.shift, done);
        const bool is_right = done->was_refused || asked.mode == BATCH_PREPARE ||
                              take_step(self, loaded, asked, done);
        if (done->was_refused)
            return;
        if (asked.mode == BATCH_CHECKED && (i == held->last_step || !is_right))
            check_map(self, map, asked);
        state->shows_in_answer = !is_right;
        if (!is_right)
            end_worker(self, RAN_WRONG);
        if (i == held->last_step && !asked.keeps_states)
            release_map(self, loaded, map);
    }
}

batch_result answer_batch(const worker_context *self, loaded_solver *loaded, batch asked) {
    batch_result done = {0};
    const pid_t measured = loaded->external ? loaded->external->program.pid : getpid();
    const footprint before = asked.measures_memory ? read_footprint(measured) : (footprint){0};
    solver_facts *facts = &self->output->facts;
    self->output->state.shift = asked.shift;
    take_steps(self, loaded, asked, &done);
    if (asked.measures_memory) {
        const prepared_map *held = &loaded->maps[self->set.steps[asked.first].map];
        const size_t copied = held->is_copy && !loaded->external
                                  ? bits_size(&held->grid) + costs_size(&held->grid)
                                  : 0;
        const double grown = peak_growth(before, read_footprint(measured));
        done.peak_bytes = grown < (double)copied ? 0 : grown - (double)copied;
    }
    if (asked.mode == BATCH_CHECKED && kind_for(loaded->algorithm, self->set.rule)->gives_count)
        write_count(loaded->total, facts->count, sizeof facts->count);
    return done;
}
