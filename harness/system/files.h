/* Small files, read whole, and the names of files. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

/* The bytes and a closing 0, for the caller to free. NULL on failure. */
char *read_whole_file(const char *path, size_t *size);

/* With jansson's flags. NULL on failure, whose message ends with `way_out`. */
json_t *read_json(const char *path, size_t flags, const char *way_out);

/* The file appears whole or not at all. */
bool write_whole_file(const char *path, const void *bytes, size_t size);

/* What follows "KEY:" in a file of /proc, for the caller to free. NULL if there is none. */
char *read_proc_field(const char *path, const char *key);

/* In either case; `extension` starts with its dot. */
bool has_extension(const char *path, const char *extension);

/* The full path of a file that ships with the program, such as "datasets/quick.json". NULL on
 * failure. */
const char *find_resource(const char *relative_path);
