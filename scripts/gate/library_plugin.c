/* Exports a build of the library as a plugin. It uses only the public interface, so that it links
 * with any commit's library. */
#include <mazebench/mazebench.h>

enum { MOST_ALGORITHMS = 256 };

static const mb_algorithm *exported[MOST_ALGORITHMS + 1];
const mb_plugin mb_plugin_exports = {MB_INTERFACE_VERSION, exported};

__attribute__((constructor)) static void export_algorithms(void) {
    const mb_algorithm *const *algorithms = mb_algorithms(mb_default_isa());
    for (size_t i = 0; i < MOST_ALGORITHMS && algorithms[i]; i++)
        exported[i] = algorithms[i];
}
