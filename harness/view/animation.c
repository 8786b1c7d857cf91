/* A frame holds only the pixels that changed, and is transparent elsewhere. Few pixels change more
 * than once, so the file's size depends on the picture's and not on the maze's. */
#include "view/animation.h"

#include "system/failure.h"
#include "system/memory.h"

#include <gif_lib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MOST_FRAMES = 100,
    /* In hundredths of a second. */
    SHORTEST_FRAME = 6,
    LONGEST_FRAME = 25,
    FIRST_FRAME = 50,
    LAST_FRAME = 250
};

/* The transparent pixel: the white of the scale of greys, which nothing is painted with. */
static const uint8_t UNCHANGED = WALL_COLOUR * DARKNESSES;

static int put_bytes(GifFileType *gif, const GifByteType *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, gif->UserData);
    return count;
}

static bool put_header(GifFileType *gif, pixel_area size) {
    GifColorType colours[PALETTE_SIZE];
    for (int pixel = 0; pixel < PALETTE_SIZE; pixel++) {
        const colour own = palette_colour(pixel);
        colours[pixel] = (GifColorType){own.red, own.green, own.blue};
    }
    const ColorMapObject palette = {PALETTE_SIZE, 8, false, colours};
    static const char application[] = "NETSCAPE2.0", repeat_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, size.width, size.height, 8, 0, &palette) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof application - 1, application) &&
           EGifPutExtensionBlock(gif, sizeof repeat_for_ever, repeat_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

/* `screen` is what the frames so far have left on view. */
static bool put_frame(GifFileType *gif, pixel_area frame, int delay, uint8_t *screen) {
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, UNCHANGED}, control);
    const int count = frame.width * frame.height;
    for (int at = 0; at < count; at++)
        screen[at] = frame.pixels[at] == screen[at] ? UNCHANGED : frame.pixels[at];
    const bool is_put = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                        EGifPutImageDesc(gif, 0, 0, frame.width, frame.height, false, NULL) &&
                        EGifPutLine(gif, screen, count);
    memcpy(screen, frame.pixels, (size_t)count);
    return is_put;
}

bool write_animation(FILE *stream, panel_figure *figure) {
    int error = E_GIF_ERR_NOT_ENOUGH_MEM;
    GifFileType *gif = must_have(EGifOpen(stream, put_bytes, &error));
    const uint64_t frames = MIN(figure->end_time, MOST_FRAMES);
    const int delay = MIN(MOST_FRAMES * SHORTEST_FRAME / (int)frames, LONGEST_FRAME);
    const pixel_area whole = figure->whole;
    const size_t size = (size_t)whole.width * (size_t)whole.height;
    OWNED uint8_t *screen = memset(allocate(size, 1), UNCHANGED, size);
    bool is_well = put_header(gif, whole) && put_frame(gif, whole, FIRST_FRAME, screen);
    for (uint64_t frame = 1; frame <= frames && is_well; frame++) {
        advance_panels(figure, figure->end_time * frame / frames);
        is_well = put_frame(gif, whole, frame < frames ? delay : LAST_FRAME, screen);
    }
    error = gif->Error;
    EGifCloseFile(gif, NULL);
    return is_well || failure("cannot make a GIF: %s", GifErrorString(error));
}
