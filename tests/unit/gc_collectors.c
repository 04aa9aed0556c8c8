// Every collector on random graphs, in the mock VM, against a model of the graph that is outside the heap.
// Given the path of a plug-in, the program tests that instead.
#include <string.h>

#include "core/base/options.h"
#include "gc/collection.h"
#include "gc/plugin.h"
#include "gc/references.h"
#include "tests/unit/mock_vm.h"
#include "tests/unit/unit.h"

enum { ROOTS = 64, STEPS = 60000, PHASE_STEPS = 6000 };

// What an object should be. Objects are numbered from 1. A node holds its number, and an array of ints is
// full of it; an array of references is known by its length and identity hash.
typedef struct Model {
    const Class *class;
    uint32_t length; // In references, or in ints.
    uint32_t hash;
    uint32_t *targets;
    uint32_t visit; // The last check that reached it,
    Ref found_at;   // and where.
} Model;

typedef struct Setup {
    const char *title;
    const char *collector;
    size_t workers;
    const char *barrier;
    const char *tenuring_age;
} Setup;

static VECTOR(Model) models;
static Handle roots[ROOTS];
static uint32_t root_models[ROOTS];
static uint32_t checks;
static uint64_t random_state = 1;

static uint32_t roll(uint32_t bound) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((random_state >> 32) * bound >> 32);
}

static uint32_t slot_count(const Model *model) {
    return model->class == mock.ints ? 0 : model->length;
}

static Ref *slot_of(Ref ref, uint32_t index) {
    const Class *class = class_of(ref);
    if (class == mock.weak_node) return object_field(ref, MOCK_REFERENT);
    return class == mock.references ? &ARRAY_DATA(Ref, ref)[index]
                                    : object_field(ref, class->reference_offsets[index]);
}

static void allocate_into(uint32_t root) {
    uint32_t kind = roll(100);
    uint32_t number = (uint32_t)models.count;
    Model model = {.class = kind < 60   ? mock.node
                            : kind < 65 ? mock.wide_node
                            : kind < 70 ? mock.weak_node
                            : kind < 85 ? mock.ints
                                        : mock.references};
    Ref ref = 0;
    if (class_is_array(model.class)) {
        model.length = roll(roll(40) == 0 ? 4000 : 40);
        ref = heap_new_array(mock.thread, model.class, (int32_t)model.length);
        for (uint32_t i = 0; model.class == mock.ints && i < model.length; i++)
            ARRAY_DATA(uint32_t, ref)[i] = number;
    } else {
        model.length = model.class == mock.weak_node ? 1 : model.class->reference_count;
        ref = heap_new_object(mock.thread, model.class);
        *(uint32_t *)object_field(ref, MOCK_ID) = number;
    }
    model.hash = object_hash(ref, &mock.thread->hash_generator);
    model.targets = memory_allocate(slot_count(&model) * sizeof(uint32_t));
    vector_push(&models, model);
    *roots[root] = ref;
    root_models[root] = number;
}

static void store(uint32_t holder, uint32_t value) {
    Model *model = &models.items[root_models[holder]];
    // A Reference is given its referent once.
    if (slot_count(model) == 0 || (model->class == mock.weak_node && root_models[holder] != models.count - 1))
        return;
    uint32_t index = roll(slot_count(model));
    heap_store(*roots[holder], slot_of(*roots[holder], index), *roots[value]);
    model->targets[index] = root_models[value];
}

static void load(uint32_t root, uint32_t holder) {
    const Model *model = &models.items[root_models[holder]];
    if (slot_count(model) == 0) return;
    uint32_t index = roll(slot_count(model));
    Ref ref = heap_load_any(*roots[holder], slot_of(*roots[holder], index));
    if (ref == 0) return;
    *roots[root] = ref;
    root_models[root] = model->targets[index];
}

static void copy(uint32_t to, uint32_t from) {
    Model *target = &models.items[root_models[to]];
    const Model *source = &models.items[root_models[from]];
    if (target->class != mock.references || source->class != mock.references) return;
    uint32_t count = MIN(target->length, source->length) / 2;
    heap_copy(*roots[to], slot_of(*roots[to], count), slot_of(*roots[from], 0), count);
    memmove(target->targets + count, source->targets, count * sizeof(uint32_t));
}

typedef VECTOR(uint32_t) Numbers;

static void reach(Numbers *found, Ref ref, uint32_t number) {
    assert_int_equal(ref == 0, number == 0);
    Model *model = &models.items[number];
    if (number != 0 && model->visit != checks) {
        model->visit = checks;
        model->found_at = ref;
        vector_push(found, number);
    }
    assert_int_equal(ref, model->found_at);
}

static void check_object(Numbers *found, uint32_t number) {
    const Model *model = &models.items[number];
    Ref ref = model->found_at;
    assert_ptr_equal(class_of(ref), model->class);
    assert_int_equal(object_at(ref)->state >> STATE_HASH_SHIFT, model->hash);
    assert_int_equal(*(uint32_t *)object_field(ref, MOCK_ID),
                     class_is_array(model->class) ? model->length : number);
    for (uint32_t i = 0; model->class == mock.ints && i < model->length; i++) {
        if (ARRAY_DATA(uint32_t, ref)[i] != number) fail_msg("element %u of array %u has changed", i, number);
    }
    for (uint32_t i = 0; model->class != mock.weak_node && i < slot_count(model); i++) {
        if ((*slot_of(ref, i) | model->targets[i]) != 0) reach(found, *slot_of(ref, i), model->targets[i]);
    }
}

