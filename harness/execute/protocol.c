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

void send_query_set(child *process, const query_set *set) {
    send_message(process, MESSAGE_QUERIES, set->count);
    FILE *stream =
        must_have(fopencookie(process, "w", (cookie_io_functions_t){.write = write_to_child}));
    fwrite(set, sizeof *set, 1, stream);
    fwrite(set->steps, sizeof *set->steps, set->count, stream);
    for (const mb_grid *map = set->maps; map < set->maps + set->map_count; map++) {
        fwrite(map, sizeof *map, 1, stream);
        fwrite(map->bits, 1, bits_size(map), stream);
        if (map->costs)
            fwrite(map->costs, 1, costs_size(map), stream);
    }
    fclose(stream);
}

/* A worker whose parent is gone is about to be killed. */
void receive(FILE *requests, void *data, size_t size) {
    if (fread(data, 1, size, requests) != size)
        _exit(0);
}

query_set receive_query_set(FILE *requests) {
    query_set sent;
    receive(requests, &sent, sizeof sent);
    query_set set = {sent.rule, NULL, 0, allocate(sent.count, sizeof *set.steps), sent.count};
    receive(requests, set.steps, set.count * sizeof *set.steps);
    while (set.map_count < sent.map_count) {
        mb_grid map;
        receive(requests, &map, sizeof map);
        map = new_map(map.rows, map.cols, map.costs);
        receive(requests, map.bits, bits_size(&map));
        if (map.costs)
            receive(requests, map.costs, costs_size(&map));
        add_map(&set, map);
    }
    return set;
}
