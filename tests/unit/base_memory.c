// Arenas and reserved address space.
#include <string.h>

#include "core/base/memory.h"
#include "tests/unit/unit.h"

enum { BLOCKS = 2000, THREADS = 4 };

static bool all_are(const unsigned char *bytes, size_t count, unsigned char value) {
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] != value) return false;
    }
    return true;
}

// Mostly small, and now and then larger than any chunk.
static size_t size_of_block(size_t number) {
    return number % 500 == 499 ? 300 * KB : number * 7 % 601;
}

// Returns NULL unless a block was misaligned, not zeroed, or overwritten through another.
static void *use_arena(void *arena) {
    static _Atomic unsigned char users;
    unsigned char first_mark = 64 * users++;
    unsigned char *blocks[BLOCKS];
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = arena_allocate(arena, size_of_block(i));
        if ((uintptr_t)blocks[i] % 8 != 0 || !all_are(blocks[i], size_of_block(i), 0)) return blocks[i];
        memset(blocks[i], (int)(first_mark + i % 63 + 1), size_of_block(i));
    }
    for (size_t i = 0; i < BLOCKS; i++) {
        if (!all_are(blocks[i], size_of_block(i), first_mark + i % 63 + 1)) return blocks[i];
    }
    return NULL;
}

TEST(blocks_are_zeroed_aligned_and_apart_also_after_a_release) {
    Arena arena = {0};
    for (int round = 0; round < 2; round++) {
        assert_null(use_arena(&arena));
        arena_release(&arena);
    }
}

TEST(threads_can_share_an_arena) {
    Arena arena = {0};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, use_arena, &arena), 0);
    for (int i = 0; i < THREADS; i++) {
        void *damaged = NULL;
        pthread_join(threads[i], &damaged);
        assert_null(damaged);
    }
    arena_release(&arena);
}

TEST(a_small_arena_costs_little_and_a_release_gives_it_all_back) {
    Arena arena = {0};
    assert_string_equal(arena_copy(&arena, "name", 5), "name");
    assert_in_range(arena_total_bytes(), 5, 4 * KB);
    arena_allocate(&arena, MB);
    assert_in_range(arena_total_bytes(), MB, MB + 8 * KB);
    arena_release(&arena);
    assert_int_equal(arena_total_bytes(), 0);
}

#if !__has_feature(address_sanitizer)
TEST(jemalloc_holds_the_chunks) {
    size_t before = 0, after = 0, resident = 0;
    Arena arena = {0};
    assert_true(memory_jemalloc_statistics(&before, &resident));
    arena_allocate(&arena, 8 * MB);
    assert_true(memory_jemalloc_statistics(&after, &resident));
    assert_true(after >= before + 8 * MB);
    arena_release(&arena);
}
#endif

TEST(a_reservation_is_aligned_and_usable_to_its_end) {
    unsigned char *start = memory_reserve(3 * MB, 64 * MB);
    assert_non_null(start);
    assert_int_equal((uintptr_t)start % (64 * MB), 0);
    assert_true(all_are(start, 3 * MB, 0));
    memory_unreserve(start, 3 * MB);
    assert_null(memory_reserve((size_t)1 << 60, 0));
}

TEST(discarding_zeroes_exactly_its_range) {
    size_t page = memory_page_size();
    unsigned char *start = memory_reserve(4 * page, 0);
    const size_t ranges[][2] = {{page, 2 * page}, {100, 3 * page}, {100, 50}, {page - 1, 2}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        size_t from = ranges[i][0], end = from + ranges[i][1];
        memset(start, 1, 4 * page);
        memory_discard(start + from, end - from);
        assert_true(all_are(start, from, 1));
        assert_true(all_are(start + from, end - from, 0));
        assert_true(all_are(start + end, 4 * page - end, 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_aligned_and_apart_also_after_a_release),
        cmocka_unit_test(threads_can_share_an_arena),
        cmocka_unit_test(a_small_arena_costs_little_and_a_release_gives_it_all_back),
#if !__has_feature(address_sanitizer)
        cmocka_unit_test(jemalloc_holds_the_chunks),
#endif
        cmocka_unit_test(a_reservation_is_aligned_and_usable_to_its_end),
        cmocka_unit_test(discarding_zeroes_exactly_its_range),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
