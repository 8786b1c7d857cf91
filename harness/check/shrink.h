#pragma once

#include "check/examine.h"

/* Makes a failed trial smaller for as long as it fails in the same way, and updates `result` to
 * match. False, with both as they were, if it does not fail in a process of its own. */
bool shrink_trial(const subject *tested, trial *failing, exam *result);
