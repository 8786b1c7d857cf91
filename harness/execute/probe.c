#include "execute/probe.h"

#include "execute/external.h"
#include "execute/plugin.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <jansson.h>
#include <string.h>

static json_t *describe(const mb_algorithm *algorithm) {
    const char *textbook = algorithm->textbook ? printable_text(algorithm->textbook) : NULL;
    return must_have(json_pack("[s s s? i i b b i f]", algorithm->name,
                               printable_text(algorithm->summary ? algorithm->summary : ""),
                               textbook, algorithm->kind, algorithm->traits,
                               algorithm->watch != NULL, algorithm->update != NULL,
                               algorithm->corner_rules, diagonal_length(algorithm->diagonal)));
}

/* A list of algorithms, which is empty after a failure. */
static json_t *list_algorithms(const solver *source) {
    json_t *list = must_have(json_array());
    if (source->origin == ORIGIN_PLUGIN) {
        const mb_plugin *plugin = load_plugin(source->source);
        for (size_t i = 0; plugin && plugin->algorithms[i]; i++)
            json_array_append_new(list, describe(plugin->algorithms[i]));
        return list;
    }
    external_solver *process = start_external(source->source, NULL);
    if (process->status == RAN_OK)
        json_array_append_new(list, describe(&process->algorithm));
    else
        record_failure("the solver '%s' %s", source->source, process->wrong.text);
    return list;
}

/* Sends the list, or the failure as a string. */
static void send_algorithms(child *self, void *source) {
    self->pulse->timeout = START_SECONDS;
    json_t *list = list_algorithms(source);
    const char *cause = printable_text(failure_message());
    OWNED char *text = must_have(
        json_dumps(json_array_size(list) > 0 ? list : json_string(cause), JSON_ENCODE_ANY));
    const size_t size = strlen(text);
    child_send(self, &size, sizeof size);
    child_send(self, text, size);
}

static json_t *receive_algorithms(child *process) {
    size_t size = 0;
    if (child_receive(process, &size, sizeof size) != CHILD_OK)
        return NULL;
    OWNED char *text = allocate(size, 1);
    return child_receive(process, text, size) == CHILD_OK
               ? must_have(json_loadb(text, size, JSON_DECODE_ANY, NULL))
               : NULL;
}

static solver unpack(const json_t *item, solver source) {
    const char *textbook = json_string_value(json_array_get(item, 2));
    mb_algorithm *described = KEPT_ARRAY(1, sizeof *described);
    *described =
        (mb_algorithm){.name = copy_text(json_string_value(json_array_get(item, 0))),
                       .summary = copy_text(json_string_value(json_array_get(item, 1))),
                       .textbook = textbook ? copy_text(textbook) : NULL,
                       .kind = (mb_kind)json_integer_value(json_array_get(item, 3)),
                       .traits = (unsigned)json_integer_value(json_array_get(item, 4)),
                       .corner_rules = (unsigned)json_integer_value(json_array_get(item, 7)),
                       .diagonal = diagonal_of(json_real_value(json_array_get(item, 8)))};
    return (solver){described, source.origin, source.source, json_is_true(json_array_get(item, 5)),
                    json_is_true(json_array_get(item, 6))};
}

const solver *probe_source(solver_origin origin, const char *source, size_t *count) {
    solver unknown = {.origin = origin, .source = source}, *found = NULL;
    child process;
    child_start(&process, send_algorithms, &unknown);
    json_auto_t *reply = receive_algorithms(&process);
    child_stop(&process);
    for (*count = 0; *count < json_array_size(reply);)
        APPEND_KEPT(found, *count, unpack(json_array_get(reply, *count), unknown));
    if (found)
        return found;
    fputs(process.printed, stderr);
    if (reply)
        record_failure("%s", json_string_value(reply));
    else if (origin == ORIGIN_PLUGIN)
        record_failure("%s %s while being loaded; check its global constructors", source,
                       process.fate);
    else
        record_failure("the solver '%s' %s; it must first print the line 'solver NAME TRAIT...', "
                       "and flush it",
                       source, process.fate);
    return found;
}
