#include "view/picture.h"

#include "formats/image/png_file.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/gnuplot.h"
#include "view/animation.h"

enum { WISHED_PICTURE_SIDE = 1100, THUMBNAIL_SIDE = 520 };

static bool is_animated(const char *path) {
    return has_extension(path, ".gif");
}

static bool has_panels(const char *path, const solved_maze *solved) {
    return solved->count > 1 || is_animated(path) || solved->asked.goals;
}

output *open_picture(const char *path, const solved_maze *solved) {
    const bool can_move = !solved->asked.goals;
    if (!has_extension(path, ".png") && !(can_move && is_animated(path)))
        record_failure("--picture needs a name that ends in .png%s, not '%s'",
                       can_move ? " or .gif" : "", path);
    else if (has_panels(path, solved) && !have_gnuplot())
        record_failure("cannot label %s without gnuplot; install it (apt install gnuplot-nox)",
                       path);
    else
        return output_open(path);
    return NULL;
}

static canvas canvas_for(const char *path, const solved_maze *solved) {
    return has_panels(path, solved)
               ? panel_canvas(solved, is_animated(path))
               : fit_canvas(&solved->given.grid, WISHED_PICTURE_SIDE, LONGEST_PICTURE_SIDE);
}

int32_t picture_block(const char *path, const solved_maze *solved) {
    return canvas_for(path, solved).block;
}

static const uint8_t *row_of(void *area, uint32_t y) {
    return pixel_at(*(pixel_area *)area, 0, (int32_t)y);
}

static bool write_still(FILE *stream, pixel_area area) {
    png_color palette[PALETTE_SIZE];
    for (int pixel = 0; pixel < PALETTE_SIZE; pixel++) {
        const colour own = palette_colour(pixel);
        palette[pixel] = (png_color){own.red, own.green, own.blue};
    }
    return write_png(stream, &(png_picture){.width = (uint32_t)area.width,
                                            .height = (uint32_t)area.height,
                                            .palette = palette,
                                            .row = row_of,
                                            .context = &area});
}

static bool write_scene(FILE *stream, canvas target, const scene *shown, bool has_search) {
    OWNED uint8_t *pixels = allocate((size_t)target.area.width, (size_t)target.area.height);
    target.area.pixels = pixels;
    paint_ground(&target, shown);
    if (has_search) {
        paint_explored(&target, &shown->explored, shown->explored.length);
        paint_path(&target, shown);
        paint_ends(&target, shown);
    }
    return write_still(stream, target.area);
}

bool write_picture(FILE *stream, const char *path, const solved_maze *solved) {
    if (!has_panels(path, solved))
        return write_scene(stream, canvas_for(path, solved), &solved->solutions->drawn, true);
    panel_figure figure;
    if (!open_panels(solved, is_animated(path), &figure))
        return false;
    if (is_animated(path))
        return write_animation(stream, &figure);
    advance_panels(&figure, figure.end_time);
    return write_still(stream, figure.whole);
}

bool write_grid_picture(const char *path, const mb_grid *grid) {
    const canvas target = fit_canvas(grid, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    output *file = output_open(path);
    return file && write_scene(file->stream, target, &(scene){.grid = grid}, false) &&
           output_commit(file);
}
