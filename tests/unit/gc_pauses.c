// What must not lengthen a pause, shown in the mock VM without a clock.
#include <signal.h>
#include <sys/mman.h>

#include "core/base/options.h"
#include "gc/collection.h"
#include "tests/unit/mock_vm.h"
#include "tests/unit/unit.h"

static void one_store_into_a_big_old_array_is_one_entry(void **barrier) {
    enum { LENGTH = 1000000 };
    options.barrier = *barrier;
    mock_start(mock_collector_named("generational"));
    Handle array = handle_new(mock.thread, heap_new_array(mock.thread, mock.references, LENGTH));
    heap_collect(mock.thread, "Test");
    Ref young = heap_new_object(mock.thread, mock.node);
    element_set(*array, LENGTH / 2, young);
    heap_pause(mock.thread, EFFORT_ANY, "Test");
    assert_int_equal(collection_totals[false].last.remembered, 1);
    assert_int_not_equal(element_get(*array, LENGTH / 2), young);
    assert_ptr_equal(class_of(element_get(*array, LENGTH / 2)), mock.node);
}

static char *trap;
static volatile ThreadState state_at_trap = THREAD_IN_JAVA;

static void spring_trap(int number) {
    (void)number;
    state_at_trap = mock.thread->state;
    mprotect(trap, memory_page_size(), PROT_READ | PROT_WRITE);
}

TEST(a_safepoint_does_not_wait_while_a_huge_array_is_zeroed) {
    mock_start(mock_collector_named("mark-sweep"));
    Ref first = heap_new_array(mock.thread, mock.ints, MB);
    trap = (char *)align_up((uintptr_t)object_field(first, MB), memory_page_size());
    heap_collect(mock.thread, "Test");
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = spring_trap}, NULL);
    mprotect(trap, memory_page_size(), PROT_NONE);
    assert_int_equal(heap_new_array(mock.thread, mock.ints, MB), first);
    assert_int_equal(state_at_trap, THREAD_BLOCKED);
}

TEST(marking_that_is_under_way_ends_before_the_heap_is_compacted) {
    mock_start(mock_collector_named("concurrent"));
    heap_pause(mock.thread, EFFORT_STEP, "Test");
    Handle node = handle_new(mock.thread, heap_new_object(mock.thread, mock.node));
    field_set(*node, MOCK_LEFT, *node);
    heap_pause(mock.thread, EFFORT_COMPACT, "Test");
    assert_int_equal(collection_totals[true].count, 2);
    assert_int_equal(field_get(*node, MOCK_LEFT), *node);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(one_store_into_a_big_old_array_is_one_entry, "card"),
        cmocka_unit_test_prestate(one_store_into_a_big_old_array_is_one_entry, "object"),
        cmocka_unit_test_prestate(one_store_into_a_big_old_array_is_one_entry, "field"),
        cmocka_unit_test(a_safepoint_does_not_wait_while_a_huge_array_is_zeroed),
        cmocka_unit_test(marking_that_is_under_way_ends_before_the_heap_is_compacted),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
