#include "check/counterexample.h"

#include "formats/maze_file.h"
#include "formats/values.h"
#include "system/memory.h"
#include "system/output.h"

#include <ctype.h>
#include <inttypes.h>
#include <unistd.h>

/* Equal queries in a row are written as one, with a count. */
static size_t repeats_from(const trial *put, size_t first) {
    size_t end = first + 1;
    while (end < put->count && is_same_query(put->queries[end], put->queries[first]))
        end++;
    return end - first;
}

static void describe(const trial *failing) {
    const trial_query last = failing->queries[failing->count - 1];
    printf("  on a %dx%d maze, from %d,%d to %d,%d", failing->grid.rows, failing->grid.cols,
           last.start.row, last.start.col, last.goal.row, last.goal.col);
    if (failing->count > 1)
        printf(", as query %zu of one state", failing->count);
    puts(failing->twice ? ", after an earlier state was released" : "");
}

static char *unused_path(const counterexample *found, const char *folder) {
    OWNED char *stem = format_text("%.100s", found->tested.algorithm->name);
    for (char *letter = stem; *letter; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '-';
    for (int number = 1;; number++) {
        OWNED char *path = format_text("%s/%s-%d.txt", folder, stem, number);
        if (access(path, F_OK) != 0)
            return format_text("%s%s", *path == '-' ? "./" : "", path);
    }
}

static void print_word(const char *before, const char *word) {
    OWNED char *quoted = shell_word(word);
    printf("%s%s", before, quoted);
}

static void print_subject(const counterexample *found, const char *name_option) {
    print_word(name_option, found->tested.algorithm->name);
    printf(" --moves %d", found->tested.moves);
    if (found->plugin)
        print_word(" --plugin ", found->plugin);
}

static void print_check_options(const counterexample *found) {
    print_subject(found, " --algorithms ");
    if (found->result.outcome == EXAM_HUNG)
        printf(" --timeout %g", found->tested.timeout);
}

/* `solve` asks one search one query, so it cannot show every fault. */
static void print_command(const counterexample *found, const char *path) {
    const trial *failing = &found->failing;
    if (failing->count == 1 && !failing->twice && found->result.shows_in_answer &&
        found->tested.algorithm->kind == MB_SEARCH) {
        const trial_query only = *failing->queries;
        print_word("  mazebench solve ", path);
        print_subject(found, " --algorithm ");
        printf(" --start %d,%d --goal %d,%d --verify\n", only.start.row, only.start.col,
               only.goal.row, only.goal.col);
        return;
    }
    print_word("  mazebench check ", path);
    print_check_options(found);
    for (size_t i = 0, repeats; i < failing->count; i += repeats) {
        const trial_query ends = failing->queries[i];
        printf(" --query %d,%d:%d,%d", ends.start.row, ends.start.col, ends.goal.row,
               ends.goal.col);
        repeats = repeats_from(failing, i);
        if (repeats > 1)
            printf(":%zu", repeats);
    }
    putchar('\n');
}

bool present_counterexample(const counterexample *found, const char *folder) {
    describe(&found->failing);
    OWNED char *path = unused_path(found, folder);
    if (!make_folder(folder) || !write_maze(path, &found->failing.grid))
        return false;
    puts("  To see it again:");
    print_command(found, path);
    return true;
}

void present_lingering_fault(const counterexample *found, const syllabus *plan) {
    describe(&found->failing);
    printf(
        "  That maze alone does not show it: look for static variables or uninitialised memory.\n"
        "  To see it again:\n  mazebench check --seed %" PRIu64 "%s",
        plan->seed, plan->thorough ? " --thorough" : "");
    print_check_options(found);
    putchar('\n');
}
