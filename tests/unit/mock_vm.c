#include "tests/unit/mock_vm.h"

#include <string.h>

#include "core/base/symbol.h"
#include "core/model/loader.h"
#include "core/model/upcalls.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

Mock mock;

static Class *define(Loader *loader, const char *name, Shape shape, uint32_t bytes) {
    Class *class = class_allocate(loader, 0);
    class->name = symbol_of(name);
    class->shape = shape;
    class->instance_bytes = bytes;
    return class;
}

static Class *define_node(Loader *loader, const char *name, Shape shape, uint32_t bytes,
                          uint32_t references) {
    static const uint32_t offsets[] = {MOCK_LEFT, MOCK_RIGHT, MOCK_FAR};
    static const char *const names[] = {"left", "right", "far"};
    Class *class = define(loader, name, shape, bytes);
    class->reference_offsets = offsets;
    class->reference_count = class->field_count = references;
    class->fields = ARENA_NEW(&loader->arena, Field, references);
    for (uint32_t i = 0; i < references; i++)
        class->fields[i] = (Field){.name = symbol_of(names[i]), .offset = offsets[i]};
    class_map_instances(class);
    return class;
}

static Class *define_array(Loader *loader, const char *name, Shape shape) {
    Class *class = define(loader, name, shape, (uint32_t)array_data_offset(sizeof(Ref)));
    class->component = mock.node;
    class->element_shift = 2;
    class_map_instances(class);
    return class;
}

void mock_start(const Collector *chosen) {
    polling_scheme = polling_schemes[0];
    heap_start(chosen);
    Loader *loader = loader_create(false);
    layout.reference_next = MOCK_LEFT;
    layout.reference_discovered = MOCK_RIGHT;
    layout.reference_referent = MOCK_REFERENT;
    mock.node = define_node(loader, "Node", SHAPE_PLAIN, 24, 2);
    mock.wide_node = define_node(loader, "WideNode", SHAPE_PLAIN, MOCK_FAR + 8, 3);
    mock.weak_node = define_node(loader, "WeakNode", SHAPE_WEAK, 24, 2);
    mock.ints = define_array(loader, "[I", SHAPE_PRIMITIVE_ARRAY);
    mock.references = define_array(loader, "[LNode;", SHAPE_REFERENCE_ARRAY);
    mock.thread = thread_create(NULL, 0);
    CHECK(mock.thread != NULL);
    thread_bind(mock.thread);
    thread_enter_java(mock.thread);
}

const Collector *mock_collector_named(const char *name) {
    for (size_t i = 0; collectors[i] != NULL; i++) {
        if (strcmp(collectors[i]->name, name) == 0) return collectors[i];
    }
    fatal("there is no collector '%s'", name);
}

// All that the heap and the threads need from the runtime.

void throw_new(Thread *thread, const char *class_name, const char *format, ...) {
    (void)thread;
    (void)format;
    fatal("the mock VM was asked to throw %s", class_name);
}

void throw_out_of_memory(Thread *thread, const char *message) {
    (void)thread;
    fatal("the mock VM is out of memory: %s", message);
}

void thread_set_status(Thread *thread, ThreadStatus status) {
    thread->status = status;
}

bool thread_is_interrupted(const Thread *thread) {
    (void)thread;
    return false;
}

int64_t thread_identify(const Thread *thread, Text *name) {
    text_add(name, "mock");
    return thread->os_id;
}

void versions_free(Loader *loader) {
    (void)loader;
}

void background_pause(void) {}

void background_resume(void) {}
