/* What the symbols of a text maze mean. A maze is read in one pass, so a symbol that has no meaning
 * of its own is given a likely one, which is checked at the end. */
#include "formats/text/text_grid.h"

#include "system/memory.h"

#include <ctype.h>
#include <string.h>

enum { NO_SYMBOL = 0xFF };

static bool is_among(unsigned char symbol, const char *symbols) {
    return symbol && symbol < BOX_SYMBOL && strchr(symbols, symbol);
}

static bool is_wall(const text_grid *page, unsigned char symbol) {
    const char *usual = page->is_map ? "@OTW" : "#@%*Xx1";
    return symbol == WALL_SYMBOL ||
           is_among(symbol, page->hints->walls ? page->hints->walls : usual);
}

bool is_cell_symbol(const text_grid *page, unsigned char symbol) {
    return is_wall(page, symbol) || is_among(symbol, page->is_map ? ".GSE" : ".01") ||
           (page->doubtful.line && symbol == page->doubtful.symbol);
}

bool is_marker_symbol(unsigned char symbol) {
    return is_among(symbol, "SAGEFBsagefb");
}

meaning meaning_of(const text_grid *page, unsigned char symbol) {
    return (meaning)(__builtin_ctzll(page->meanings[symbol]) / 16);
}

static void give_meaning(text_grid *page, unsigned char symbol, meaning meant) {
    page->meanings[symbol] = UINT64_C(1) << 16 * meant;
    if (meant != MEANS_OTHER)
        page->usual[meant != MEANS_WALL] = symbol;
}

void open_alphabet(text_grid *page) {
    page->usual[0] = page->usual[1] = NO_SYMBOL;
    for (size_t symbol = 0; symbol < COUNT_OF(page->meanings); symbol++)
        give_meaning(page, (unsigned char)symbol, MEANS_OTHER);
    give_meaning(page, ' ', is_wall(page, ' ') ? MEANS_WALL : MEANS_BLANK);
}

static text_place place_at(const text_grid *page, size_t col) {
    return (text_place){page->file->line, page->row_count, col, page->parsed.symbols[col]};
}

static bool is_number(const text_grid *page, unsigned char symbol) {
    char name[24];
    name_symbol(&page->parsed, symbol, name);
    return symbol != WORD_SYMBOL && isdigit((unsigned char)name[*name == '-' && name[1]]);
}

static bool refuse_symbol(const text_grid *page, text_place place) {
    char name[24];
    name_symbol(&page->parsed, place.symbol, name);
    if (place.symbol == WORD_SYMBOL || iscntrl(place.symbol))
        return failure_at(page->file, place.line,
                          ", column %zu: '%s' is not a cell; correct or delete it", place.col + 1,
                          name);
    const bool among_numbers = is_number(page, place.symbol) &&
                               (!page->first_known.line || isdigit(page->first_known.symbol));
    if (page->hints->has_costs && is_number(page, place.symbol))
        return failure_at(page->file, place.line,
                          ", column %zu: '%s' is in a maze of characters; with --costs, write "
                          "every cell as a number, and walls as 0",
                          place.col + 1, name);
    return failure_at(page->file, place.line,
                      ", column %zu: '%s' has no meaning in this maze; %s, or list all the walls "
                      "with --wall CHARS and give any ends that it marks with --start and --goal",
                      place.col + 1, name,
                      among_numbers ? "give --costs if the numbers are costs" : "correct it");
}

bool place_marker(text_grid *page, size_t col) {
    const bool is_start = is_among(page->parsed.symbols[col], "SAsa2");
    const char *role = is_start ? "start" : "goal";
    text_place *mark = is_start ? &page->start : &page->goal;
    if (is_start ? page->hints->start_is_given : page->hints->goal_is_given)
        return true;
    if (mark->line) {
        const char symbol = (char)page->parsed.symbols[col];
        const char *as_wall = format_text(", unless it is the wall: then give --wall %c", symbol);
        return failure_at(page->file, page->file->line,
                          ", column %zu: '%c' marks a second %s, after the one at line %zu, column "
                          "%zu; remove one or choose with --%s ROW,COL%s",
                          col + 1, symbol, role, mark->line, mark->col + 1, role,
                          page->parsed.has_box_symbols ? " in rooms" : as_wall);
    }
    *mark = place_at(page, col);
    return true;
}

