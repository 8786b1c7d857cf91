#include "view/solution.h"

#include "system/memory.h"
#include "validate/paths.h"

/* From a room, every second move reaches a room: the next one, or the same one again if the path
 * turns back in the gap between them. */
static void convert_to_rooms(solution *kept) {
    const uint8_t *moves = kept->answer.moves;
    uint8_t *room_moves = KEPT_ARRAY(kept->answer.length / 2, 1);
    size_t length = 0;
    for (size_t i = 1; i < kept->answer.length; i += 2)
        if (moves[i] == moves[i - 1])
            room_moves[length++] = moves[i];
    kept->shown = (mb_answer){.moves = room_moves, .length = length, .cost = (double)length};
}

void keep_answer(solution *kept, const maze *given, const mb_answer *answer,
                 const answer_summary *summary) {
    kept->is_sound = true;
    kept->summary = *summary;
    kept->answer = *answer;
    kept->answer.cost = path_cost(summary);
    kept->shown = kept->answer;
    if (given->has_rooms && has_path(kept))
        convert_to_rooms(kept);
}

scene scene_of(const maze *given, const solution *found) {
    const bool is_any_angle = found->kind == &any_angle_kind;
    return (scene){&given->grid,
                   given->start,
                   given->goal,
                   found->answer.moves,
                   !has_path(found) ? 0
                   : is_any_angle   ? found->answer.waypoint_count
                                    : found->answer.length,
                   found->is_sound && found->explored.turns ? &found->explored : NULL,
                   is_any_angle,
                   found->answer.waypoints,
                   found->goals,
                   found->goal_count};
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
