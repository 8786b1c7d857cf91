/* The commonest colour and the one farthest from it are the two poles, and the darker is wall.
 * Every other tone is placed on the line between them, or found to lie off it. */
#include "formats/image/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Differences in one channel: what resizing or compressing may add, and what the eye takes for
 * another colour. */
enum { NOISE = 24, CONTRAST = 48 };
enum { UNKNOWN_GROUND = 205, FREE_GROUND = 254 }; /* the greys that ROS saves */
static const double PALEST_LINE = 0.3;            /* of a wall's darkness */

static colour grey_of(int level) {
    return (colour){{level, level, level}};
}

static int distance(colour one, colour other) {
    int most = 0;
    for (int channel = RED; channel < ALPHA; channel++)
        most = MAX(abs(one.of[channel] - other.of[channel]), most);
    return most;
}

static int distance_to_nearest(colour one, const colour *others, size_t count) {
    int least = INT32_MAX;
    for (size_t i = 0; i < count; i++)
        least = MIN(distance(one, others[i]), least);
    return least;
}

static int brightness(colour of) {
    return 77 * of.of[RED] + 150 * of.of[GREEN] + 29 * of.of[BLUE];
}

/* Green takes in sea green. Red is narrow enough to leave out orange and brown. */
static bool has_hue(colour of, maze_end wanted) {
    enum { VIVID = 56 };
    const int red = of.of[RED], green = of.of[GREEN], blue = of.of[BLUE];
    return wanted == MAZE_START ? green - red > VIVID && green - blue > VIVID / 2
                                : red - MAX(green, blue) > MAX(VIVID, 2 * abs(green - blue));
}

static pixel_box find_spot(const palette *tones, maze_end wanted) {
    const image *picture = tones->picture;
    bool is_wanted[TONES], occurs = false;
    for (int tone = 0; tone < TONES; tone++)
        occurs |= is_wanted[tone] = has_hue(picture->colours[tone], wanted);
    pixel_box box = {{INT32_MAX, INT32_MAX}, {0, 0}};
    const uint8_t *tone = picture->tones;
    for (int32_t y = 0; occurs && y < (int32_t)picture->height; y++)
        for (int32_t x = 0; x < (int32_t)picture->width; x++)
            if (is_wanted[*tone++])
                box = (pixel_box){{MIN(y, box.from[DOWN]), MIN(x, box.from[ACROSS])},
                                  {y + 1, MAX(x + 1, box.to[ACROSS])}};
    const int32_t widest = (int32_t)MAX(picture->width, picture->height) / 3;
    const bool is_spot = occurs && box_side(box, DOWN) <= widest && box_side(box, ACROSS) <= widest;
    return is_spot ? box : (pixel_box){{0}, {0}};
}

static bool is_mark(const palette *tones, colour of) {
    return (tones->spots[MAZE_START].to[DOWN] && has_hue(of, MAZE_START)) ||
           (tones->spots[MAZE_GOAL].to[DOWN] && has_hue(of, MAZE_GOAL));
}

static void count_tones(palette *tones) {
    const image *picture = tones->picture;
    uint32_t counts[4][TONES] = {{0}}; /* in four parts, since adding to one count is slow */
    for (size_t i = 0, pixels = (size_t)picture->width * picture->height; i < pixels; i++)
        counts[i % 4][picture->tones[i]]++;
    int used = 0, usual = 0;
    for (int tone = 0; tone < TONES; tone++) {
        const colour own = picture->colours[tone];
        tones->counts[tone] = counts[0][tone] + counts[1][tone] + counts[2][tone] + counts[3][tone];
        used += tones->counts[tone] > 0;
        usual += tones->counts[tone] &&
                 !distance_to_nearest(
                     own, (colour[]){grey_of(0), grey_of(UNKNOWN_GROUND), grey_of(FREE_GROUND)}, 3);
    }
    tones->tolerance = used > 12 ? NOISE : NOISE / 3; /* resizing and compressing make many tones */
    tones->is_from_ros = used == usual && tones->counts[FREE_GROUND / 2] &&
                         (tones->counts[UNKNOWN_GROUND / 2] || !strcmp(picture->format, "PGM"));
}

