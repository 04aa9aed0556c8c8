// Faults are planted in the mock VM, and -XX:+VerifyHeap must name the object, the field and the phase.
#include "core/base/options.h"
#include "gc/spaces/bump.h"
#include "tests/unit/mock_vm.h"
#include "tests/unit/unit.h"

static Handle parent;

// A node with two children.
static void start_with_a_tree(const Collector *chosen) {
    options.max_heap = 8 * MB;
    options.verify_heap = true;
    mock_start(chosen);
    parent = handle_new(mock.thread, heap_new_object(mock.thread, mock.node));
    for (size_t offset = MOCK_LEFT; offset <= MOCK_RIGHT; offset += sizeof(Ref)) {
        Ref child = heap_new_object(mock.thread, mock.node);
        *(size_t *)object_field(child, MOCK_ID) = offset;
        field_set(*parent, offset, child);
    }
}

static void store_without_barrier(const char *barrier) {
    options.barrier = barrier;
    start_with_a_tree(mock_collector_named("generational"));
    heap_collect(mock.thread, "Test");
    Ref young = heap_new_object(mock.thread, mock.node);
    *(Ref *)object_field(*parent, MOCK_RIGHT) = young;
    heap_pause(mock.thread, EFFORT_ANY, "Test");
}

TEST(a_missed_barrier_is_named) {
    static const char *const barriers[] = {"card", "object", "field"};
    for (size_t i = 0; i < COUNT_OF(barriers); i++) {
        assert_aborts(store_without_barrier, barriers[i],
                      "GC(1), in the program, before collecting: field right of the Node at 0x");
    }
    assert_aborts(store_without_barrier, "card", "is not in the remembered set");
}

// A semispace collector, with one fault.
static const char *fault;

static bool is_left_of_parent(const Ref *slot) {
    return slot == object_field(*parent, MOCK_LEFT);
}

static bool has_fault(const char *name) {
    return strcmp(fault, name) == 0;
}

ALWAYS_INLINE void visit_slot(Tracer *tracer, Ref *slot) {
    bool is_missed = (has_fault("missed root") && slot == parent) ||
                     (has_fault("missed field") && is_left_of_parent(slot));
    if (!is_missed && block_kind(*slot) == BLOCK_CONDEMNED) trace_defer(tracer, slot);
}

ALWAYS_INLINE Found copy_object(Tracer *tracer, Ref *slot) {
    Ref original = *slot;
    Found found = evacuate(tracer, slot, bump_place);
    if (!is_left_of_parent(slot)) return found;
    if (has_fault("stale forward")) *slot = original;
    if (has_fault("wrong forward")) *slot = *parent;
    if (has_fault("bad copy")) *(uint32_t *)object_field(*slot, MOCK_ID) = 0;
    return found;
}

DEFINE_TRACE(faulty, visit_slot, copy_object);

static void collect_faultily(Collection *collection) {
    bump_hand_over(BLOCK_CONDEMNED);
    trace_heap(collection, &faulty);
    evacuate_end(bump_adopt);
}

static void collect_with(const char *name) {
    static Collector chosen;
    fault = name;
    chosen = *mock_collector_named("copying");
    chosen.collect = collect_faultily;
    start_with_a_tree(&chosen);
    heap_collect(mock.thread, "Test");
}

TEST(a_sound_collector_passes) {
    collect_with("none");
    assert_int_equal(collection_number(), 1);
}

TEST(a_missed_root_is_named) {
    assert_aborts(collect_with, "missed root",
                  "GC(0), in visiting the roots: a root of a thread: its object is reachable");
}

TEST(a_missed_field_is_named) {
    assert_aborts(collect_with, "missed field", "GC(0), in tracing: field left of the Node at 0x");
}

TEST(a_bad_forward_is_named) {
    assert_aborts(collect_with, "stale forward",
                  "in moving or freeing objects: field left of the Node at 0x");
    assert_aborts(collect_with, "wrong forward", "in moving objects: field left of the Node at 0x");
    assert_aborts(collect_with, "wrong forward", "it no longer refers to the same object");
}

TEST(a_bad_copy_is_named) {
    assert_aborts(collect_with, "bad copy", "its object has other contents");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missed_barrier_is_named), cmocka_unit_test(a_sound_collector_passes),
        cmocka_unit_test(a_missed_root_is_named),    cmocka_unit_test(a_missed_field_is_named),
        cmocka_unit_test(a_bad_forward_is_named),    cmocka_unit_test(a_bad_copy_is_named),
    };
    return run_each_alone(tests, COUNT_OF(tests));
}
