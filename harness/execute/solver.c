#include "execute/solver.h"

#include "system/memory.h"
#include "text/values.h"

#include <popt.h>
#include <sys/stat.h>

const char *origin_name(solver_origin origin) {
    static const char *const names[] = {"built-in", "plugin", "solver"};
    return names[origin];
}

const char *solver_option(const solver *named) {
    if (named->origin == ORIGIN_BUILT_IN)
        return "";
    return format_text(" --%s %s", origin_name(named->origin), shell_word(named->source));
}

const char **source_files(solver_origin origin, const char *source) {
    const char **words = NULL;
    int count = 0, kept = 0;
    if (origin == ORIGIN_EXTERNAL && poptParseArgvString(source, &count, &words) == 0) {
        struct stat about;
        for (int i = 0; i < count; i++)
            if (stat(words[i], &about) == 0 && S_ISREG(about.st_mode))
                words[kept++] = words[i];
        words[kept] = NULL;
        return keep(words);
    }
    words = KEPT_ARRAY(2, sizeof *words);
    *words = origin == ORIGIN_PLUGIN ? source : NULL;
    return words;
}
