#include "system/plot_data.h"

#include "system/memory.h"
#include "text/escape.h"
#include "text/stream.h"

json_t *plot_text(const char *text) {
    return json_string(gnuplot_string(text));
}

void set_variable(json_t *data, const char *name, json_t *value) {
    json_object_set_new(data, name, value);
}

void add_item(json_t *data, const char *array, json_t *value) {
    if (!json_object_get(data, array))
        set_variable(data, array, json_array());
    json_array_append_new(json_object_get(data, array), value);
}

void add_lines(json_t *data, const char *block, const char *lines) {
    add_item(data, join_text("$", block), json_string(lines));
}

/* gnuplot divides whole numbers without a remainder, so a real must look like one. */
static void write_value(FILE *stream, const json_t *value) {
    if (json_is_string(value))
        fputs(json_string_value(value), stream);
    else
        fprintf(stream, json_is_real(value) ? "%.8e" : "%.0f", json_number_value(value));
}

const char *plot_code(json_t *data) {
    text_buffer code;
    FILE *stream = open_text_stream(&code);
    const char *name;
    json_t *value;
    json_object_foreach(data, name, value) {
        const size_t count = json_array_size(value);
        if (*name == '$') {
            fprintf(stream, "%s << END\n", name);
            for (size_t i = 0; i < count; i++)
                write_value(stream, json_array_get(value, i));
            fputs("END", stream);
        } else if (count > 0) {
            fprintf(stream, "array %s[%zu]", name, count);
            for (size_t i = 0; i < count; i++) {
                fprintf(stream, "\n%s[%zu] = ", name, i + 1);
                write_value(stream, json_array_get(value, i));
            }
        } else {
            fprintf(stream, "%s = ", name);
            write_value(stream, value);
        }
        fputc('\n', stream);
    }
    fclose(stream);
    json_decref(data);
    return keep(code.bytes);
}
