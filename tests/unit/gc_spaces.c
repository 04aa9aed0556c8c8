// The spaces and the allocation fast paths. The tests play the collector, and set marks by hand.
#include "core/base/options.h"
#include "gc/allocator.h"
#include "gc/heap.h"
#include "gc/spaces/bump.h"
#include "gc/spaces/free_list.h"
#include "gc/spaces/large.h"
#include "gc/spaces/region.h"
#include "tests/unit/unit.h"

enum { LARGEST_WORDS = MAX_SMALL_OBJECT_BYTES / WORD_BYTES };

static Allocator allocator;

static void start_heap(void (*start_space)(void)) {
    static Collector bare;
    bare.start = start_space;
    options.max_heap = 4 * MB;
    heap_start(&bare);
}

static void assert_zeroed_then_dirty(Ref object, uint32_t words) {
    static const uint64_t zeros[LARGEST_WORDS];
    assert_int_not_equal(object, 0);
    object_at(object)->class_id = 0; // A free cell's link is here.
    assert_memory_equal(object_at(object), zeros, words * WORD_BYTES);
    memset(object_at(object), 0xff, words * WORD_BYTES);
}

static Ref new_cell(uint32_t words) {
    Ref cell = allocator_take(ALLOCATOR_FREE_LIST, &allocator, heap_base, words);
    if (cell == 0 && free_list_refill(&allocator, words * WORD_BYTES) > 0) {
        cell = allocator_take(ALLOCATOR_FREE_LIST, &allocator, heap_base, words);
    }
    assert_zeroed_then_dirty(cell, words);
    return cell;
}

TEST(each_size_has_the_smallest_class_that_fits_and_wastes_little) {
    size_classes_start();
    for (uint32_t words = 1; words <= LARGEST_WORDS; words++) {
        uint8_t size_class = size_class_of_words[words];
        assert_in_range(size_class_words[size_class], words, words <= 16 ? words : words + words / 3);
        assert_true(size_class == 0 || size_class_words[size_class - 1] < words);
    }
}

TEST(bumping_fills_a_block_to_its_last_word) {
    start_heap(NULL);
    assert_int_equal(allocator_take(ALLOCATOR_BUMP, &allocator, heap_base, 1), 0);
    size_t words = bump_refill(&allocator, 0) / WORD_BYTES;
    Ref first = allocator_take(ALLOCATOR_BUMP, &allocator, heap_base, (uint32_t)words - 3);
    assert_int_equal(allocator_unspent(&allocator), 3 * WORD_BYTES);
    assert_int_equal(allocator_take(ALLOCATOR_BUMP, &allocator, heap_base, 4), 0);
    assert_int_equal(allocator_take(ALLOCATOR_BUMP, &allocator, heap_base, 3), first + words - 3);
    assert_int_equal(bump_refill(&allocator, pages_limit()), 0);
}

TEST(cells_of_every_size_are_zeroed_and_stay_inside_their_block) {
    start_heap(free_list_start);
    for (uint32_t words = 1; words <= LARGEST_WORDS; words += 1 + words / 8) {
        for (uint32_t count = 0; count <= BLOCK_WORDS / words; count++) {
            Ref cell = new_cell(words);
            assert_int_equal(block_index(cell), block_index(cell + words - 1));
        }
    }
}

TEST(sweeping_reuses_just_the_unmarked_cells_and_frees_empty_blocks) {
    enum { WORDS = 4, CELLS = BLOCK_WORDS / WORDS };
    start_heap(free_list_start);
    Ref first = new_cell(WORDS);
    for (int i = 1; i < 2 * CELLS; i++) new_cell(WORDS);
    allocator = (Allocator){0};
    free_list_prepare();
    for (Ref cell = first; cell < first + BLOCK_WORDS; cell += 2 * WORDS) set_mark(cell);
    block_live_words[block_index(first)] = BLOCK_WORDS / 2;
    free_list_reclaim();
    assert_int_equal(pages_used(), BLOCK_BYTES);
    assert_true(free_list_holds(first));
    assert_false(free_list_holds(first + WORDS));
    for (Ref cell = first; cell < first + BLOCK_WORDS; cell += 2 * WORDS) {
        assert_int_equal(new_cell(WORDS), cell + WORDS);
        assert_int_equal(object_at(cell)->class_id, UINT32_MAX);
    }
    assert_int_equal(pages_used(), BLOCK_BYTES);
}

TEST(a_size_that_has_no_block_left_takes_the_gaps_of_another) {
    start_heap(free_list_start);
    Class *class = class_allocate(loader_create(false), 0);
    class->instance_bytes = 2 * WORD_BYTES;
    while (free_list_refill(&allocator, class->instance_bytes) > 0) allocator = (Allocator){0};
    each_block(block, BLOCK_CELLS) {
        object_at(block + 10)->class_id = class->id;
        set_mark(block + 10);
        block_live_words[block_index(block)] = 2;
    }
    free_list_reclaim();
    assert_int_equal(new_cell(LARGEST_WORDS), BLOCK_WORDS + 12);
    assert_int_equal(object_at(BLOCK_WORDS + 10)->class_id, class->id);
}

