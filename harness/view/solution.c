#include "view/solution.h"

#include "system/memory.h"

solution empty_solution(const solved_maze *solved, const solver *by) {
    const query_set *asked = &solved->asked;
    return (solution){.by = by,
                      .kind = kind_for(by->algorithm, asked->rule),
                      .drawn = {.grid = &solved->given.grid,
                                .start = solved->given.start,
                                .goal = solved->given.goal,
                                .is_any_angle = is_any_angle(asked->rule),
                                .goals = asked->goals,
                                .goal_count = asked->goal_count}};
}

/* From a room, every second move reaches a room: the next one, or the same one again if the path
 * turns back in the gap between them. */
static mb_answer in_rooms(const mb_answer *answer) {
    uint8_t *moves = KEPT_ARRAY(answer->length / 2, 1);
    size_t length = 0;
    for (size_t i = 1; i < answer->length; i += 2)
        if (answer->moves[i] == answer->moves[i - 1])
            moves[length++] = answer->moves[i];
    return (mb_answer){.moves = moves, .length = length, .cost = (double)length};
}

void keep_answer(solution *kept, const maze *given, const mb_answer *answer,
                 const answer_summary *summary) {
    kept->is_sound = true;
    kept->summary = *summary;
    kept->answer = given->has_rooms && has_path(kept) ? in_rooms(answer) : *answer;
    if (!has_path(kept))
        return;
    if (!given->has_rooms)
        kept->answer.cost = path_cost(summary);
    kept->drawn.moves = answer->moves;
    kept->drawn.waypoints = answer->waypoints;
    kept->drawn.length = kept->drawn.is_any_angle ? answer->waypoint_count : answer->length;
}

const char *why_no_path(const maze *given, const solution *found) {
    if (!found->is_sound || found->summary.found || !found->kind->gives_paths)
        return NULL;
    const mb_cell start = to_user_cell(given, given->start),
                  goal = to_user_cell(given, given->goal);
    if (!mb_is_free(&given->grid, given->start.row, given->start.col))
        return format_text("the start %d,%d is blocked", start.row, start.col);
    if (!mb_is_free(&given->grid, given->goal.row, given->goal.col))
        return format_text("the goal %d,%d is blocked", goal.row, goal.col);
    return format_text("the goal %d,%d is unreachable from %d,%d", goal.row, goal.col, start.row,
                       start.col);
}
