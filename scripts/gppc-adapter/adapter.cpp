// Takes the place of an entry's main.cpp, so it is compiled with the entry's own flags, which may
// ask for C++11. Arguments are non-const lvalues, which every form of Entry.h accepts.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

#include "Entry.h"
#include "entry_library.h"

namespace mb_gppc {

// The two tracks differ only in the type of their coordinates.
using is_any_angle = std::is_floating_point<decltype(xyLoc::x)>;

// Early entries take the index's name as a C string.
struct FileName : std::string {
    operator const char *() const {
        return c_str();
    }
};

// An entry may keep references to its arguments.
static std::vector<bool> bits;
static FileName index_name;
static void *search_data;
static std::vector<xyLoc> points;
static std::vector<uint8_t> moves;
static std::vector<mb_cell> waypoints;

static void take_arguments(const mb_grid *grid, const char *index_prefix) {
    for (int32_t row = 0; row < grid->rows; row++)
        for (int32_t col = 0; col < grid->cols; col++)
            bits.push_back(mb_is_free(grid, row, col));
    index_name.assign(index_prefix);
}

static const char *name() {
    static const std::string kept = GetName();
    return kept.c_str();
}

static mb_status preprocess(const mb_grid *grid, const char *index_prefix) try {
    take_arguments(grid, index_prefix);
    PreprocessMap(bits, grid->cols, grid->rows, index_name);
    return MB_OK;
} catch (const std::bad_alloc &) {
    return MB_NO_MEMORY;
}

static mb_status prepare(const mb_grid *grid, const char *index_prefix) try {
    take_arguments(grid, index_prefix);
    search_data = PrepareForSearch(bits, grid->cols, grid->rows, index_name);
    return MB_OK;
} catch (const std::bad_alloc &) {
    return MB_NO_MEMORY;
}

static xyLoc point_of(mb_cell cell) {
    xyLoc point;
    point.x = static_cast<decltype(point.x)>(cell.col);
    point.y = static_cast<decltype(point.y)>(cell.row);
    return point;
}

// Neighbouring points are the ends of a straight or diagonal run. Anything else, or a first point
// other than the start, ends the path with a byte that is no move, so that it is judged wrong.
static void answer_with_moves(mb_cell start, mb_answer *answer) {
    enum : uint8_t { NO_MOVE = 0xFF };
    static const uint8_t move_by_signs[3][3] = {
        {MB_NW, MB_N, MB_NE}, {MB_W, NO_MOVE, MB_E}, {MB_SW, MB_S, MB_SE}};
    size_t length = 0, diagonals = 0;
    bool is_legal = points[0].x == start.col && points[0].y == start.row;
    for (size_t i = 1; i < points.size(); i++) {
        const int down = int(points[i].y - points[i - 1].y);
        const int right = int(points[i].x - points[i - 1].x);
        const int rows = std::abs(down), cols = std::abs(right);
        const size_t run = static_cast<size_t>(std::max(rows, cols));
        const uint8_t move =
            move_by_signs[1 + (down > 0) - (down < 0)][1 + (right > 0) - (right < 0)];
        if (moves.size() <= length + run)
            moves.resize(2 * (length + run) + 1);
        is_legal &= (rows == cols) | (rows == 0) | (cols == 0);
        if (!is_legal) {
            moves[length++] = NO_MOVE;
            break;
        }
        moves[length] = move;
        if (run > 1)
            std::fill_n(&moves[length], run, move);
        length += run;
        diagonals += rows == cols ? run : 0;
    }
    answer->moves = moves.data();
    answer->length = length;
    answer->cost = double(length - diagonals) + double(diagonals) * MB_SQRT2;
}

// Anything but a whole number becomes one that is off every map, so that it is judged wrong.
static int32_t grid_line(double coordinate) {
    const double whole = std::rint(coordinate);
    return std::fabs(coordinate - whole) < 1e-6 && std::fabs(whole) <= INT16_MAX ? int32_t(whole)
                                                                                 : -1;
}

static void answer_with_waypoints(mb_answer *answer) {
    waypoints.clear();
    for (const xyLoc &point : points) {
        const mb_cell corner = {grid_line(point.y), grid_line(point.x)};
        if (!waypoints.empty()) {
            const double down = corner.row - waypoints.back().row;
            const double right = corner.col - waypoints.back().col;
            if (down == 0 && right == 0)
                continue;
            answer->cost += std::sqrt(down * down + right * right);
        }
        waypoints.push_back(corner);
    }
    answer->waypoints = waypoints.data();
    answer->waypoint_count = waypoints.size();
}

static mb_status query(mb_cell start, mb_cell goal, mb_answer *answer) try {
    xyLoc from = point_of(start), to = point_of(goal);
    points.clear();
    while (!GetPath(search_data, from, to, points)) {
    }
    // Some entries leave the start alone in the path when there is none.
    if (points.size() < 2)
        return MB_NO_PATH;
    if (is_any_angle::value)
        answer_with_waypoints(answer);
    else
        answer_with_moves(start, answer);
    return MB_OK;
} catch (const std::bad_alloc &) {
    return MB_NO_MEMORY;
}

} // namespace mb_gppc

const entry_library mb_gppc_entry = {mb_gppc::is_any_angle::value,
                                     mb_gppc::name,
                                     mb_gppc::preprocess,
                                     mb_gppc::prepare,
                                     mb_gppc::query,
                                     mb_gppc_heap_bytes};
