/* The first screen: what was run and what won where; and later, what each name stands for. */
#include "report/sections/sections.h"

#include "report/data/selection.h"
#include "report/findings/ranking.h"
#include "system/memory.h"
#include "text/units.h"

#include <string.h>

enum { MOST_PLACES_NAMED = 10 };

static void append_count(const char **text, size_t count, const char *one, const char *many) {
    if (count > 0)
        append_text(text, "%s%zu %s", *text ? " and " : "", count, count == 1 ? one : many);
}

static const char *tell_mazes(const run_data *run) {
    size_t families = 0, files = 0;
    const workload_data *smallest = run->workloads, *largest = run->workloads;
    for (const workload_group *each = run->groups; each < run->groups + run->group_count; each++) {
        files += each->is_file;
        if (each->is_file || each->is_extra)
            continue;
        families += each == run->groups ||
                    strcmp(each->first->row->family, each[-1].first->row->family) != 0;
        smallest = each->first->cells < smallest->cells ? each->first : smallest;
        largest = each->end[-1].cells > largest->cells ? each->end - 1 : largest;
    }
    const char *text = NULL;
    append_count(&text, families, "family of mazes", "families of mazes");
    if (families > 0)
        append_text(&text, " (%s%s%s cells a side)", smallest->place_name,
                    smallest == largest ? "" : " to ",
                    smallest == largest ? "" : largest->place_name);
    append_count(&text, files, "file", "files");
    return text;
}

static const char *ends_phrase(const workload_group *group) {
    const query_ends ends = group->first->row->ends;
    return group->is_file        ? "on the files"
           : ends == ENDS_RANDOM ? "between random ends"
           : ends == ENDS_GIVEN  ? "between the given ends"
                                 : "corner to corner";
}

/* How many random goals each field has in place of its query's; 0 without --goals. */
static size_t own_goals(const run_data *run) {
    return (size_t)json_integer_value(
        json_object_get(json_object_get(run->stored.record, "settings"), "goals"));
}

static const char *tell_ends(const run_data *run) {
    if (run->groups->is_file)
        return "";
    if (run->groups->first->row->ends != ENDS_CORNERS)
        return format_text(" Queries go %s.", ends_phrase(run->groups));
    return join_text(" Queries go from the top left corner to the bottom right. Other ends can "
                     "change who wins, ",
                     run->has_extras ? "so each family also ran with random ones."
                                     : "and 'sweep --queries N' draws random ones.");
}

/* What else the sweep was asked for that changes the problem. */
static const char *tell_changes(const run_data *run) {
    bool has_edits = false;
    for (size_t i = 0; i < run->workload_count; i++)
        has_edits |= run->workloads[i].row->edits > 0;
    const char *text =
        has_edits ? " Maps change between queries, and each time includes the edits before it."
                  : "";
    if (unreachable_share(run) > 0)
        append_text(&text, " Of the goals, %.3g%% cannot be reached.",
                    100 * unreachable_share(run));
    return text;
}

void add_opening(page *out, const run_data *run) {
    size_t searches = 0, counters = 0, all = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *each = &run->algorithms.of[i];
        all += each->is_shown;
        searches += each->is_shown && each->is_search;
        counters += each->is_shown && each->is_counter;
    }
    add_text(out, TITLE, "mazebench: %zu algorithm%s on %zu workload%s", all, plural_s(all),
             run->workload_count, plural_s(run->workload_count));
    if (all == 0)
        return;
    const char *timed = NULL;
    append_count(&timed, searches, "search for a path", "searches for a path");
    append_count(&timed, counters, "counter of paths", "counters of paths");
    const size_t fields = all - searches - counters, goals = fields ? own_goals(run) : 0;
    append_count(&timed, fields, "distance field", "distance fields");
    const char *ends = goals && fields == all ? "" : tell_ends(run);
    if (goals)
        append_text(&ends, " Each field has %zu random goal%s.", goals, plural_s(goals));
    add_text(out, PARAGRAPH, "This run timed %s on %s, %s.%s%s%s", timed, tell_mazes(run),
             tell_settings(run),
             run->setting_count > 1 ? " No ranking, curve or fit mixes these." : "", ends,
             tell_changes(run));
}

