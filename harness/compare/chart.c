/* Hands scripts/plots/comparison.gp its data. */
#include "compare/forms.h"

#include "system/gnuplot.h"
#include "system/memory.h"
#include "system/output.h"
#include "system/plot_data.h"

#include <fnmatch.h>
#include <math.h>

/* More would not fit a page. The worst come first, so they are the ones kept. */
enum { MOST_ROWS = 100 };

bool draw_comparison(const char *path, const comparison *result) {
    json_t *data = json_object();
    set_variable(data, "conclusion", plot_text(conclusion_text(result)));
    set_variable(data, "threshold",
                 json_real(isnan(result->threshold) ? 0 : 100 * result->threshold));
    set_variable(data, "case_count", json_integer((json_int_t)result->count));
    add_lines(data, "ratios", "");
    for (size_t i = 0; i < result->count && i < MOST_ROWS; i++) {
        const interval ratio = result->cases[i].ratio;
        add_item(data, "names", plot_text(result->cases[i].name));
        add_item(data, "verdicts", plot_text(verdict_names[result->cases[i].verdict]));
        if (isfinite(ratio.value))
            add_lines(data, "ratios",
                      format_text("%zu %g %g %g\n", i + 1, ratio.value, fmax(ratio.low, 0),
                                  fmin(ratio.high, 1e9)));
    }
    return run_gnuplot("comparison.gp", plot_code(data), path);
}

bool can_draw_comparison(const char *path) {
    if (!have_gnuplot() || fnmatch("*.@(svg|pdf|png)", path, FNM_EXTMATCH) != 0)
        return run_gnuplot("comparison.gp", "", path); /* fails, and says why */
    return can_write(path);
}
