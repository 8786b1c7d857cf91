#include "report/entrant.h"

#include "system/memory.h"

#include <mazebench/mazebench.h>

#include <stdlib.h>
#include <string.h>

size_t find_entrant(const roster *entrants, const char *name) {
    for (size_t i = 0; i < entrants->count; i++)
        if (strcmp(entrants->list[i].name, name) == 0)
            return i;
    return NO_ENTRANT;
}

bool took_longer_paths(const result_row *row) {
    return row->status == ROW_OK && row->cost > row->optimal_cost * (1 + 1e-9);
}

/* The first built-in algorithm that has `name` as its textbook form, or NULL. */
static const mb_algorithm *tuned_form(const char *name) {
    for (const mb_algorithm *const *each = mb_algorithms(mb_default_isa()); *each; each++)
        if ((*each)->textbook && strcmp((*each)->textbook, name) == 0)
            return *each;
    return NULL;
}

/* Counts along the registry, so that a style does not depend on what else ran. Every plugin gets
 * the first number past its end. */
static size_t style_of(const char *name) {
    const mb_algorithm *tuned = tuned_form(name);
    size_t style = 0;
    for (const mb_algorithm *const *each = mb_algorithms(mb_default_isa());
         *each && *each != tuned && strcmp((*each)->name, name) != 0; each++)
        style += !tuned_form((*each)->name);
    return style;
}

static entrant new_entrant(const result_row *row) {
    const mb_algorithm *known = mb_find_algorithm(row->algorithm);
    const bool is_search = strcmp(row->kind, "search") == 0;
    return (entrant){.name = row->algorithm,
                     .kind = row->kind,
                     .is_search = is_search,
                     .is_inexact = is_search && known && !(known->traits & MB_OPTIMAL),
                     .style = style_of(row->algorithm),
                     .is_textbook = tuned_form(row->algorithm) != NULL};
}

static int by_style_and_name(const void *left, const void *right) {
    const entrant *a = left, *b = right;
    if (a->style != b->style)
        return a->style < b->style ? -1 : 1;
    return a->is_textbook != b->is_textbook ? a->is_textbook - b->is_textbook
                                            : strcmp(a->name, b->name);
}

roster list_entrants(const results *table) {
    roster entrants = {0};
    for (size_t i = 0; i < table->count; i++)
        if (find_entrant(&entrants, table->rows[i].algorithm) == NO_ENTRANT)
            APPEND(entrants.list, entrants.count, new_entrant(&table->rows[i]));
    if (!entrants.list)
        return entrants;
    qsort(entrants.list, entrants.count, sizeof *entrants.list, by_style_and_name);
    for (size_t i = 0, plugins = 0; i < entrants.count; i++)
        if (!mb_find_algorithm(entrants.list[i].name))
            entrants.list[i].style += plugins++;
    for (const result_row *row = table->rows; row < table->rows + table->count; row++) {
        entrant *each = &entrants.list[find_entrant(&entrants, row->algorithm)];
        each->is_inexact |= took_longer_paths(row);
        each->was_wrong |= row->status == ROW_WRONG;
        each->textbook = find_entrant(&entrants, row->textbook);
    }
    return entrants;
}
