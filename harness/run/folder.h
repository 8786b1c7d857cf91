/* A run's folder, which one command writes at a time. A lock lasts until the command ends. */
#pragma once

#include <stdbool.h>

/* Whether it has a run.json. */
bool holds_run(const char *folder);

/* Makes a folder under results/ that is named for the time. */
const char *make_new_folder(void);

/* Makes and locks the folder. Refuses one that holds anything but a run. */
bool claim_folder(const char *path);

/* Locks a folder that exists, whatever it holds: against all others for a writer, and against
 * writers for a reader, who needs no right to write there. */
bool lock_folder(const char *path, bool is_writer);

/* Copies the files in one run's subfolder to another's. */
bool copy_subfolder(const char *from, const char *to, const char *name);
