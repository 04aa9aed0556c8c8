// The rest of Unsafe: layout, classes, and memory in bulk. The first argument of each is the Unsafe.

#include <sched.h>

#include "core/jdk/natives.h"
#include "core/jdk/reflection.h"
#include "core/model/raw_place.h"
#include "core/runtime/load.h"
#include "core/runtime/strings.h"
#include "gc/bulk.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

static const Field *field_argument(Thread *thread, Ref object, bool must_be_static) {
    const Field *field = reflected_field(object);
    if (((field->access & ACC_STATIC) != 0) == must_be_static) return field;
    throw_new(thread, "java/lang/IllegalArgumentException", NULL);
    return NULL;
}

BUILTIN(instance_field_offset) {
    const Field *field = field_argument(thread, args[1].as_ref, false);
    return field == NULL ? NO_RESULT : slot_of_long(raw_offset_of(field));
}

BUILTIN(static_field_offset) {
    const Field *field = field_argument(thread, args[1].as_ref, true);
    return field == NULL ? NO_RESULT : slot_of_long(raw_offset_of(field));
}

BUILTIN(static_field_base) {
    const Field *field = field_argument(thread, args[1].as_ref, true);
    return field == NULL ? NO_RESULT : slot_of_ref(*field->holder->mirror);
}

BUILTIN(named_field_offset) {
    const Symbol *name = string_to_symbol(args[2].as_ref, false);
    const Field *field = class_declared_field(class_of_mirror(args[1].as_ref), name, NULL);
    if (field != NULL && field->info != NULL) return slot_of_long(raw_offset_of(field));
    throw_new(thread, "java/lang/InternalError", "%s", name->text);
    return NO_RESULT;
}

static const Class *array_argument(Thread *thread, Ref mirror) {
    const Class *class = class_of_mirror(mirror);
    if (!class_is_array(class))
        throw_new(thread, "java/lang/IllegalArgumentException", "%s is not an array class",
                  class->name->text);
    return class;
}

BUILTIN(array_base_offset) {
    return slot_of_int((int32_t)array_argument(thread, args[1].as_ref)->instance_bytes);
}

BUILTIN(array_index_scale) {
    return slot_of_int(1 << array_argument(thread, args[1].as_ref)->element_shift);
}

INTRINSIC(should_be_initialized) {
    return yields(args, slot_of_int(!class_is_initialized(class_of_mirror(args[1].as_ref))));
}

BUILTIN(ensure_initialized) {
    class_initialize(thread, class_of_mirror(args[1].as_ref));
    return NO_RESULT;
}

BUILTIN(allocate_instance) {
    if (args[1].as_ref != 0) return slot_of_ref(reflect_new_object(thread, class_of_mirror(args[1].as_ref)));
    throw_null_pointer(thread);
    return NO_RESULT;
}

// The arguments are a name, an array, an offset and a length in it, a loader and a protection domain.
BUILTIN(define_class) {
    int32_t offset = args[3].as_int;
    int32_t length = args[4].as_int;
    if (offset < 0 || length > array_length(args[2].as_ref) - offset) {
        throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
        return NO_RESULT;
    }
    Loader *loader = loader_of_object(args[5].as_ref);
    const uint8_t *bytes =
        arena_copy(&loader->arena, ARRAY_DATA(uint8_t, args[2].as_ref) + offset, (size_t)length);
    const Class *class =
        class_define(thread, &(Definition){
                                 .loader = loader,
                                 .name = args[1].as_ref == 0 ? NULL : string_to_symbol(args[1].as_ref, true),
                                 .bytes = {bytes, (uint32_t)length},
                                 .bytes_are_kept = true,
                                 .source = "__JVM_DefineClass__",
                                 .protection_domain = handle_of_slot(&args[6]),
                             });
    return slot_of_ref(class == NULL ? 0 : *class->mirror);
}

BUILTIN(throw_exception) {
    thread->exception = args[1].as_ref;
    if (thread->exception == 0) throw_null_pointer(thread);
    return NO_RESULT;
}

BUILTIN(load_average) {
    return slot_of_int(getloadavg(ARRAY_DATA(double, args[1].as_ref), args[2].as_int));
}

BUILTIN(allocate_memory) {
    return (Slot){.as_pointer = malloc(args[1].bits)};
}

BUILTIN(reallocate_memory) {
    return (Slot){.as_pointer = realloc(args[1].as_pointer, args[2].bits)};
}

BUILTIN(free_memory) {
    free(args[1].as_pointer);
    return NO_RESULT;
}

// `name` is a base and an offset, among the arguments.
static Anchor anchor_of(Slot *name) {
    if (raw_holder(name[0], name[1]) == 0) return anchor_outside_heap(raw_place(heap_base, 0, name[1]));
    return (Anchor){&name[0].as_ref, name[1].bits};
}

