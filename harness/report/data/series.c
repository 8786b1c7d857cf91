#include "report/data/series.h"

#include "system/memory.h"

#include <stdlib.h>
#include <string.h>

/* These keep their style whatever else ran. Any other algorithm takes the next free one. */
static const char *const styled_names[] = {"bfs",
                                           "dfs",
                                           "astar",
                                           "bibfs",
                                           "dijkstra",
                                           "greedy",
                                           "jps",
                                           "block-astar",
                                           "hub-labels",
                                           "catalan",
                                           "count-monotone",
                                           "count-shortest",
                                           "catalan-formula",
                                           "catalan-recurrence",
                                           "field",
                                           "visibility",
                                           "theta"};

enum { NO_STYLE = COUNT_OF(styled_names) };

series *find_series(const series_list *all, const char *name) {
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->of[i].name, name) == 0)
            return &all->of[i];
    return NULL;
}

bool took_longer_paths(const result_row *row) {
    return row->status == RAN_OK && row->cost > row->optimal_cost * (1 + 1e-9) + 1e-5;
}

static series new_series(const result_row *row) {
    series made = {.name = row->algorithm,
                   .kind = row->kind,
                   .style = NO_STYLE,
                   .traits = row_traits(row),
                   .is_search = row_kind(row)->gives_paths,
                   .is_counter = row_kind(row)->gives_count,
                   .is_users = strcmp(row->origin, "built-in") != 0};
    for (size_t style = 0; style < NO_STYLE && !made.is_users; style++) {
        const bool is_textbook =
            strcmp(made.name, join_text(styled_names[style], "-textbook")) == 0;
        if (is_textbook || strcmp(made.name, styled_names[style]) == 0)
            made.style = style;
        made.is_textbook |= is_textbook;
    }
    return made;
}

static int by_style_and_name(const void *left, const void *right) {
    const series *a = left, *b = right;
    if (a->style != b->style)
        return a->style < b->style ? -1 : 1;
    return a->is_users != b->is_users ? a->is_users - b->is_users : strcmp(a->name, b->name);
}

series_list list_series(const results *table, const char *baseline) {
    series_list all = {KEPT_ARRAY(1, sizeof(series)), 0};
    for (size_t i = 0; i < table->count; i++)
        if (!find_series(&all, table->rows[i].algorithm))
            APPEND_KEPT(all.of, all.count, new_series(&table->rows[i]));
    qsort(all.of, all.count, sizeof *all.of, by_style_and_name);
    for (size_t i = 0, unstyled = 0; i < all.count; i++)
        if (all.of[i].style == NO_STYLE)
            all.of[i].style += unstyled++;
    const series *base = baseline ? find_series(&all, baseline) : NULL;
    for (size_t i = 0; i < table->count; i++) {
        const result_row *row = &table->rows[i];
        series *each = find_series(&all, row->algorithm);
        if (each->is_search && took_longer_paths(row) && row->ground == GROUND_PLAIN)
            each->traits &= ~(unsigned)MB_OPTIMAL;
        each->was_wrong |= row->status == RAN_WRONG;
        each->reference = each->textbook = find_series(&all, row->textbook);
        if (base)
            each->reference = each != base && each->kind == base->kind ? base : NULL;
    }
    return all;
}
