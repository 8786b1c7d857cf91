/* Any-angle paths: straight segments between the corners of cells, tested in whole numbers. */
#pragma once

#include "validate/kinds.h"

/* Checks that the waypoints lead from the start to the goal, and sums up the path. */
bool walk_segments(const given_answer *given, answer_summary *path, fault *wrong);
