/* Suites: JSON objects that name a sweep's settings. docs/sweep.md lists the keys. */
#pragma once

#include "plan/settings.h"

#include <jansson.h>

/* True for the name of a shipped suite, and for a file that starts like a JSON object and holds no
 * maze. */
bool is_suite(const char *operand);

/* A shipped suite's path, or else the operand itself. */
const char *suite_path(const char *operand);

/* NULL on failure. The caller drops the reference. */
json_t *load_suite(const char *path);

/* Replaces the settings that the suite names. `path` is its file's. */
bool apply_suite(const char *path, json_t *suite, const catalog *all, sweep_settings *settings);
