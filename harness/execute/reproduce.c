#include "execute/reproduce.h"

#include "formats/maze_file.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/stream.h"
#include "text/values.h"

#include <string.h>

/* More than this would make a command line hard to read. */
enum { MOST_LISTED_BYTES = 200 };

repetition repetition_of(const query_set *set, size_t step, const char *maze_word) {
    return (repetition){.maze_words = join_text(maze_word, is_terrain(set) ? " --costs" : ""),
                        .rule = set->rule,
                        .asked = set->steps[step]};
}

static const char *shared_options(const repetition *again, const char *option) {
    return format_text("%s --%s %s %s%s", again->solver_option, option, shell_word(again->name),
                       rule_options(again->rule),
                       again->timeout > 0 ? format_text(" --timeout %g", again->timeout) : "");
}

const char *solve_command_line(const repetition *again) {
    const query_step asked = again->asked;
    return format_text("mazebench solve %s%s --start %d,%d --goal %d,%d", again->maze_words,
                       shared_options(again, "algorithm"), asked.start.row, asked.start.col,
                       asked.goal.row, asked.goal.col);
}

const char *check_command_line(const repetition *again) {
    return format_text("mazebench check %s%s", again->maze_words,
                       shared_options(again, "algorithms"));
}

static void start_line(FILE *stream, const query_set *set, const query_step *step, mb_cell cell) {
    if (set->map_count > 1)
        fprintf(stream, "%u/", step->map + 1);
    fprintf(stream, "%d,%d", cell.row, cell.col);
}

static void write_edit(FILE *stream, const mb_grid *cells) {
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = 0; col < cells->cols; col++)
            fprintf(stream, "%c%u", col ? ',' : row ? ':' : '=', cell_cost(cells, row, col));
    fputc('\n', stream);
}

/* As --query takes them, one a line. Equal queries in a row are written as one, with a count. */
static char *list_steps(const query_set *set) {
    text_buffer lines;
    FILE *stream = open_text_stream(&lines);
    for (size_t first = 0, end = 1; first < set->count; first = end++) {
        const query_step *asked = &set->steps[first];
        while (end < set->count && is_same_query(set->steps[end], *asked) &&
               set->steps[end].edits.end == asked->edits.end && set->goal_count == 0)
            end++;
        for (uint32_t i = asked->edits.first; i < asked->edits.end; i++) {
            start_line(stream, set, asked, set->edits[i].first);
            write_edit(stream, &set->edits[i].cells);
        }
        start_line(stream, set, asked, asked->start);
        if (asked->goals.first == asked->goals.end)
            fprintf(stream, ":%d,%d", asked->goal.row, asked->goal.col);
        for (uint32_t i = asked->goals.first; i < asked->goals.end; i++)
            fprintf(stream, "%c%d,%d", i == asked->goals.first ? ':' : '+', set->goals[i].row,
                    set->goals[i].col);
        if (end - first > 1)
            fprintf(stream, ":%zu", end - first);
        fputc('\n', stream);
    }
    fclose(stream);
    return keep(lines.bytes);
}

const char *save_set(const query_set *set, const char *stem, const char *stem_word) {
    const char *words = NULL;
    for (size_t i = 0; i < set->map_count; i++) {
        const char *ending = i ? format_text(".%zu.txt", i + 1) : ".txt";
        if (!write_maze(join_text(stem, ending), &set->maps[i]))
            return NULL;
        append_text(&words, "%s%s%s", i ? " " : "", stem_word, ending);
    }
    words = join_text(words, is_terrain(set) ? " --costs" : "");
    char *lines = list_steps(set);
    if (strlen(lines) > MOST_LISTED_BYTES)
        return write_whole_file(join_text(stem, ".queries"), lines, strlen(lines))
                   ? format_text("%s --queries %s.queries", words, stem_word)
                   : NULL;
    for (const char *line; *(line = strsep(&lines, "\n"));)
        append_text(&words, " --query %s", line);
    return words;
}
