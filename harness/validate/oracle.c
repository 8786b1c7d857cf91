#include "validate/oracle.h"

#include "validate/residue.h"

const mb_algorithm *terrain_oracle(void) {
    return mb_find_algorithm("dijkstra-textbook");
}

const mb_algorithm *shortest_path_oracle(const query_set *set) {
    return is_terrain(set) ? terrain_oracle()
                           : mb_find_algorithm(set->moves == 8 ? "astar-textbook" : "bfs-textbook");
}

const mb_algorithm *oracle_for(const mb_algorithm *algorithm, const query_set *set) {
    if (algorithm->kind != MB_SEARCH)
        return residue_counter(algorithm->kind);
    if (algorithm->traits & MB_SAME_PATH)
        return mb_find_algorithm(algorithm->textbook);
    return algorithm == shortest_path_oracle(set) ? mb_find_algorithm("dijkstra")
                                                  : shortest_path_oracle(set);
}
