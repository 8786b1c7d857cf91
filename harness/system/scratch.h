/* Temporary folders that go away however this program ends, even by SIGKILL. */
#pragma once

/* A new folder under $TMPDIR, or NULL if none can be made. */
const char *make_scratch_folder(void);

/* Removes the folder with all that it holds. Accepts NULL. */
void remove_scratch_folder(const char *path);
