// A whole entry of the any-angle track, for test_gppc.c. It goes by the bottom left corner of the
// box round its ends, which is legal on an open map. The variable FAULT moves that off the corners.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

// From a shared library that comes with the entry.
extern "C" double rounding_error;

struct xyLoc {
    double x, y;
};

inline void PreprocessMap(const std::vector<bool> &, int, int, const std::string &) {}

inline void *PrepareForSearch(const std::vector<bool> &, int, int, const std::string &) {
    return nullptr;
}

// Real entries compute their points with rounding errors, and may repeat one.
inline bool GetPath(void *, xyLoc start, xyLoc goal, std::vector<xyLoc> &path) {
    path = {start, {start.x + (getenv("FAULT") ? 0.5 : rounding_error), goal.y}, goal, goal};
    return true;
}

inline std::string GetName() {
    return "elbow";
}
