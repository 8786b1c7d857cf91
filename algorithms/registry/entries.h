/* The registry: one line for each algorithm and each maze family, in the order shown to users.
 * A TUNED entry is defined in a *.isa.c file, a PLAIN one in an ordinary file. */
#pragma once

#define MB_ALGORITHMS(TUNED, PLAIN)                                                                \
    TUNED(mb_bfs)                                                                                  \
    PLAIN(mb_bfs_textbook)                                                                         \
    TUNED(mb_dfs)                                                                                  \
    PLAIN(mb_dfs_textbook)                                                                         \
    TUNED(mb_astar)                                                                                \
    PLAIN(mb_astar_textbook)                                                                       \
    TUNED(mb_bibfs)                                                                                \
    TUNED(mb_dijkstra)                                                                             \
    PLAIN(mb_dijkstra_textbook)                                                                    \
    TUNED(mb_greedy)                                                                               \
    TUNED(mb_jps)                                                                                  \
    TUNED(mb_block_astar)                                                                          \
    TUNED(mb_hub_labels)                                                                           \
    PLAIN(mb_theta_textbook)                                                                       \
    PLAIN(mb_visibility)                                                                           \
    PLAIN(mb_visibility_textbook)                                                                  \
    TUNED(mb_field)                                                                                \
    PLAIN(mb_field_textbook)                                                                       \
    TUNED(mb_catalan)                                                                              \
    PLAIN(mb_catalan_textbook)                                                                     \
    TUNED(mb_count_monotone)                                                                       \
    TUNED(mb_count_shortest)                                                                       \
    PLAIN(mb_catalan_formula)                                                                      \
    PLAIN(mb_catalan_recurrence)

#define MB_FAMILIES(FAMILY)                                                                        \
    FAMILY(mb_family_open)                                                                         \
    FAMILY(mb_family_random)                                                                       \
    FAMILY(mb_family_backtracker)                                                                  \
    FAMILY(mb_family_wilson)                                                                       \
    FAMILY(mb_family_kruskal)                                                                      \
    FAMILY(mb_family_prim)                                                                         \
    FAMILY(mb_family_division)                                                                     \
    FAMILY(mb_family_braid)                                                                        \
    FAMILY(mb_family_rooms)                                                                        \
    FAMILY(mb_family_spiral)                                                                       \
    FAMILY(mb_family_noise)                                                                        \
    FAMILY(mb_family_hills)                                                                        \
    FAMILY(mb_family_patches)
