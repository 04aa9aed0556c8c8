// How the heap's memory is handed out in blocks and runs of pages, and counted against the limit.
#include <string.h>

#include "gc/pages.h"
#include "tests/unit/unit.h"

#define HEAP (4 * MB)

static void start_heap(void) {
    assert_true(pages_start(HEAP));
    pages_set_limit(HEAP);
}

TEST(blocks_are_apart_from_null_and_end_at_the_limit) {
    start_heap();
    size_t count = 0;
    for (Ref block; (block = block_take(BLOCK_BUMP, 0)) != 0;) {
        assert_int_equal(block, ++count * BLOCK_WORDS);
        assert_int_equal(block_kind(block + BLOCK_WORDS - 1), BLOCK_BUMP);
    }
    assert_int_equal(count, HEAP / BLOCK_BYTES);
    assert_int_equal(pages_used(), HEAP);
    assert_int_equal(block_kind(0), BLOCK_FREE);
}

TEST(a_reserve_stays_free) {
    start_heap();
    assert_int_equal(block_take(BLOCK_BUMP, HEAP - BLOCK_BYTES + 1), 0);
    assert_int_equal(pages_take(MB, HEAP - MB + 1), 0);
    assert_int_not_equal(pages_take(MB, HEAP - MB), 0);
}

TEST(the_lowest_freed_block_is_used_first) {
    start_heap();
    Ref blocks[4];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) blocks[i] = block_take(BLOCK_CELLS, 0);
    pages_free(blocks[1], BLOCK_BYTES);
    pages_free(blocks[2], BLOCK_BYTES);
    assert_int_equal(block_kind(blocks[1]), BLOCK_FREE);
    assert_int_equal(pages_used(), 2 * BLOCK_BYTES);
    assert_int_equal(block_take(BLOCK_REGION, 0), blocks[1]);
}

TEST(large_objects_count_by_the_page_and_may_share_a_block) {
    start_heap();
    Ref upper = pages_take(2 * PAGE_BYTES + 1, 0);
    Ref lower = pages_take(3 * PAGE_BYTES, 0);
    assert_int_equal(pages_used(), 6 * PAGE_BYTES);
    assert_int_equal(upper - lower, 3 * PAGE_WORDS);
    pages_free(upper, 2 * PAGE_BYTES + 1);
    assert_int_equal(block_kind(lower), BLOCK_LARGE);
    pages_free(lower, 3 * PAGE_BYTES);
    assert_int_equal(block_kind(lower), BLOCK_FREE);
}

TEST(scattered_blocks_do_not_keep_a_large_object_out) {
    start_heap();
    while (block_take(BLOCK_CELLS, 0) != 0) continue;
    for (Ref block = BLOCK_WORDS; block < blocks_end; block += 2 * BLOCK_WORDS)
        pages_free(block, BLOCK_BYTES);
    assert_int_not_equal(pages_take(HEAP / 2, 0), 0);
    assert_int_equal(pages_used(), HEAP);
}

// Each holder fills its memory with its own number, so any overlap or stale byte shows.
TEST(runs_never_overlap_and_are_zero_when_asked) {
    start_heap();
    struct {
        Ref start;
        size_t bytes;
    } held[40] = {0};
    static const char zeros[32 * PAGE_BYTES];
    size_t used = 0;
    uint32_t random = 1;
    for (int step = 0; step < 3000; step++) {
        random = random * 1664525 + 1013904223;
        size_t holder = (random >> 8) % COUNT_OF(held);
        if (held[holder].start != 0) {
            const char *bytes = (const char *)object_at(held[holder].start);
            assert_int_equal(bytes[0], holder + 1);
            assert_int_equal(memcmp(bytes, bytes + 1, held[holder].bytes - 1), 0);
            pages_free(held[holder].start, held[holder].bytes);
            used -= held[holder].bytes;
        }
        bool is_block = (random >> 31) != 0;
        size_t bytes = is_block ? BLOCK_BYTES : ((random >> 20) % 20 + 3) * PAGE_BYTES;
        Ref start = is_block ? block_take(BLOCK_BUMP, 0) : pages_take(bytes, 0);
        assert_int_not_equal(start, 0);
        pages_zero(start, bytes);
        assert_int_equal(memcmp(object_at(start), zeros, bytes), 0);
        memset(object_at(start), (int)holder + 1, bytes);
        held[holder].start = start;
        held[holder].bytes = bytes;
        assert_int_equal(pages_used(), used += bytes);
        if (step % 100 == 0) pages_collected();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_apart_from_null_and_end_at_the_limit),
        cmocka_unit_test(a_reserve_stays_free),
        cmocka_unit_test(the_lowest_freed_block_is_used_first),
        cmocka_unit_test(large_objects_count_by_the_page_and_may_share_a_block),
        cmocka_unit_test(scattered_blocks_do_not_keep_a_large_object_out),
        cmocka_unit_test(runs_never_overlap_and_are_zero_when_asked),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