/* Until now the doubtful symbol was the only one, and was taken for the wall. */
static void make_doubtful_floor(text_grid *page) {
    if (page->word_count)
        memset(page->walls, 0, page->word_count * sizeof *page->walls);
    give_meaning(page, page->doubtful.symbol, MEANS_FLOOR);
    page->has_floor = true;
}

bool learn_symbol(text_grid *page, size_t col) {
    const text_place here = place_at(page, col);
    const unsigned char symbol = here.symbol;
    if (meaning_of(page, symbol) != MEANS_OTHER)
        return true;
    const bool is_known = is_cell_symbol(page, symbol);
    if (!is_known && is_marker_symbol(symbol) && !page->is_map)
        return place_marker(page, col);
    if (symbol == WORD_SYMBOL || iscntrl(symbol))
        return refuse_symbol(page, here);
    if (!is_known && (symbol == '2' || symbol == '3') && !page->is_map &&
        !page->numbered[symbol - '2'].line) {
        page->numbered[symbol - '2'] = here;
        return true;
    }
    bool means_wall = is_wall(page, symbol);
    if (page->hints->walls) {
        page->has_unnamed_floor |= !is_known;
    } else if (!is_known ||
               (page->first_known.line && !isdigit(symbol) != !isdigit(page->first_known.symbol))) {
        if (page->doubtful.line || page->is_map || symbol == FURTHER_SYMBOL) {
            const bool is_first_odder = page->doubtful.line && page->doubtful.symbol != '.';
            return refuse_symbol(page, is_first_odder ? page->doubtful : here);
        }
        page->doubtful = here;
        means_wall = is_known ? means_wall : !page->has_walls;
    } else if (!page->first_known.line) {
        page->first_known = here;
        if (page->doubtful.line && means_wall)
            make_doubtful_floor(page);
    }
    if (++page->symbol_count > 2 && page->doubtful.line)
        return refuse_symbol(page, page->doubtful);
    page->has_digits |= is_known && isdigit(symbol);
    *(means_wall ? &page->has_walls : &page->has_floor) = true;
    give_meaning(page, symbol, means_wall ? MEANS_WALL : MEANS_FLOOR);
    return true;
}

static bool is_single(const text_grid *page, text_place first) {
    return first.line && meaning_of(page, first.symbol) == MEANS_OTHER;
}

/* One 2 and one 3 are the ends. More of them are costs, or floor under --wall. */
static bool settle_numbered_ends(text_grid *page) {
    const text_place two = page->numbered[0], three = page->numbered[1];
    const bool has_start = is_single(page, two), has_goal = is_single(page, three);
    if ((has_start || page->hints->start_is_given) && (has_goal || page->hints->goal_is_given) &&
        (has_start || has_goal) && !page->start.line && !page->goal.line &&
        (page->has_digits || page->hints->walls)) {
        page->start = has_start && !page->hints->start_is_given ? two : page->start;
        page->goal = has_goal && !page->hints->goal_is_given ? three : page->goal;
        return page->hints->walls || !page->doubtful.line ||
               !is_number(page, page->doubtful.symbol) || refuse_symbol(page, page->doubtful);
    }
    return page->hints->walls || !(two.line || three.line) ||
           refuse_symbol(page, two.line ? two : three);
}

bool close_alphabet(text_grid *page, bool has_blank_floor, maze *result) {
    if (!settle_numbered_ends(page))
        return false;
    const text_place odd = page->doubtful;
    if (!odd.line)
        return true;
    /* Among 1s, another number is as likely a cost as the floor. */
    const bool may_be_cost =
        page->first_known.symbol == '1' && odd.symbol != '0' && is_number(page, odd.symbol);
    if (page->symbol_count + has_blank_floor != 2 || !page->has_walls ||
        !(page->has_floor || has_blank_floor) || may_be_cost)
        return refuse_symbol(page, odd);
    char name[24];
    name_symbol(&page->parsed, odd.symbol, name);
    add_reading(result, ", '%s' as %s", name,
                meaning_of(page, odd.symbol) == MEANS_WALL ? "wall" : "floor");
    return true;
}