/* The member of a JSON object, which `make` adds if it is new. */
static json_t *member(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new_nocheck(object, key, make());
    return must_have(json_object_get(object, key));
}

static const char *tell_places(const json_t *places) {
    if (json_array_size(places) > MOST_PLACES_NAMED)
        return format_text("%zu workloads", json_array_size(places));
    const char *text = "";
    for (size_t i = 0; i < json_array_size(places); i++)
        append_text(&text, "%s%s", i ? ", " : "", json_string_value(json_array_get(places, i)));
    return text;
}

/* A line for each setting and choice of ends. They are collected as {line: {winner: [place]}}. */
void add_winners(page *out, const run_data *run) {
    json_auto_t *lines = must_have(json_object());
    const double risk = lead_risk(run, OPTIMAL_SEARCHES);
    for (const workload_group *each = run->groups; each < run->groups + run->group_count; each++) {
        const measurement *leader = group_leader(each, OPTIMAL_SEARCHES);
        if (!leader || !leader->row->holds_for_any_seed || !next_in_class(leader, OPTIMAL_SEARCHES))
            continue;
        const char *line = join_text(ends_phrase(each), each->first->setting->suffix);
        const char *winner = ties_with(leader, OPTIMAL_SEARCHES, risk) ? "too close to call"
                                                                       : leader->algorithm->name;
        json_array_append_new(member(member(lines, line, json_object), winner, json_array),
                              json_string_nocheck(group_name(leader->row)));
    }
    const char *line, *winner;
    json_t *winners, *places;
    json_object_foreach(lines, line, winners) {
        const char *text = NULL;
        json_object_foreach(winners, winner, places) {
            append_text(&text, "%s%s on %s", text ? "; " : "", winner, tell_places(places));
        }
        add_text(out, LIST_ITEM, "Fastest to a best path, %s: %s.", line, text);
    }
}

/* A family's line holds at every value of its parameter. */
static void add_meaning(text_table *table, const run_data *run, const char *name) {
    const json_t *lines = json_object_get(run->stored.record, "summaries");
    const char *line = json_string_value(json_object_get(lines, name));
    line = line ? line : json_string_value(json_object_getn(lines, name, strcspn(name, ":")));
    if (line && *line && strcmp(table->cells[table->cell_count - 2], name) != 0)
        ADD_CELLS(table, name, line);
}

void add_names(page *out, const run_data *run) {
    text_table algorithms = NEW_TABLE("b Algorithm", "p What it is"),
               families = NEW_TABLE("b Family", "p Its mazes");
    bool has_textbook = false, has_twin = false;
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (run->algorithms.of[i].is_shown)
            add_meaning(&algorithms, run, run->algorithms.of[i].name);
    for (size_t i = 0; i < run->group_count; i++)
        add_meaning(&families, run, run->groups[i].first->row->family);
    for (size_t i = 0; i < run->measurement_count; i++) {
        has_textbook |= run->measurements[i].algorithm->is_textbook;
        has_twin |= run->measurements[i].is_twin;
    }
    add_text(out, HEADING, "What the names mean");
    add_table(out, &algorithms, NULL, NULL);
    if (has_textbook)
        add_text(out, PARAGRAPH,
                 "A textbook form is the algorithm as a course teaches it, in plain C. The other "
                 "built-in algorithms are tuned for speed.");
    if (has_twin)
        add_text(
            out, PARAGRAPH,
            "With 4 moves and no costs, dijkstra runs the code of bfs, so it is not ranked there.");
    add_table(out, &families, NULL, NULL);
}