static void find_main_colours(palette *tones) {
    const colour *colours = tones->picture->colours;
    while (tones->main_count < COUNT_OF(tones->main)) {
        uint64_t most = 0;
        for (int tone = 0; tone < TONES; tone++)
            if (tones->counts[tone] > most && !is_mark(tones, colours[tone]) &&
                distance_to_nearest(colours[tone], tones->main, tones->main_count) >
                    tones->tolerance) {
                most = tones->counts[tone];
                tones->main[tones->main_count] = colours[tone];
            }
        if (!most)
            return;
        tones->main_count++;
    }
}

/* The colour that differs most from the ground, or else its opposite. The farthest eighth of the
 * pixels that stand out is passed over, since it may be noise or lettering. */
static colour farthest_from(const palette *tones, colour ground) {
    uint64_t counts[UINT8_MAX + 1] = {0}, total = 0, seen = 0;
    colour examples[UINT8_MAX + 1];
    for (int tone = 0; tone < TONES; tone++) {
        const colour own = tones->picture->colours[tone];
        const int apart = distance(own, ground);
        if (tones->counts[tone] && apart >= CONTRAST && !is_mark(tones, own)) {
            counts[apart] += tones->counts[tone];
            total += tones->counts[tone];
            examples[apart] = own;
        }
    }
    for (int apart = UINT8_MAX; apart >= CONTRAST; apart--)
        if (counts[apart] && 8 * (seen += counts[apart]) > total)
            return examples[apart];
    return grey_of(brightness(ground) < brightness(grey_of(128)) ? UINT8_MAX : 0);
}

/* How far a colour is along the line from `light` to `dark`, or NaN if it is off the line. */
static double darkness_of(colour own, colour light, colour dark) {
    double along = 0, length = 0;
    for (int channel = RED; channel < ALPHA; channel++) {
        const int step = dark.of[channel] - light.of[channel];
        along += step * (own.of[channel] - light.of[channel]);
        length += step * step;
    }
    colour blend = light;
    for (int channel = RED; channel < ALPHA; channel++)
        blend.of[channel] += (int)(along / length * (dark.of[channel] - light.of[channel]));
    return distance(own, blend) > CONTRAST ? NAN : along / length;
}

static void judge_by_poles(palette *tones) {
    const colour poles[] = {tones->main[0], farthest_from(tones, tones->main[0])};
    const bool is_dark_first = brightness(poles[0]) < brightness(poles[1]);
    for (int tone = 0; tone < TONES; tone++) {
        const colour own = tones->picture->colours[tone];
        tones->darkness[tone] = darkness_of(own, poles[is_dark_first], poles[!is_dark_first]);
        tones->is_sure[tone] = distance_to_nearest(own, poles, 2) <= tones->tolerance;
    }
}

/* A grey from 0 to 255, or RRGGBB. */
static bool parse_colour(const char *text, colour *parsed) {
    text += *text == '#';
    const bool is_grey = strlen(text) != 6;
    char *end;
    const int value = (int)(strtoul(text, &end, is_grey ? 10 : 16) & INT32_MAX);
    *parsed =
        is_grey ? grey_of(value) : (colour){{value >> 16 & 0xFF, value >> 8 & 0xFF, value & 0xFF}};
    return end > text && !*end && value <= (is_grey ? 0xFF : 0xFFFFFF);
}

/* A tone goes with the nearest of the colours that are named and the main ones that are not. In a
 * blurred picture, floor that is a blend of the ground and a wall may be a thin line gone pale. */
