#include "formats/text/text_grid.h"

#include "system/memory.h"
#include "text/values.h"

#include <stdlib.h>
#include <string.h>

void open_text_grid(text_grid *page, source *file, const maze_hints *hints) {
    *page = (text_grid){.file = file, .hints = hints};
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
    free(page->parsed.buffer);
    free(page->rows);
    free(page->layers);
    free(page->words);
    free(page->costs);
    free(page->prose.text);
}

bool is_wall_symbol(const text_grid *page, unsigned char symbol) {
    if (page->wall_number_count && page->separator != PACKED)
        return memchr(page->wall_numbers, symbol, page->wall_number_count);
    const char *usual = page->is_map ? "@OTW" : "#@%*Xx1█■⬛";
    return symbol != WORD_SYMBOL && symbol != SURPLUS_SYMBOL &&
           (symbol < FIRST_NAMED || !page->parsed.is_number[symbol]) &&
           strstr(page->hints->walls ? page->hints->walls : usual, page->parsed.names[symbol]);
}

bool is_marker_symbol(unsigned char symbol) {
    return symbol && strchr("SAGEFBsagefb", symbol);
}

const char *symbol_name(const text_grid *page, unsigned char symbol) {
    return printable_text(page->parsed.names[symbol]);
}

/* A bit for each of 64 symbols. The multiplication gathers the low bits of eight bytes. */
static uint64_t match(const unsigned char *symbols, unsigned char wanted) {
    typedef unsigned char bytes __attribute__((vector_size(16)));
    typedef uint64_t halves __attribute__((vector_size(16)));
    const uint64_t ones = UINT64_MAX / 0xFF, gather = 0x0102040810204080;
    uint64_t found = 0;
    for (int at = 0; at < 64; at += 16) {
        bytes some;
        memcpy(&some, symbols + at, sizeof some);
        const halves hits = (halves)(some == wanted);
        found |= ((hits[0] & ones) * gather >> 56 | (hits[1] & ones) * gather >> 56 << 8) << at;
    }
    return found;
}

/* Takes the symbol out of `left`, which has a bit for each column that is in no layer yet. */
static void add_layer(text_grid *page, unsigned char symbol, uint64_t *left) {
    APPEND(page->layers, page->layer_count, (layer){symbol, page->word_count});
    const size_t length = page->parsed.count;
    for (size_t col = 0; col < length; col += 64, left++) {
        const unsigned char *symbols = page->parsed.symbols + col;
        unsigned char last[64];
        if (length - col < 64)
            symbols = memcpy(memset(last, 0, sizeof last), symbols, length - col);
        const uint64_t found = *left ? match(symbols, symbol) & *left : 0;
        *left ^= found;
        APPEND(page->words, page->word_count, found);
    }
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

/* Leaves room for spacing and margins; the second pass checks the size that remains. */
bool keep_text_row(text_grid *page, text_row row) {
    APPEND(page->rows, page->row_count, row);
    return check_maze_size(page->file->name, page->row_count / 3, row.length / 3);
}

bool add_symbols(text_grid *page, span line) {
    if (!parse_row(&page->parsed, line, page->separator))
        return refuse_encoding(page->file);
    const unsigned char *symbols = page->parsed.symbols;
    text_row row = {page->file->line, page->layer_count, .length = page->parsed.count};
    const size_t words = (row.length + 63) / 64;
    OWNED uint64_t *left = memset(allocate(words + 1, sizeof *left), 0xFF, words * sizeof *left);
    if (words)
        left[words - 1] >>= -row.length & 63;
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
    if (count < page->row_count && page->rows[count].first_layer < page->layer_count) {
        page->layer_count = page->rows[count].first_layer;
        page->word_count = page->layers[page->layer_count].first_word;
    }
    page->row_count = count;
}

size_t next_column(const text_grid *page, const text_row *row, const layer *in, size_t col) {
    for (; col < row->length; col = (col | 63) + 1) {
        const uint64_t ahead = page->words[in->first_word + col / 64] >> col % 64;
        if (ahead)
            return col + (size_t)__builtin_ctzll(ahead);
    }
    return row->length;
}
