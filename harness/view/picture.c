#include "view/picture.h"

#include "formats/image/png_file.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/gnuplot.h"
#include "system/output.h"
#include "view/animation.h"

static const canvas_size full_size = {1100, LONGEST_PICTURE_SIDE}, thumbnail_size = {520, 520};

static bool is_animated(const char *path) {
    return has_extension(path, ".gif");
}

static bool has_panels(const char *path, const solved_maze *solved) {
    return solved->count > 1 || is_animated(path) || solved->solutions->goals;
}

static bool can_label(const char *path) {
    return have_gnuplot() ||
           failure("cannot label %s without gnuplot; install it (apt install gnuplot-nox)", path);
}

bool check_field_picture_name(const char *path) {
    return has_extension(path, ".png")
               ? can_label(path)
               : failure("--picture needs a name that ends in .png, not '%s'", path);
}

bool check_picture_name(const char *path, size_t solution_count) {
    if (!has_extension(path, ".png") && !is_animated(path))
        return failure("--picture needs a name that ends in .png or .gif, not '%s'", path);
    return (solution_count == 1 && !is_animated(path)) || can_label(path);
}

int32_t picture_blocks(const char *path, const solved_maze *solved) {
    return has_panels(path, solved) ? panel_size(solved, is_animated(path)).longest_side
                                    : full_size.longest_side;
}

static bool write_rows(FILE *stream, png_picture rows) {
    png_color palette[PALETTE_SIZE];
    for (int pixel = 0; pixel < PALETTE_SIZE; pixel++) {
        const colour own = palette_colour(pixel);
        palette[pixel] = (png_color){own.red, own.green, own.blue};
    }
    rows.palette = palette;
    return write_png(stream, &rows);
}

static bool write_and_close(FILE *stream, canvas *painter) {
    const bool is_written =
        write_rows(stream, (png_picture){(uint32_t)painter->width, (uint32_t)painter->height,
                                         .row = paint_row, .context = painter});
    close_canvas(painter);
    return is_written;
}

static const uint8_t *final_row(void *context, uint32_t y) {
    const panel_figure *drawn = context;
    return drawn->finished + (size_t)y * (size_t)drawn->width;
}

bool write_picture(FILE *stream, const char *path, const solved_maze *solved) {
    if (!has_panels(path, solved)) {
        const scene shown = scene_of(solved->given, solved->solutions);
        canvas painter = open_canvas(&shown, full_size);
        add_path(&painter);
        return write_and_close(stream, &painter);
    }
    panel_figure drawn;
    const bool is_written =
        draw_panels(solved, is_animated(path), &drawn) &&
        (is_animated(path)
             ? write_animation(stream, &drawn)
             : write_rows(stream, (png_picture){(uint32_t)drawn.width, (uint32_t)drawn.height,
                                                .row = final_row, .context = &drawn}));
    free_panels(&drawn);
    return is_written;
}

bool write_grid_picture(const char *path, const mb_grid *grid) {
    output *file = output_open(path);
    if (!file)
        return false;
    const scene bare = {.grid = grid};
    canvas painter = open_canvas(&bare, thumbnail_size);
    if (write_and_close(file->stream, &painter))
        return output_commit(file);
    output_discard(file);
    return false;
}