static bool judge_by_name(palette *tones, const char *list) {
    colour *walls = KEPT_ARRAY(strlen(list) + 1, sizeof *walls), floors[COUNT_OF(tones->main)];
    size_t wall_count = 0, floor_count = 0;
    bool is_parsed = true;
    for (char *rest = copy_text(list), *word; (word = strsep(&rest, ","));)
        is_parsed &= parse_colour(word, &walls[wall_count++]);
    for (size_t i = 0; i < tones->main_count; i++)
        if (distance_to_nearest(tones->main[i], walls, wall_count) > tones->tolerance)
            floors[floor_count++] = tones->main[i];
    for (size_t i = 0; i < wall_count; i++)
        for (maze_end each = MAZE_START; each < MAZE_ENDS; each++)
            if (has_hue(walls[i], each))
                tones->spots[each] = (pixel_box){{0}, {0}};
    bool occurs = false;
    for (int tone = 0; tone < TONES; tone++) {
        const colour own = tones->picture->colours[tone];
        const int apart = distance_to_nearest(own, walls, wall_count);
        occurs |= tones->counts[tone] && apart <= CONTRAST;
        const bool is_wall = apart <= distance_to_nearest(own, floors, floor_count);
        bool is_blend = false;
        for (size_t i = 0; i < wall_count && !is_wall && tones->tolerance == NOISE; i++)
            is_blend |= darkness_of(own, *floors, walls[i]) >= PALEST_LINE;
        tones->darkness[tone] = is_blend ? PALEST_LINE : is_wall;
        tones->is_sure[tone] = !is_blend;
        tones->has_third_colour |= tones->counts[tone] && floor_count > 1 && tone >= GREYS;
    }
    return (is_parsed && occurs) || failure("%s has no colour '%s'; leave out --wall, or give %s",
                                            tones->picture->file->name, list, colour_advice(tones));
}

bool read_palette(const image *picture, const char *walls, palette *tones) {
    *tones = (palette){.picture = picture};
    if (!picture->tones) {
        tones->main[tones->main_count++] = grey_of(0);
        tones->main[tones->main_count++] = grey_of(UINT8_MAX);
        return true;
    }
    count_tones(tones);
    for (maze_end each = MAZE_START; each < MAZE_ENDS; each++)
        tones->spots[each] = find_spot(tones, each);
    find_main_colours(tones);
    if (!walls && tones->is_from_ros && tones->main_count > 1)
        walls = "0,205";
    if (!walls)
        judge_by_poles(tones);
    else if (!judge_by_name(tones, walls))
        return false;
    for (int tone = 0; tone < TONES; tone++)
        if (is_mark(tones, picture->colours[tone])) {
            tones->darkness[tone] = NAN;
            tones->is_sure[tone] = true;
        } else if (tones->counts[tone]) {
            tones->has_doubts |= !tones->is_sure[tone];
            tones->has_third_colour |= isnan(tones->darkness[tone]);
        }
    return true;
}

static mb_grid find_pixels(const image *picture, const bool is_wanted[TONES]) {
    const mb_grid found = new_map((int32_t)picture->height, (int32_t)picture->width, false);
    const size_t width = picture->width;
    const uint8_t *tone = picture->tones;
    OWNED bool *row = allocate(width, sizeof *row);
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t x = 0; x < width; x++)
            row[x] = is_wanted[*tone++];
        pack_bytes(row, width, true, row_bits(&found, y));
    }
    return found;
}

mb_grid find_floor(const palette *tones, wall_rule rule) {
    if (!tones->picture->tones) {
        mb_grid light = copy_map(&tones->picture->bits);
        if (rule == LIGHT_LINES)
            invert_map(&light);
        return light;
    }
    bool is_floor[TONES];
    for (int tone = 0; tone < TONES; tone++) {
        const double ink = rule == LIGHT_LINES ? 1 - tones->darkness[tone] : tones->darkness[tone];
        is_floor[tone] = isnan(ink) || ink < (rule == DARKER_HALF ? 0.5 : PALEST_LINE);
    }
    return find_pixels(tones->picture, is_floor);
}

mb_grid find_sure(const palette *tones, bool with_blends) {
    bool is_wanted[TONES];
    for (int tone = 0; tone < TONES; tone++)
        is_wanted[tone] = tones->is_sure[tone] || (with_blends && !isnan(tones->darkness[tone]));
    return find_pixels(tones->picture, is_wanted);
}

const char *colour_advice(const palette *tones) {
    const char *list = "";
    for (const colour *each = tones->main; each < tones->main + tones->main_count; each++) {
        const int *of = each->of;
        append_text(&list, "%s%s", *list ? "," : "",
                    distance(*each, grey_of(*of)) ? format_text("%02x%02x%02x", *of, of[1], of[2])
                                                  : format_text("%d", *of));
    }
    const bool may_be_costs = tones->picture->tones && !tones->has_third_colour &&
                              strcmp(tones->picture->format, "JPEG") != 0;
    return format_text("--wall with those of its main colours %s that are walls (the commonest is "
                       "first; 0 is black, 255 white, and six digits are RRGGBB)%s",
                       list, may_be_costs ? ", or --costs if its greys are costs" : "");
}
