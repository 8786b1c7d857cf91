#include "view/labels.h"

#include "system/failure.h"
#include "system/gnuplot.h"
#include "system/memory.h"
#include "system/plot_data.h"

#include <png.h>

#include <stdlib.h>

void add_label(json_t *labels, int32_t y, int32_t x, bool is_heading, const char *text) {
    add_item(labels, "label_text", plot_text(text));
    add_item(labels, "label_x", json_integer(x));
    add_item(labels, "label_y", json_integer(y));
    add_item(labels, "is_heading", json_integer(is_heading));
}

static uint8_t *decode_greys(const gnuplot_job *job, int32_t width, int32_t height) {
    png_image picture = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&picture, job->picture, job->size) &&
        picture.width == (uint32_t)width && picture.height == (uint32_t)height) {
        picture.format = PNG_FORMAT_GRAY;
        uint8_t *greys = allocate(picture.width, picture.height);
        if (png_image_finish_read(&picture, NULL, greys, 0, NULL))
            return greys;
        free(greys);
    }
    record_failure("cannot read the labels that gnuplot drew: %s",
                   *picture.message ? picture.message : "they have the wrong size");
    png_image_free(&picture);
    return NULL;
}

uint8_t *draw_labels(json_t *labels, int32_t width, int32_t height) {
    set_variable(labels, "width", json_integer(width));
    set_variable(labels, "height", json_integer(height));
    gnuplot_job job = {.script = "labels.gp", .data = plot_code(labels), .format = "png"};
    return run_gnuplot_jobs(&job, 1) ? decode_greys(&job, width, height) : NULL;
}
