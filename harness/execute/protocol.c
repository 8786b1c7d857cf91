#include "execute/protocol.h"

#include "system/memory.h"

#include <unistd.h>

/* A failed send needs no handling: the next wait for the other side finds out why. */
void send_message(child *process, message_type type, size_t count) {
    child_send(process, &(message){type, count}, sizeof(message));
}

/* Through a stream, or thousands of tiny maps would each cost a system call. */
static ssize_t write_to_child(void *process, const char *bytes, size_t size) {
    return child_send(process, bytes, size) ? (ssize_t)size : 0;
}

static void write_map(FILE *stream, const mb_grid *map) {
    fwrite(map, sizeof *map, 1, stream);
    fwrite(map->bits, 1, bits_size(map), stream);
    if (map->costs)
        fwrite(map->costs, 1, costs_size(map), stream);
}

void send_query_set(child *process, const query_set *set) {
    send_message(process, MESSAGE_QUERIES, set->count);
    FILE *stream =
        must_have(fopencookie(process, "w", (cookie_io_functions_t){.write = write_to_child}));
    fwrite(set, sizeof *set, 1, stream);
    fwrite(set->steps, sizeof *set->steps, set->count, stream);
    for (size_t i = 0; i < set->map_count; i++)
        write_map(stream, &set->maps[i]);
    for (size_t i = 0; i < set->goal_count; i++)
        fwrite(&set->goals[i], sizeof(mb_cell), 1, stream);
    for (size_t i = 0; i < set->edit_count; i++) {
        fwrite(&set->edits[i].first, sizeof(mb_cell), 1, stream);
        write_map(stream, &set->edits[i].cells);
    }
    fclose(stream);
}

/* A worker whose parent is gone is about to be killed. */
void receive(FILE *requests, void *data, size_t size) {
    if (fread(data, 1, size, requests) != size)
        _exit(0);
}

static mb_grid receive_map(FILE *requests) {
    mb_grid map;
    receive(requests, &map, sizeof map);
    map = new_map(map.rows, map.cols, map.costs);
    receive(requests, map.bits, bits_size(&map));
    if (map.costs)
        receive(requests, map.costs, costs_size(&map));
    return map;
}

static mb_cell receive_cell(FILE *requests) {
    mb_cell cell;
    receive(requests, &cell, sizeof cell);
    return cell;
}

query_set receive_query_set(FILE *requests) {
    query_set sent;
    receive(requests, &sent, sizeof sent);
    query_set set = {
        .rule = sent.rule, .steps = allocate(sent.count, sizeof *set.steps), .count = sent.count};
    receive(requests, set.steps, set.count * sizeof *set.steps);
    while (set.map_count < sent.map_count)
        add_map(&set, receive_map(requests));
    while (set.goal_count < sent.goal_count)
        add_goal(&set, receive_cell(requests));
    while (set.edit_count < sent.edit_count) {
        const mb_cell first = receive_cell(requests);
        add_edit(&set, first, receive_map(requests));
    }
    return set;
}
