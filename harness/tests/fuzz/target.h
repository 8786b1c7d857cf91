/* What the fuzz targets share. They write files in the current folder. */
#pragma once

#include <locale.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds)
        abort();
}

static inline void save_input(const char *path, const void *data, size_t size) {
    setlocale(LC_CTYPE, "C.UTF-8");
    remove(path); /* rewriting a file makes some file systems wait for the disk */
    FILE *file = fopen(path, "w");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}