// A referent that is strongly reachable must be there. After a full collection, any other must be gone,
// unless it is itself a weak node, which the pending list may hold.
static void check_heap(bool is_exact) {
    Numbers found = {0};
    checks++;
    for (uint32_t root = 0; root < ROOTS; root++) reach(&found, *roots[root], root_models[root]);
    for (size_t i = 0; i < found.count; i++) check_object(&found, found.items[i]);
    vector_each(number, &found) {
        const Model *model = &models.items[*number];
        if (model->class != mock.weak_node) continue;
        const Model *referent = &models.items[model->targets[0]];
        if (referent->visit == checks || (is_exact && referent->class != mock.weak_node))
            assert_int_equal(*slot_of(model->found_at, 0),
                             referent->visit == checks ? referent->found_at : 0);
    }
    vector_free(&found);
}

// Root 0 is a table that keeps objects for a long time, so that there is enough for the workers to share.
static void take_step(void) {
    uint32_t first = 1 + roll(ROOTS - 1);
    uint32_t second = 1 + roll(ROOTS - 1);
    allocate_into(first);
    store(first, second);
    store(roll(2) == 0 ? 0 : roll(ROOTS), first);
    load(1 + roll(ROOTS - 1), roll(2) == 0 ? 0 : roll(ROOTS));
    copy(1 + roll(ROOTS - 1), second);
    // Garbage, which is what makes it collect.
    heap_new_array(mock.thread, mock.ints, (int32_t)roll(400));
}

static void start(const Setup *setup) {
    enum { TABLE = 8000 };
    options.max_heap = options.min_heap = 20 * MB;
    options.verify_heap = true;
    options.gc_threads = setup->workers;
    options.barrier = setup->barrier;
    options.tenuring_age = setup->tenuring_age;
    mock_start(plugin_is_path(setup->collector) ? plugin_load(setup->collector)
                                                : mock_collector_named(setup->collector));
    vector_push(&models, (Model){0});
    Ref table = heap_new_array(mock.thread, mock.references, TABLE);
    vector_push(&models,
                (Model){mock.references, TABLE, .targets = memory_allocate(TABLE * sizeof(uint32_t))});
    for (uint32_t root = 0; root < ROOTS; root++) {
        roots[root] = handle_new(mock.thread, table);
        root_models[root] = 1;
    }
    for (uint32_t root = 1; root < ROOTS; root++) allocate_into(root);
}

static void random_graphs_survive(void **state) {
    start(*state);
    uint64_t seen = 0;
    for (uint32_t phase = 0; phase < STEPS / PHASE_STEPS; phase++) {
        Ref pinned = *roots[1];
        heap_pin(mock.thread, pinned);
        uint32_t hash = object_at(pinned)->state >> STATE_HASH_SHIFT;
        for (uint32_t step = 0; step < PHASE_STEPS; step++) {
            take_step();
            if (collection_number() != seen) check_heap(false);
            seen = collection_number();
        }
        if (phase % 5 == 4) {
            heap_pause(mock.thread, phase == 4 ? EFFORT_FULL : EFFORT_COMPACT, "Test");
            check_heap(true);
        } else {
            heap_pause(mock.thread, collector->pace != NULL ? EFFORT_STEP : EFFORT_ANY, "Test");
        }
        references_take_pending();
        assert_int_equal(object_at(pinned)->state >> STATE_HASH_SHIFT, hash);
        heap_unpin(mock.thread, pinned);
    }
    assert_true(collection_number() >= 5);
}

static Setup setups[] = {
    {"mark-sweep alone", "mark-sweep", 1, NULL, NULL},
    {"mark-sweep in parallel", "mark-sweep", 3, NULL, NULL},
    {"copying alone", "copying", 1, NULL, NULL},
    {"copying in parallel", "copying", 3, NULL, NULL},
    {"mark-compact alone", "mark-compact", 1, NULL, NULL},
    {"mark-compact in parallel", "mark-compact", 3, NULL, NULL},
    {"immix alone", "immix", 1, NULL, NULL},
    {"immix in parallel", "immix", 3, NULL, NULL},
    {"concurrent alone", "concurrent", 1, NULL, NULL},
    {"concurrent in parallel", "concurrent", 4, NULL, NULL},
    {"generational with cards alone", "generational", 1, "card", "0"},
    {"generational with cards in parallel", "generational", 3, "card", "2"},
    {"generational logging objects", "generational", 3, "object", "1"},
    {"generational logging fields", "generational", 3, "field", "adaptive"},
};

int main(int argc, char **argv) {
    struct CMUnitTest tests[COUNT_OF(setups)];
    if (argc > 1) {
        setups[0] = (Setup){"the plug-in alone", argv[1], 1, NULL, NULL};
        setups[1] = (Setup){"the plug-in in parallel", argv[1], 3, NULL, NULL};
    }
    for (size_t i = 0; i < COUNT_OF(setups); i++)
        tests[i] = (struct CMUnitTest){setups[i].title, random_graphs_survive, .initial_state = &setups[i]};
    return run_each_alone(tests, argc > 1 ? 2 : COUNT_OF(tests));
}
