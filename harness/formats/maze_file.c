#include "formats/maze_file.h"

#include "formats/dialects.h"
#include "system/memory.h"
#include "system/output.h"

#include <string.h>

static bool read_any_format(source *file, const maze_hints *hints, maze *result) {
    if (starts_png(file))
        return read_png_maze(file, hints->cell_pixels, result);
    sheet page;
    sheet_open(&page, file, hints);
    const bool is_read = read_text_maze(&page, result);
    sheet_close(&page);
    return is_read;
}

bool read_maze(const char *path, const maze_hints *hints, maze *result) {
    *result = (maze){0};
    source file;
    const bool is_read = source_open(&file, path) && read_any_format(&file, hints, result);
    source_close(&file);
    if (!is_read)
        mb_grid_destroy(&result->grid);
    return is_read;
}

static void write_rows(FILE *stream, const mb_grid *grid, char wall) {
    char spelling[256][8];
    for (int cells = 0; cells < 256; cells++)
        for (int i = 0; i < 8; i++)
            spelling[cells][i] = (char)(cells >> i & 1 ? '.' : wall);
    const size_t cols = (size_t)grid->cols;
    OWNED char *line = allocate(cols + 8, 1);
    for (size_t row = 0; row < (size_t)grid->rows && !ferror(stream); row++) {
        const uint64_t *words = grid->bits + row * grid->stride;
        for (size_t col = 0; col < cols; col += 8)
            memcpy(line + col, spelling[words[col / 64] >> col % 64 & 0xFF], 8);
        line[cols] = '\n';
        fwrite(line, 1, cols + 1, stream);
    }
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool write_maze(const char *path, const mb_grid *grid) {
    output *file = output_open(path);
    if (!file)
        return false;
    if (has_extension(path, ".map")) {
        fprintf(file->stream, "type octile\nheight %d\nwidth %d\nmap\n", grid->rows, grid->cols);
        write_rows(file->stream, grid, '@');
    } else if (!has_extension(path, ".png")) {
        write_rows(file->stream, grid, '#');
    } else if (!write_png_maze(file->stream, grid)) {
        output_discard(file);
        return false;
    }
    return output_commit(file);
}
