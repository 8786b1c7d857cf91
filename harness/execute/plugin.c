#include "execute/plugin.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"
#include "validate/kinds.h"

#include <dlfcn.h>
#include <string.h>

static bool has_usable_name(const mb_algorithm *algorithm) {
    if (!algorithm->name || !*algorithm->name)
        return false;
    return strcmp(printable_text(algorithm->name), algorithm->name) == 0;
}

static bool check_entry(const char *path, const mb_algorithm *algorithm) {
    if (!has_usable_name(algorithm))
        return failure("%s: an algorithm's name is missing or not printable UTF-8; set .name",
                       path);
    const char *name = algorithm->name;
    if ((unsigned)algorithm->kind >= KIND_COUNT)
        return failure("%s: %s is of no known kind; set .kind to an mb_kind", path, name);
    if (!algorithm->prepare ||
        !(is_field(algorithm) ? algorithm->fill != NULL : algorithm->query != NULL) ||
        !algorithm->release)
        return failure("%s: %s lacks a function; set .prepare, .%s and .release", path, name,
                       is_field(algorithm) ? "fill" : "query");
    if (!(algorithm->traits & (MB_MOVES_4 | MB_MOVES_8 | MB_MOVES_ANY)))
        return failure(
            "%s: %s takes no moves; put MB_MOVES_4, MB_MOVES_8 or MB_MOVES_ANY in .traits", path,
            name);
    const double diagonal = diagonal_length(algorithm->diagonal);
    if (algorithm->corner_rules >> CORNER_RULES || diagonal < 1 || diagonal > 2 ||
        diagonal_length(diagonal_of(diagonal)) != diagonal)
        return failure(
            "%s: %s names an unknown rule; set .corner_rules to bits such as 1 << MB_CORNERS_CUT, "
            "and .diagonal to a fraction from 1 to 2 with at most 6 decimals",
            path, name);
    if (algorithm->traits & ~kind_for(algorithm, FOUR_MOVES)->traits)
        return failure("%s: %s has traits that its kind cannot have; take these out of .traits: %s",
                       path, name,
                       traits_text(algorithm->traits & ~kind_for(algorithm, FOUR_MOVES)->traits));
    const mb_algorithm *textbook =
        algorithm->textbook ? mb_find_algorithm(algorithm->textbook) : NULL;
    if (algorithm->traits & MB_SAME_PATH &&
        (!textbook || textbook->kind != algorithm->kind ||
         algorithm->traits & ~textbook->traits & (MB_MOVES_4 | MB_MOVES_8 | MB_MOVES_ANY)))
        return failure("%s: %s has MB_SAME_PATH; set .textbook to a built-in search that takes the "
                       "same moves",
                       path, name);
    return true;
}

static bool check_plugin(const char *path, const mb_plugin *plugin) {
    if (!plugin)
        return failure("%s lacks the symbol mb_plugin_exports; end its source with "
                       "MB_PLUGIN(&your_algorithm);",
                       path);
    if (plugin->interface_version != MB_INTERFACE_VERSION)
        return failure("%s was built for interface version %u, not %d; build it again with this "
                       "mazebench's plugin.h",
                       path, plugin->interface_version, MB_INTERFACE_VERSION);
    if (!plugin->algorithms || !*plugin->algorithms)
        return failure("%s exports no algorithm; list one in MB_PLUGIN", path);
    for (const mb_algorithm *const *entry = plugin->algorithms; *entry; entry++)
        if (!check_entry(path, *entry))
            return false;
    return true;
}

const mb_plugin *load_plugin(const char *path) {
    /* Without a slash, dlopen would search the system's folders. */
    const char *local = format_text("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        record_failure("cannot load the plugin %s; build it with cc -shared -fPIC", dlerror());
        return NULL;
    }
    const mb_plugin *plugin = dlsym(library, "mb_plugin_exports");
    return check_plugin(path, plugin) ? plugin : NULL;
}
