#include "validate/oracle.h"

#include "validate/residue.h"

const mb_algorithm *shortest_path_oracle(int moves) {
    return mb_find_algorithm(moves == 8 ? "astar-textbook" : "bfs-textbook");
}

const mb_algorithm *oracle_for(const mb_algorithm *algorithm, int moves) {
    if (algorithm->kind != MB_SEARCH)
        return residue_counter(algorithm->kind);
    return algorithm->traits & MB_SAME_PATH ? mb_find_algorithm(algorithm->textbook)
                                            : shortest_path_oracle(moves);
}
