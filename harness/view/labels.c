#include "view/labels.h"

#include "system/failure.h"
#include "system/gnuplot.h"
#include "system/memory.h"
#include "system/plot_data.h"

#include <png.h>

void add_label(json_t *labels, int32_t x, int32_t y, bool is_heading, const char *text) {
    add_item(labels, "label_text", plot_text(text));
    add_item(labels, "label_x", json_integer(x));
    add_item(labels, "label_y", json_integer(y));
    add_item(labels, "is_heading", json_integer(is_heading));
}

bool paint_labels(pixel_area picture, json_t *labels) {
    set_variable(labels, "width", json_integer(picture.width));
    set_variable(labels, "height", json_integer(picture.height));
    gnuplot_job job = {.script = "labels.gp", .data = plot_code(labels), .format = "png"};
    if (!run_gnuplot_jobs(&job, 1))
        return false;
    png_image text = {.version = PNG_IMAGE_VERSION};
    OWNED uint8_t *greys = allocate((size_t)picture.width, (size_t)picture.height);
    const bool fits = png_image_begin_read_from_memory(&text, job.picture, job.size) &&
                      text.width == (uint32_t)picture.width &&
                      text.height == (uint32_t)picture.height;
    text.format = PNG_FORMAT_GRAY;
    if (!fits || !png_image_finish_read(&text, NULL, greys, 0, NULL)) {
        png_image_free(&text);
        return failure("cannot read the labels that gnuplot drew: %s",
                       *text.message ? text.message : "they have the wrong size");
    }
    for (size_t at = 0; at < (size_t)text.width * text.height; at++) {
        const int darkness = (UINT8_MAX - greys[at]) * DARKNESSES / (UINT8_MAX + 1);
        if (darkness)
            picture.pixels[at] = pixel_of(WALL_COLOUR, darkness);
    }
    return true;
}
