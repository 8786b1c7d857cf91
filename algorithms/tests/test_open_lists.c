/* The parts that the best-first searches are made of: labels, open lists and lists of moves. */
#include "families/rng.h"
#include "search/best_first/bands.h"
#include "search/best_first/buckets.h"
#include "search/best_first/move_lists.h"
#include "search/best_first/sparse_buckets.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void old_labels_stay_unseen_as_the_base_wraps(void **state) {
    (void)state;
    mb_grid grid;
    assert_int_equal(mb_grid_create(40, 40, &grid), MB_OK);
    label_map labels = {0};
    assert_true(mb_labels_create(&grid, 8, &labels));
    mb_rng rng = mb_rng_from(1);
    for (size_t wraps = 0; wraps < 100;) {
        const uint64_t base = labels.base;
        const uint64_t cost = mb_random_word(&rng) % UNREACHED >> mb_random_below(&rng, 12);
        const size_t written = mb_random_below(&rng, (uint32_t)labels.map.size);
        assert_true(offer_label(&labels, written, label_of(cost, MB_SE)));
        assert_false(offer_label(&labels, written, label_of(cost, MB_SW)));
        assert_true(is_current(&labels, written, label_of(cost, MB_SE)));
        mb_labels_forget(&labels, cost);
        wraps += labels.base <= base;
        size_t unseen = 0;
        for (size_t index = 0; index < labels.map.size; index++)
            unseen += is_unseen(&labels, (ptrdiff_t)index);
        assert_int_equal(unseen, labels.map.size);
    }
    mb_labels_destroy(&labels);
    mb_grid_destroy(&grid);
}

static void a_short_query_wipes_one_label_even_as_the_base_wraps(void **state) {
    (void)state;
    mb_grid grid;
    assert_int_equal(mb_grid_create(400, 400, &grid), MB_OK);
    label_map labels = {0};
    assert_true(mb_labels_create(&grid, 8, &labels));
    labels.base = without_move(LAST_BASE);
    labels.stored[0] = labels.stored[1] = labels.base;
    mb_labels_forget(&labels, 9 * DIAGONAL);
    assert_true(labels.base < STRAIGHT && !labels.stored[0] && labels.stored[1]);
    mb_labels_destroy(&labels);
    mb_grid_destroy(&grid);
}

static void bands_keep_their_nodes_as_they_grow(void **state) {
    (void)state;
    enum { EACH = 100 };
    bands open = {0};
    for (uint64_t i = 0; i < (uint64_t)EACH * BANDS; i++) {
        if (i / BANDS + 1 >= open.capacity)
            assert_true(mb_bands_grow(&open, i / BANDS + 1));
        bands_add_if(&open, true, i, (open_node){.label = i});
        bands_add_if(&open, false, i, (open_node){0});
    }
    for (uint64_t band = 0; band < BANDS; band++) {
        assert_int_equal(band_height(&open, band), EACH);
        const open_node *nodes = bands_take(&open, band, EACH);
        for (uint64_t i = 0; i < EACH; i++)
            assert_int_equal(nodes[i].label, i * BANDS + band);
    }
    mb_block_destroy(open.slots);
}

static void buckets_stay_in_order_round_the_circle(void **state) {
    (void)state;
    enum { SPREAD = 15, NODES = 2000, WAITING = 5 };
    size_t keys[NODES], taken = 0, floor = 1000;
    uint32_t links[NODES];
    mb_rng rng = mb_rng_from(2);
    buckets open = {0};
    assert_true(buckets_create(&open, SPREAD));
    buckets_restart(&open, floor);
    for (uint32_t node = 1; node < NODES; node++) {
        keys[node] = floor + mb_random_below(&rng, SPREAD + 1);
        buckets_add(&open, keys[node], node, &links[node]);
        for (uint32_t *top; (node > taken + WAITING || node == NODES - 1) &&
                            (top = buckets_lowest(&open, SIZE_MAX));
             taken++) {
            assert_true(keys[*top] == open.lowest && open.lowest >= floor);
            floor = keys[*top];
            *top = links[*top];
        }
    }
    assert_int_equal(taken, NODES - 1);
    mb_block_destroy(open.tops);
}

static void sparse_buckets_stay_in_order_round_the_circle(void **state) {
    (void)state;
    enum { SPREAD = (1 << 17) - 1, ROUNDS = 3000 };
    mb_rng rng = mb_rng_from(3);
    sparse_buckets open = {0};
    assert_true(mb_sparse_buckets_widen(&open, SPREAD));
    uint64_t key = 0, added = 0, taken = 0;
    for (size_t round = 0; round < ROUNDS || !sparse_buckets_are_empty(&open); round++) {
        const uint64_t later = key + (mb_random_below(&rng, SPREAD + 1) >> round % 18);
        for (size_t i = 0; round < ROUNDS && i <= (round % 16 ? 0 : 2 * CHUNK_SLOTS); i++) {
            assert_true(open.spare_chunks || mb_sparse_buckets_grow(&open, 1));
            sparse_buckets_add(&open, later, (open_node){later, ++added});
        }
        key = sparse_buckets_next(&open, key);
        size_t count = 1 + mb_random_below(&rng, 2 * CHUNK_SLOTS);
        const open_node *const nodes = sparse_buckets_take(&open, key, &count);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(nodes[i].label, key);
            taken += nodes[i].where;
        }
    }
    assert_int_equal(taken, added * (added + 1) / 2);
    assert_true(key > (uint64_t)2 * SPREAD);
    mb_sparse_buckets_destroy(&open);
}

static void every_set_lists_its_moves(void **state) {
    (void)state;
    for (move_set set = 0; set <= ALL_MOVES; set++) {
        listed_move list[MOST_MOVES];
        const listed_move *const end = list_moves(list, 5, set), *next = list;
        for (unsigned move = MB_N; move <= MB_SE; move++)
            if (set >> move & 1) {
                assert_int_equal(cell_in(*next), 5);
                assert_int_equal(move_in(*next++), move);
            }
        assert_ptr_equal(next, end);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_labels_stay_unseen_as_the_base_wraps),
        cmocka_unit_test(a_short_query_wipes_one_label_even_as_the_base_wraps),
        cmocka_unit_test(bands_keep_their_nodes_as_they_grow),
        cmocka_unit_test(buckets_stay_in_order_round_the_circle),
        cmocka_unit_test(sparse_buckets_stay_in_order_round_the_circle),
        cmocka_unit_test(every_set_lists_its_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