static Ref new_in_region(uint32_t words) {
    Ref object = buffer_take(&allocator.bump, words);
    if (object == 0 && region_refill(&allocator, words * WORD_BYTES, 0) > 0)
        object = buffer_take(&allocator.bump, words);
    assert_zeroed_then_dirty(object, words);
    return object;
}

// Leaves one region block, in which a live object of this size starts on every fourth line.
static Ref fragment_a_block(uint32_t words) {
    start_heap(NULL);
    Class *class = class_allocate(loader_create(false), 0);
    class->instance_bytes = words * WORD_BYTES;
    Ref block = block_take(BLOCK_REGION, 0);
    for (Ref object = block; object < block + BLOCK_WORDS; object += 4 * LINE_WORDS) {
        object_at(object)->class_id = class->id;
        set_mark(object);
        block_live_words[block_index(block)] += words;
    }
    region_reclaim(&(Collection){0});
    assert_int_equal(pages_used(), BLOCK_BYTES);
    return block;
}

TEST(a_region_fills_its_holes_before_it_takes_a_block) {
    Ref block = fragment_a_block(2);
    for (Ref line = block; line < block + BLOCK_WORDS; line += LINE_WORDS) {
        if (!is_marked(line)) assert_int_equal(new_in_region(LINE_WORDS), line);
    }
    assert_int_not_equal(block_index(new_in_region(2)), block_index(block));
}

TEST(a_hole_starts_after_the_last_line_of_a_long_object) {
    Ref block = fragment_a_block(2 * LINE_WORDS + 1);
    assert_int_equal(new_in_region(LINE_WORDS), block + 3 * LINE_WORDS);
    assert_int_equal(new_in_region(1), block + 7 * LINE_WORDS);
}

TEST(an_object_too_large_for_the_holes_does_not_waste_them) {
    Ref block = fragment_a_block(2);
    assert_int_equal(new_in_region(2), block + LINE_WORDS);
    assert_int_not_equal(block_index(new_in_region(4 * LINE_WORDS)), block_index(block));
    assert_int_equal(new_in_region(2), block + LINE_WORDS + 2);
}

TEST(large_objects_live_while_they_are_marked) {
    static Thread thread;
    start_heap(NULL);
    Ref objects[3];
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        objects[i] = pages_take(5 * PAGE_BYTES, 0);
        large_admit(&thread, objects[i], 5 * PAGE_BYTES, false);
    }
    set_mark(objects[1]);
    large_reclaim();
    assert_int_equal(large_objects.count, 1);
    assert_int_equal(large_objects.items[0].ref, objects[1]);
    assert_int_equal(pages_used(), 5 * PAGE_BYTES);
    large_prepare();
    large_reclaim();
    assert_int_equal(pages_used(), 0);
}

TEST(the_card_barrier_dirties_one_card) {
    start_heap(NULL);
    char *place = (char *)object_at(block_take(BLOCK_REGION, 0)) + (2 << CARD_SHIFT) - sizeof(Ref);
    uint8_t *card = card_of(heap_base, place);
    barrier_after_store(BARRIER_NONE, heap_base, 0, (Ref *)place, 0);
    assert_int_equal(*card, CARD_CLEAN);
    barrier_after_store(BARRIER_CARD, heap_base, 0, (Ref *)place, 0);
    const uint8_t expected[] = {CARD_CLEAN, CARD_DIRTY, CARD_CLEAN};
    assert_memory_equal(card - 1, expected, sizeof expected);
    assert_ptr_equal(card_of(heap_base, place + sizeof(Ref)), card + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_size_has_the_smallest_class_that_fits_and_wastes_little),
        cmocka_unit_test(bumping_fills_a_block_to_its_last_word),
        cmocka_unit_test(cells_of_every_size_are_zeroed_and_stay_inside_their_block),
        cmocka_unit_test(sweeping_reuses_just_the_unmarked_cells_and_frees_empty_blocks),
        cmocka_unit_test(a_size_that_has_no_block_left_takes_the_gaps_of_another),
        cmocka_unit_test(a_region_fills_its_holes_before_it_takes_a_block),
        cmocka_unit_test(an_object_too_large_for_the_holes_does_not_waste_them),
        cmocka_unit_test(a_hole_starts_after_the_last_line_of_a_long_object),
        cmocka_unit_test(large_objects_live_while_they_are_marked),
        cmocka_unit_test(the_card_barrier_dirties_one_card),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
