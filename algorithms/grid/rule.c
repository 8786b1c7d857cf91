#include "grid/rule.h"

bool mb_rule_is_valid(const mb_grid *grid, int moves) {
    const uint64_t above = grid->diagonal.numerator, below = grid->diagonal.denominator;
    const bool has_length =
        below ? MB_DIAGONAL_UNITS % below == 0 && below <= above && above <= 2 * below : !above;
    return moves == 4 ||
           (moves == 8 && (unsigned)grid->corners <= MB_CORNERS_SQUEEZE && has_length);
}

double mb_cost_of_sums(const mb_grid *grid, uint64_t straight, uint64_t diagonal) {
    const uint32_t above = grid->diagonal.numerator, below = grid->diagonal.denominator;
    if (!below)
        return (double)straight + (double)diagonal * MB_SQRT2;
    const uint64_t rest = diagonal % below * above;
    const uint64_t whole = straight + diagonal / below * above + rest / below;
    return (double)whole + (double)(rest % below) / below;
}
