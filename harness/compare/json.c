/* A comparison as JSON, for other programs and for the history's cache. */
#include "compare/forms.h"

#include "system/memory.h"
#include "text/escape.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static const char *const failed_names[] = {"neither", "old", "new", "both", NULL};

static const struct {
    const char *key;
    size_t offset;
} figures[] = {{"ratio", offsetof(compared_case, ratio.value)},
               {"ratio_low", offsetof(compared_case, ratio.low)},
               {"ratio_high", offsetof(compared_case, ratio.high)},
               {"threshold", offsetof(compared_case, threshold)},
               {"old_ns", offsetof(compared_case, old_ns)},
               {"new_ns", offsetof(compared_case, new_ns.value)},
               {"old_expanded", offsetof(compared_case, old_expanded)},
               {"new_expanded", offsetof(compared_case, new_expanded)}};

/* JSON holds only UTF-8, and a file's name need not be. */
static json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    return string ? string : json_string(markup_text(text));
}

static void print_json(FILE *stream, const json_t *value) {
    OWNED char *text = must_have(json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
    fprintf(stream, "%s\n", text);
}

static json_t *case_as_json(const compared_case *shown) {
    json_t *object =
        must_have(json_pack("{s:o, s:s, s:s, s:o}", "case", json_text(shown->name), "verdict",
                            verdict_names[shown->verdict], "failed", failed_names[shown->failed],
                            "note", shown->note ? json_text(shown->note) : json_null()));
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const double figure = *(const double *)((const char *)shown + figures[i].offset);
        json_object_set_new(object, figures[i].key,
                            isfinite(figure) ? json_real(figure) : json_null());
    }
    return object;
}

void print_comparison_json(FILE *stream, const comparison *result) {
    json_t *cases = must_have(json_array());
    for (size_t i = 0; i < result->count; i++)
        json_array_append_new(cases, case_as_json(&result->cases[i]));
    json_auto_t *whole =
        must_have(json_pack("{s:s, s:s, s:o}", "conclusion", conclusion_text(result), "method",
                            result->method, "cases", cases));
    print_json(stream, whole);
}

/* -1 if it is none of them. */
static int place_among(const char *const *names, const json_t *name) {
    for (int i = 0; json_is_string(name) && names[i]; i++)
        if (strcmp(names[i], json_string_value(name)) == 0)
            return i;
    return -1;
}

static bool read_case(const json_t *object, comparison *result) {
    const char *name = json_string_value(json_object_get(object, "case"));
    const char *note = json_string_value(json_object_get(object, "note"));
    const int verdict = place_among(verdict_names, json_object_get(object, "verdict"));
    const int failed = place_among(failed_names, json_object_get(object, "failed"));
    if (!name || verdict < 0 || failed < 0)
        return false;
    compared_case *read = add_case(result, new_case(copy_text(name), (case_verdict)verdict));
    read->failed = (failed_sides)failed;
    read->note = note ? copy_text(note) : NULL;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const json_t *figure = json_object_get(object, figures[i].key);
        if (json_is_number(figure))
            *(double *)((char *)read + figures[i].offset) = json_number_value(figure);
    }
    return true;
}

bool read_comparison_json(const char *path, comparison *result) {
    json_auto_t *whole = json_load_file(path, 0, NULL);
    const json_t *cases = json_object_get(whole, "cases");
    bool is_read = json_is_array(cases);
    for (size_t i = 0; is_read && i < json_array_size(cases); i++)
        is_read = read_case(json_array_get(cases, i), result);
    return is_read;
}

void print_benchmark_json(FILE *stream, const comparison *result) {
    json_auto_t *entries = must_have(json_array());
    for (size_t i = 0; i < result->count; i++) {
        const interval time = result->cases[i].new_ns;
        if (!isfinite(time.value))
            continue;
        const double margin = (time.high - time.low) / 2;
        json_t *entry = json_pack("{s:o, s:s, s:f, s:s*}", "name", json_text(result->cases[i].name),
                                  "unit", "ns", "value", time.value, "range",
                                  isfinite(margin) ? format_text("± %.1f", margin) : NULL);
        if (json_array_append_new(entries, entry) != 0)
            out_of_memory();
    }
    print_json(stream, entries);
}
