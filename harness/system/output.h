/* Files that appear whole or not at all, and never in the place of an input. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define DRAFT_SUFFIX ".mazebench-draft"

typedef struct output {
    FILE *stream;
    const char *path;
    const char *draft; /* where the bytes go until committed; NULL for a device, a pipe or "-" */
    struct output *next;
} output;

/* A reader calls this for a file that the user named, or "-" for standard input. A folder stands
 * for every file that is already in it. */
void protect_input(const char *path);

/* Opens `path`, or standard output for "-". NULL on failure, as for an input or another open
 * output. The draft is removed if the program exits or is interrupted before the commit, so a
 * command that fails need not discard its outputs. */
output *output_open(const char *path);

/* Checks every write and puts the file in place. */
bool output_commit(output *file);

/* Leaves whatever was at the path. Accepts NULL, and an output that is committed. */
void output_discard(output *file);

/* Fails as output_open would, before the long work. */
bool can_write(const char *path);

/* Like mkdir -p. */
bool make_folder(const char *path);
