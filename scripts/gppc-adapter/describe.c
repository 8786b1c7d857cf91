/* Usage: describe NAME_FILE TRACK_FILE. Linked with an entry's library, it writes the entry's name
 * in the first, and in the second whether it is for the any-angle track. */
#include "entry_library.h"

#include <stdio.h>

static bool write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    const bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    return argc != 3 || !write_file(argv[1], mb_gppc_entry.name()) ||
           !write_file(argv[2], mb_gppc_entry.is_any_angle ? "true" : "false");
}
