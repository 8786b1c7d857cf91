/* The plot scripts and suites that ship with the program. */
#pragma once

/* The full path of, say, "datasets/quick.json", for the caller to free. NULL on failure. */
char *find_resource(const char *relative_path);
