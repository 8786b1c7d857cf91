#include "execute/reproduce.h"

#include "system/memory.h"
#include "text/stream.h"
#include "text/values.h"

/* Well within the length that a command line may have. */
enum { MOST_LISTED_QUERIES = 10000 };

repetition repetition_of(const query_set *set, const char *maze_word) {
    return (repetition){.maze_words = join_text(maze_word, is_terrain(set) ? " --costs" : ""),
                        .rule = set->rule,
                        .steps = set->steps,
                        .count = set->count};
}

static const char *shared_options(const repetition *again, const char *option) {
    return format_text("%s --%s %s %s%s", again->solver_option, option, shell_word(again->name),
                       rule_options(again->rule),
                       again->timeout > 0 ? format_text(" --timeout %g", again->timeout) : "");
}

const char *solve_command_line(const repetition *again) {
    const query_step last = again->steps[again->count - 1];
    return format_text("mazebench solve %s%s --start %d,%d --goal %d,%d", again->maze_words,
                       shared_options(again, "algorithm"), last.start.row, last.start.col,
                       last.goal.row, last.goal.col);
}

/* Equal queries in a row are written as one, with a count. */
const char *check_command_line(const repetition *again) {
    text_buffer line;
    FILE *stream = open_text_stream(&line);
    fprintf(stream, "mazebench check %s%s", again->maze_words, shared_options(again, "algorithms"));
    for (size_t first = 0, end = 0, listed = 0; first < again->count; first = end) {
        const query_step asked = again->steps[first];
        while (end < again->count && is_same_query(again->steps[end], asked))
            end++;
        if (++listed <= MOST_LISTED_QUERIES || end == again->count)
            fprintf(stream, end - first > 1 ? " --query %d,%d:%d,%d:%zu" : " --query %d,%d:%d,%d",
                    asked.start.row, asked.start.col, asked.goal.row, asked.goal.col, end - first);
    }
    fclose(stream);
    return keep(line.bytes);
}
