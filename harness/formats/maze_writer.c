/* Every format is written so that read_maze gives the same grid back. */
#include "formats/maze_file.h"

#include "formats/image/image.h"
#include "formats/image/png_file.h"

#include "system/files.h"

#include "system/output.h"

#include <string.h>
#include <sys/param.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a grid's row doubles as a PNG's");

static const uint16_t *cost_row(const mb_grid *grid, size_t row) {
    return grid->costs + row * (size_t)grid->cols;
}

static uint16_t highest_cost(const mb_grid *grid) {
    uint16_t highest = 1;
    for (const uint16_t *cost = grid->costs; cost < cost_row(grid, (size_t)grid->rows); cost++)
        highest = MAX(*cost, highest);
    return highest;
}

/* A byte a cell, eight cells at a time; `spelling` is a wall and a floor. */
static void write_cells(FILE *stream, const mb_grid *grid, const char spelling[2], bool in_lines) {
    char groups[256][8];
    for (int cells = 0; cells < 256; cells++)
        for (int i = 0; i < 8; i++)
            groups[cells][i] = spelling[cells >> i & 1];
    const size_t cols = (size_t)grid->cols;
    OWNED char *line = allocate(cols + 8, 1);
    for (size_t row = 0; row < (size_t)grid->rows && !ferror(stream); row++) {
        const uint64_t *words = row_bits(grid, row);
        for (size_t col = 0; col < cols; col += 8)
            memcpy(line + col, groups[words[col / 64] >> col % 64 & 0xFF], 8);
        line[cols] = '\n';
        fwrite(line, 1, cols + in_lines, stream);
    }
}

/* fprintf would take most of the time that `generate` needs. */
static char *put_number(char *at, unsigned number) {
    char *const end = at + 1 + (number > 9) + (number > 99) + (number > 999) + (number > 9999);
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* `separator` is "" for packed digits. A lone number is followed by a comma, or it would read as
 * packed digits. */
static void write_costs(FILE *stream, const mb_grid *grid, const char *separator) {
    OWNED char *line = allocate((size_t)grid->cols + 1, sizeof "65535");
    for (size_t row = 0; row < (size_t)grid->rows && !ferror(stream); row++) {
        char *end = line;
        for (int32_t col = 0; col < grid->cols; col++) {
            if (col && *separator)
                *end++ = *separator;
            end = put_number(end, cost_row(grid, row)[col]);
        }
        if (grid->cols == 1 && *separator)
            *end++ = ',';
        *end++ = '\n';
        fwrite(line, 1, (size_t)(end - line), stream);
    }
}

typedef struct {
    const mb_grid *grid;
    size_t sample_bytes;
    uint8_t *samples;
} grey_rows;

/* PGM and PNG both put a sample's high byte first. */
static const uint8_t *grey_row(void *context, uint32_t y) {
    const grey_rows *rows = context;
    if (!rows->grid->costs)
        return (const uint8_t *)row_bits(rows->grid, y);
    const uint16_t *costs = cost_row(rows->grid, y);
    uint8_t *sample = rows->samples;
    for (int32_t col = 0; col < rows->grid->cols; col++) {
        if (rows->sample_bytes == 2)
            *sample++ = (uint8_t)(costs[col] >> 8);
        *sample++ = (uint8_t)costs[col];
    }
    return rows->samples;
}

static bool write_picture(FILE *stream, const mb_grid *grid, bool is_png) {
    const uint32_t width = (uint32_t)grid->cols, height = (uint32_t)grid->rows;
    OWNED uint8_t *samples = allocate(width, 2);
    grey_rows rows = {grid, grid->costs && highest_cost(grid) > UINT8_MAX ? 2 : 1, samples};
    const int depth = grid->costs ? 8 * (int)rows.sample_bytes : 1;
    const char *comment = grid->costs ? NULL : format_text(CELLS_COMMENT, width, height);
    if (is_png)
        return write_png(stream,
                         &(png_picture){width, height, NULL, grey_row, &rows, comment, depth});
    fprintf(stream, "P5\n# %s\n%u %u\n%d\n", comment ? comment : "costs, with 0 for a wall", width,
            height, depth == 16 ? UINT16_MAX : UINT8_MAX);
    if (!grid->costs)
        write_cells(stream, grid, "\0\xFF", false);
    for (uint32_t y = 0; grid->costs && y < height && !ferror(stream); y++)
        fwrite(grey_row(&rows, y), rows.sample_bytes, width, stream);
    return true;
}

static bool write_format(FILE *stream, const char *path, const mb_grid *grid) {
    if (has_extension(path, ".png") || has_extension(path, ".pgm"))
        return write_picture(stream, grid, has_extension(path, ".png"));
    if (has_extension(path, ".map")) {
        if (grid->costs)
            return failure("%s: a Moving AI map cannot hold costs; name a .pgm, .png, .csv or .txt "
                           "file",
                           path);
        fprintf(stream, "type octile\nheight %d\nwidth %d\nmap\n", grid->rows, grid->cols);
        write_cells(stream, grid, "@.", true);
    } else if (grid->costs) {
        write_costs(stream, grid,
                    has_extension(path, ".csv") ? ","
                    : highest_cost(grid) > 9    ? " "
                                                : "");
    } else {
        write_cells(stream, grid, "#.", true);
    }
    return true;
}

bool write_maze(const char *path, const mb_grid *grid) {
    output *file = output_open(path);
    if (file && write_format(file->stream, path, grid))
        return output_commit(file);
    output_discard(file);
    return false;
}
