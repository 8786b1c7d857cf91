#include "solve/solving.h"

#include "judge/judge.h"
#include "timing/timer.h"

static const pass_budget LATER_PASSES = {.most = 15, .seconds = 0.05};

/* A built-in algorithm fails only for want of memory, or past its limits. */
static exit_status status_of(const solve_request *request, const solver *entry,
                             const worker *process) {
    const worker_state *result = &process->output->state;
    if (result->status == RAN_SKIPPED ||
        (entry->origin == ORIGIN_BUILT_IN && result->status == RAN_CRASHED))
        return trouble("%s %s; try a smaller maze or another algorithm", entry->algorithm->name,
                       result->cause.text);
    if (is_sound(process))
        return EXIT_DONE;
    fprintf(stderr, "mazebench: %s %s%s\n", entry->algorithm->name, result->cause.text,
            request->given->has_rooms ? " (on the grid, where room R,C is cell 2R+1,2C+1)" : "");
    return EXIT_NO;
}

static worker_options options_for(const solve_request *request, const solver *entry) {
    const double timeout = entry->origin == ORIGIN_BUILT_IN ? 0 : request->timeout;
    return (worker_options){
        .most_queries = 1, .timeout = timeout, .prepare_timeout = timeout, .echoes = true};
}

/* `referee` is NULL if the answer need not be held against an oracle's. */
static exit_status judge_worker(const solve_request *request, const solver *entry, judge *referee,
                                worker *process) {
    if (referee && is_sound(process))
        judge_or_abandon(referee, entry->algorithm, process);
    return status_of(request, entry, process);
}

static exit_status time_solver(const solve_request *request, const solver *entry, judge *referee,
                               solution *found) {
    timer clock = {.timed = *entry, .options = options_for(request, entry)};
    clock.options.echoes = false;
    give_set(&clock, request->asked, true);
    exit_status status;
    do {
        run_pass(&clock);
        status = judge_worker(request, entry, referee, &clock.process);
    } while (status == EXIT_DONE && wants_pass(&clock, LATER_PASSES));
    if (status == EXIT_DONE) {
        found->time_ns = query_time_ns(&clock, 0);
        found->prepare_ns = preparation_ns(&clock, 1);
        found->has_pipe =
            entry->origin == ORIGIN_EXTERNAL && !clock.process.output->facts.times_itself;
    }
    close_timer(&clock);
    return status;
}

exit_status find_solution(const solve_request *request, const solver *entry, solution *found) {
    *found = (solution){.algorithm = entry->algorithm,
                        .kind = kind_for(entry->algorithm, request->asked->rule)};
    judge oracles = {.most_queries = 1};
    judge *referee = request->verifies || entry->origin != ORIGIN_BUILT_IN ? &oracles : NULL;
    begin_judging(&oracles, request->asked);
    worker_options options = options_for(request, entry);
    options.keeps_answer = true;
    worker process;
    answer_once(&process, entry, request->asked, options);
    exit_status status = judge_worker(request, entry, referee, &process);
    if (status == EXIT_DONE)
        keep_answer(found, request->given, &process.answer, &process.output->answers->summary);
    stop_worker(&process);
    if (status == EXIT_DONE && request->is_timed)
        status = time_solver(request, entry, referee, found);
    close_judge(&oracles);
    found->is_sound = status == EXIT_DONE;
    return status;
}

exit_status watch_search(const solve_request *request, const solver *entry,
                         search_recorder *recorder, solution *found) {
    const mb_observer observer = observer_for(recorder);
    worker_options options = options_for(request, entry);
    options.observer = &observer;
    worker process;
    answer_once(&process, entry, request->asked, options);
    const exit_status status = status_of(request, entry, &process);
    stop_worker(&process);
    found->is_sound = status == EXIT_DONE;
    return status;
}