// Whether so many bytes can be touched at a place. They are not 0. It polls only if there are more than a
// step.
static bool is_reachable(Thread *thread, const Slot *name, size_t bytes) {
    if (name[0].as_ref != 0) return true;
    uintptr_t end = name[1].bits + bytes;
    for (uintptr_t page = name[1].bits & ~(uintptr_t)3; page < end; page = align_up(page + 1, 4 * KB)) {
        if (cpu_load_faults((const void *)page)) return false;
        if (bytes > BULK_STEP_BYTES) safepoint_poll(thread);
    }
    return true;
}

// These two return false if memory faults, before they have changed any.
static bool fill(Thread *thread, Slot *args) {
    if (!is_reachable(thread, args + 1, args[3].bits)) return false;
    bulk_fill(thread, anchor_of(args + 1), (uint8_t)args[4].as_int, args[3].bits);
    return true;
}

static bool copy(Thread *thread, Slot *args, bool swaps) {
    size_t bytes = args[5].bits;
    if (!is_reachable(thread, args + 1, bytes) || !is_reachable(thread, args + 3, bytes)) return false;
    if (swaps) {
        bulk_copy_swapped(thread, anchor_of(args + 3), anchor_of(args + 1), bytes, args[6].bits);
    } else {
        bulk_copy(thread, anchor_of(args + 3), anchor_of(args + 1), bytes);
    }
    return true;
}

INTRINSIC(set_short_memory) {
    return args[3].bits <= BULK_STEP_BYTES && fill(thread, args);
}

INTRINSIC(copy_short_memory) {
    return args[5].bits <= BULK_STEP_BYTES && copy(thread, args, false);
}

BUILTIN(set_memory) {
    if (!fill(thread, args)) throw_memory_fault(thread);
    return NO_RESULT;
}

BUILTIN(copy_memory) {
    if (!copy(thread, args, false)) throw_memory_fault(thread);
    return NO_RESULT;
}

BUILTIN(copy_swapped_memory) {
    if (!copy(thread, args, true)) throw_memory_fault(thread);
    return NO_RESULT;
}

// Closing a shared arena.

typedef struct Search {
    Ref wanted;
    bool found;
} Search;

static void compare_root(void *context,
                         Ref *root) { // NOLINT(readability-non-const-parameter): a RootVisitor.
    Search *search = context;
    search->found |= *root == search->wanted;
}

static bool is_being_accessed(Thread *self, Handle scope) {
    world_lock(self);
    world_stop(self, "Close Arena");
    Search search = {.wanted = *scope};
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
            if ((frame.method->marks & MARK_SCOPED) == 0) continue;
            // Optimised code may have dropped the reference.
            search.found |= frame.state != NULL;
            frame_visit_references(&frame, compare_root, &search);
        }
    }
    world_resume();
    world_unlock();
    return search.found;
}

// The scope is marked as closed already, so no new access passes its check. Those that have must finish.
BUILTIN(close_scope) {
    while (is_being_accessed(thread, &args[1].as_ref)) sched_yield();
    return slot_of_int(true);
}

const NativeClass unsafe_natives[] = {
    NATIVES_OF("jdk/internal/misc/Unsafe", {"registerNatives", .builtin = native_nothing},
               {"objectFieldOffset0", .builtin = instance_field_offset},
               {"objectFieldOffset1", .builtin = named_field_offset},
               {"staticFieldOffset0", .builtin = static_field_offset},
               {"staticFieldBase0", .builtin = static_field_base},
               {"arrayBaseOffset0", .builtin = array_base_offset},
               {"arrayIndexScale0", .builtin = array_index_scale},
               {"shouldBeInitialized0", .intrinsic = should_be_initialized},
               {"ensureClassInitialized0", .builtin = ensure_initialized},
               {"allocateInstance", .builtin = allocate_instance, ON_CLASS(new_bump, 1)},
               {"defineClass0", .builtin = define_class}, {"throwException", .builtin = throw_exception},
               {"getLoadAverage0", .builtin = load_average}, {"allocateMemory0", .builtin = allocate_memory},
               {"reallocateMemory0", .builtin = reallocate_memory}, {"freeMemory0", .builtin = free_memory},
               {"setMemory0", .builtin = set_memory, .intrinsic = set_short_memory},
               {"copyMemory0", .builtin = copy_memory, .intrinsic = copy_short_memory},
               {"copySwapMemory0", .builtin = copy_swapped_memory}),
    NATIVES_OF("jdk/internal/misc/ScopedMemoryAccess", {"registerNatives", .builtin = native_nothing},
               {"closeScope0", .builtin = close_scope}),
    {0},
};
