#include "formats/text/text_grid.h"

#include "text/values.h"

#include <stdlib.h>
#include <string.h>

void open_text_grid(text_grid *page, source *file, const maze_hints *hints) {
    *page = (text_grid){.file = file, .hints = hints, .layers = make_room(NULL, 0, sizeof(layer))};
    open_symbols(&page->parsed);
    for (char *rest = hints->walls ? copy_text(hints->walls) : NULL, *word;
         (word = strsep(&rest, ","));) {
        const unsigned char symbol = field_symbol(&page->parsed, (span){word, strlen(word)});
        if (!page->parsed.is_number[symbol] ||
            page->wall_number_count == COUNT_OF(page->wall_numbers)) {
            page->wall_number_count = 0;
            break;
        }
        page->wall_numbers[page->wall_number_count++] = symbol;
    }
}

void close_text_grid(text_grid *page) {
    for (size_t i = 0; i < page->layer_count; i++)
        free(page->layers[i].bits);
    free(page->parsed.buffer);
    free(page->rows);
    free(page->layers);
    free(page->costs);
    free(page->prose.text);
}

bool is_wall_symbol(const text_grid *page, unsigned char symbol) {
    if (page->wall_number_count && page->separator != PACKED)
        return memchr(page->wall_numbers, symbol, page->wall_number_count);
    const char *walls = page->hints->walls ? page->hints->walls : "#@%*Xx1█■⬛";
    return symbol != WORD_SYMBOL && symbol != SURPLUS_SYMBOL &&
           (symbol < FIRST_NAMED || !page->parsed.is_number[symbol]) &&
           strstr(walls, page->parsed.names[symbol]);
}

bool is_marker_symbol(unsigned char symbol) {
    return symbol && strchr("SAGEFBsagefb", symbol);
}

const char *symbol_name(const text_grid *page, unsigned char symbol) {
    return printable_text(page->parsed.names[symbol]);
}

/* Takes the symbol out of `left`, which has a bit for each column that is in no layer yet. */
static void add_layer(text_grid *page, unsigned char symbol, uint64_t *left) {
    const size_t words = page->parsed.count / 64 + 1;
    uint64_t *bits = allocate(words, sizeof *bits);
    pack_bytes(page->parsed.symbols, page->parsed.count, symbol, bits);
    APPEND(page->layers, page->layer_count, (layer){symbol, bits});
    for (size_t word = 0; word < words; word++)
        left[word] ^= bits[word];
}

static void measure_row(text_row *row, const uint64_t *filled) {
    const uint64_t even_columns = UINT64_MAX / 3;
    uint64_t all = 0;
    for (size_t col = 0; col < row->length; col += 64, filled++) {
        if (!*filled)
            continue;
        if (!all)
            row->filled_start = col + (size_t)__builtin_ctzll(*filled);
        row->filled_end = col + 64 - (size_t)__builtin_clzll(*filled);
        row->filled += *filled == UINT64_MAX ? 64 : (size_t)__builtin_popcountll(*filled);
        all |= *filled;
    }
    row->alternates = !(all & even_columns) || !(all & ~even_columns);
}

/* The text may be three times the size of the largest maze, to leave room for spacing and margins.
 * The second pass checks the maze itself. */
bool keep_text_row(text_grid *page, text_row row) {
    APPEND(page->rows, page->row_count, row);
    return check_maze_size(page->file->name, page->row_count / 3, row.length / 3);
}

bool add_symbols(text_grid *page, span line) {
    if (!parse_row(&page->parsed, line, page->separator))
        return refuse_encoding(page->file);
    const unsigned char *symbols = page->parsed.symbols;
    text_row row = {page->file->line, page->layer_count, .length = page->parsed.count};
    const size_t words = row.length / 64 + 1;
    OWNED uint64_t *left = memset(allocate(words, sizeof *left), 0xFF, words * sizeof *left);
    left[words - 1] = (UINT64_C(1) << row.length % 64) - 1;
    if (memchr(symbols, ' ', row.length))
        add_layer(page, ' ', left);
    measure_row(&row, left);
    for (size_t word = 0; word < words; word++)
        while (left[word])
            add_layer(page, symbols[64 * word + (size_t)__builtin_ctzll(left[word])], left);
    row.layer_end = page->layer_count;
    return keep_text_row(page, row);
}

void drop_rows(text_grid *page, size_t count) {
    while (count < page->row_count && page->layer_count > page->rows[count].first_layer)
        free(page->layers[--page->layer_count].bits);
    page->row_count = count;
}

size_t next_column(const text_row *row, const layer *in, size_t col) {
    for (; col < row->length; col = (col | 63) + 1) {
        const uint64_t ahead = in->bits[col / 64] >> col % 64;
        if (ahead)
            return col + (size_t)__builtin_ctzll(ahead);
    }
    return row->length;
}
