#include "execute/catalog.h"

#include "execute/probe.h"
#include "system/failure.h"
#include "system/memory.h"
#include "system/output.h"

#include <string.h>

static const solver *look_up(const catalog *all, const char *name, size_t length) {
    for (size_t i = 0; i < all->count; i++) {
        const char *known = all->entries[i].algorithm->name;
        if (strncmp(known, name, length) == 0 && !known[length])
            return &all->entries[i];
    }
    return NULL;
}

const solver *catalog_look_up(const catalog *all, const char *name) {
    return look_up(all, name, strlen(name));
}

bool catalog_add_source(catalog *all, solver_origin origin, const char *source) {
    for (const char **file = source_files(origin, source); *file; file++)
        protect_input(*file);
    size_t count;
    const solver *found = probe_source(origin, source, &count);
    for (const solver *entry = found; entry < found + count; entry++) {
        const char *name = entry->algorithm->name;
        const solver *clash = catalog_look_up(all, name);
        if (clash)
            return failure("%s: the name %s is taken by %s; rename the algorithm", source, name,
                           clash->source ? clash->source : "a built-in algorithm");
        APPEND_KEPT(all->entries, all->count, *entry);
    }
    return count > 0;
}

bool catalog_open(catalog *all, const char *const *plugins, const char *const *commands) {
    *all = (catalog){0};
    for (const mb_algorithm *const *entry = mb_algorithms(mb_default_isa()); *entry; entry++)
        APPEND_KEPT(all->entries, all->count, built_in_solver(*entry));
    bool added = true;
    for (; added && plugins && *plugins; plugins++)
        added = catalog_add_source(all, ORIGIN_PLUGIN, *plugins);
    for (; added && commands && *commands; commands++)
        added = catalog_add_source(all, ORIGIN_EXTERNAL, *commands);
    return added;
}

const solver *catalog_find(const catalog *all, const char *name) {
    const solver *entry = catalog_look_up(all, name);
    if (!entry)
        record_failure("there is no algorithm '%s'; 'mazebench list' shows them all", name);
    return entry;
}

void catalog_add(catalog *chosen, const solver *entry) {
    if (!catalog_look_up(chosen, entry->algorithm->name))
        APPEND_KEPT(chosen->entries, chosen->count, *entry);
}

/* A plugin's name may hold a comma, so the longest known name at the front is taken. */
static const solver *take_name(const catalog *all, const char **names) {
    const char *list = *names + strspn(*names, " ");
    for (size_t length = strlen(list); length > 0; length--) {
        const bool ends_name = !list[length] || list[length] == ',';
        const solver *entry = ends_name ? look_up(all, list, length) : NULL;
        if (entry) {
            *names = list[length] ? list + length + 1 : NULL;
            return entry;
        }
    }
    const char *unknown = format_text("%.*s", (int)strcspn(list, ","), list);
    return catalog_find(all, unknown);
}

bool catalog_select(const catalog *all, const char *names, catalog *chosen) {
    *chosen = (catalog){0};
    for (size_t i = 0; !names && i < all->count; i++)
        catalog_add(chosen, &all->entries[i]);
    while (names) {
        const solver *entry = take_name(all, &names);
        if (!entry)
            return false;
        catalog_add(chosen, entry);
    }
    return true;
}
