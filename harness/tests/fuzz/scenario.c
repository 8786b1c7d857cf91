/* read_scenario, beside the map that the seed names. */
#include "system/memory.h"
#include "target.h"

#include "formats/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char map[] = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    save_input("a.map", map, sizeof map - 1);
    save_input("input", data, size);
    scenario loaded;
    if (!read_scenario("input", &(maze_hints){0}, &loaded))
        return 0;
    require(loaded.count > 0);
    for (const scenario_query *query = loaded.queries; query < loaded.queries + loaded.count;
         query++)
        require(query->start.row < loaded.grid.rows && query->start.col < loaded.grid.cols &&
                query->goal.row < loaded.grid.rows && query->goal.col < loaded.grid.cols &&
                query->stated_length >= 0);
    free_scenario(&loaded);
    free_all_kept();
    return 0;
}
