/* No search is needed to check a field. Since every move costs something, only the true field is 0
 * at the goals and elsewhere the least of a move's cost plus the field where it leads. */
#include "validate/kinds.h"

static double best_by_a_move(const given_answer *given, mb_cell from) {
    const mb_grid *map = given->map;
    const double diagonal = diagonal_length(given->rule.diagonal);
    double best = INFINITY;
    for (mb_move move = MB_N; (int)move < given->rule.moves; move++) {
        const mb_cell to = mb_step(from, move);
        if (!mb_is_free(map, to.row, to.col) ||
            (move >= MB_NW && !passes_corner(map, given->rule, from, to)))
            continue;
        const double cost = given->answer.field[cell_index(map, to)] +
                            (move >= MB_NW ? diagonal : 1) * mb_cell_cost(map, to.row, to.col);
        best = cost < best ? cost : best;
    }
    return best;
}

static bool check_cell(const given_answer *given, const mb_grid *goals, mb_cell cell,
                       fault *wrong) {
    const bool is_wall = !mb_is_free(given->map, cell.row, cell.col),
               is_goal = mb_is_free(goals, cell.row, cell.col);
    const double stated = given->answer.field[cell_index(given->map, cell)];
    const double due = is_wall ? INFINITY : is_goal ? 0 : best_by_a_move(given, cell);
    return stated == due || (stated > 0 && is_about(stated, due)) ||
           blame(wrong, "gives %d,%d the cost %.15g, but %s %.15g", cell.row, cell.col, stated,
                 is_wall   ? "a wall has"
                 : is_goal ? "a goal has"
                           : "its best move makes it",
                 due);
}

static bool inspect_field(const given_answer *given, answer_summary *total, fault *wrong) {
    const mb_grid *map = given->map;
    if (given->status != MB_OK || !given->answer.field)
        return blame(wrong, "gives no field; set answer->field and return MB_OK");
    mb_grid goals = new_map(map->rows, map->cols, false);
    for (size_t i = 0; i < given->goal_count; i++)
        mb_set_free(&goals, given->goals[i].row, given->goals[i].col, true);
    total->found = true;
    for (mb_cell cell = {0, 0}; total->found && cell.row < map->rows; cell.row++) {
        double row_total = 0; /* summed by itself, to round less */
        for (cell.col = 0; total->found && cell.col < map->cols; cell.col++) {
            const double cost = given->answer.field[cell_index(map, cell)];
            total->found = check_cell(given, &goals, cell, wrong);
            row_total += isfinite(cost) ? cost : 0;
        }
        total->real_cost += row_total;
    }
    mb_grid_destroy(&goals);
    return total->found;
}

/* Each cell may be a little off from its neighbour. The total shows if that has added up. */
static bool fields_agree(const mb_algorithm *tested, bool on_terrain, const answer_summary *total,
                         const answer_summary *truth, fault *wrong) {
    (void)tested, (void)on_terrain;
    return is_about(total->real_cost, truth->real_cost) ||
           blame(wrong, "gives costs that add up to %.15g, where the true ones make %.15g",
                 total->real_cost, truth->real_cost);
}

static const mb_algorithm *field_oracle(const mb_algorithm *tested, const query_set *set) {
    (void)tested, (void)set;
    return mb_find_algorithm("field-textbook");
}

static uint64_t field_checksum(const given_answer *given) {
    return given->answer.field
               ? cost_checksum(given->answer.field[cell_index(given->map, given->asked.start)])
               : 0;
}

static answer_array costs_of(const given_answer *given) {
    return (answer_array){given->answer.field,
                          given->answer.field ? cell_count(given->map) * sizeof(double) : 0};
}

const problem_kind field_kind = {.traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS |
                                           MB_PREPROCESSES | MB_ANY_DIAGONAL,
                                 .takes_terrain = true,
                                 .gives_field = true,
                                 .oracle = field_oracle,
                                 .inspect = inspect_field,
                                 .agrees = fields_agree,
                                 .checksum = field_checksum,
                                 .array = costs_of,
                                 .label = "field"};
