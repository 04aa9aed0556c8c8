// System.arraycopy.

#include <inttypes.h>
#include <string.h>

#include "core/jdk/natives.h"
#include "gc/bulk.h"
#include "threads/safepoint.h"

typedef struct Copy {
    Ref from;
    Ref to;
    int32_t from_index;
    int32_t to_index;
    int32_t count;
} Copy;

ALWAYS_INLINE Copy copy_of(const Slot *args) {
    return (Copy){args[0].as_ref, args[2].as_ref, args[1].as_int, args[3].as_int, args[4].as_int};
}

ALWAYS_INLINE bool is_in_bounds(Copy copy) {
    return (copy.from_index | copy.to_index | copy.count) >= 0 &&
           copy.count <= array_length(copy.from) - copy.from_index &&
           copy.count <= array_length(copy.to) - copy.to_index;
}

// Every case in which no element needs a check, and that is too short to need a poll.
INTRINSIC(copy_unchecked) {
    Copy copy = copy_of(args);
    if (unlikely(copy.from == 0 || copy.to == 0)) return false;
    const Class *class = class_of(copy.to);
    if (unlikely(!class_is_array(class) || !class_is_subtype(class_of(copy.from), class) ||
                 !is_in_bounds(copy)))
        return false;
    size_t bytes = (size_t)copy.count << class->element_shift;
    if (unlikely(bytes > BULK_STEP_BYTES)) return false;
    void *to = object_field(copy.to, class->instance_bytes + ((size_t)copy.to_index << class->element_shift));
    const void *from =
        object_field(copy.from, class->instance_bytes + ((size_t)copy.from_index << class->element_shift));
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        heap_copy(copy.to, to, from, (size_t)copy.count);
    } else {
        memmove(to, from, bytes);
    }
    return true;
}

static const char *element_name(const Class *array) {
    return array->shape == SHAPE_REFERENCE_ARRAY ? "object array" : array->component->name->text;
}

static void throw_not_array(Thread *thread, const char *role, const Class *class) {
    SCOPED_TEXT(name);
    class_print_name(&name, class);
    throw_new(thread, "java/lang/ArrayStoreException", "arraycopy: %s type %s is not an array", role,
              name.items);
}

static void throw_out_of_bounds(Thread *thread, Copy copy) {
    const char *error = "java/lang/ArrayIndexOutOfBoundsException";
    bool is_negative = copy.from_index < 0 || copy.to_index < 0;
    if (!is_negative && copy.count < 0)
        return throw_new(thread, error, "arraycopy: length %d is negative", copy.count);
    bool in_source =
        is_negative ? copy.from_index < 0 : copy.count > array_length(copy.from) - copy.from_index;
    int64_t index = (int64_t)(in_source ? copy.from_index : copy.to_index) + (is_negative ? 0 : copy.count);
    throw_new(thread, error, "arraycopy: %s%s index %" PRId64 " out of bounds for %s[%d]",
              is_negative ? "" : "last ", in_source ? "source" : "destination", index,
              element_name(class_of(copy.from)), array_length(in_source ? copy.from : copy.to));
}

static void throw_element_mismatch(Thread *thread, const Class *from, const Class *to) {
    SCOPED_TEXT(message);
    bool may_fit = class_is_subtype(to, from);
    text_add(&message, may_fit ? "element type mismatch: can not cast one of the elements of "
                               : "type mismatch: can not copy ");
    class_print_name(&message, from);
    text_add(&message, may_fit ? "[] to the type of the destination array, " : "[] into ");
    class_print_name(&message, to);
    throw_new(thread, "java/lang/ArrayStoreException", "arraycopy: %s%s", message.items, may_fit ? "" : "[]");
}

// The elements before the first that does not fit are copied.
static void copy_with_checks(Thread *thread, Handle to, Handle from, Copy copy) {
    const Class *wanted = class_of(*to)->component;
    // They go by way of a buffer, since another thread could change the source after the check.
    Ref checked[64];
    ClassId fits = wanted->id;
    for (size_t done = 0; done < (size_t)copy.count; done += COUNT_OF(checked)) {
        size_t batch = MIN(COUNT_OF(checked), (size_t)copy.count - done);
        const Ref *source = ARRAY_DATA(Ref, *from) + copy.from_index + done;
        size_t count = 0;
        for (; count < batch; count++) {
            Ref element = checked[count] = heap_load(source + count);
            if (element == 0 || object_at(element)->class_id == fits) continue;
            if (!class_is_subtype(class_of(element), wanted)) break;
            fits = object_at(element)->class_id;
        }
        heap_copy(*to, ARRAY_DATA(Ref, *to) + copy.to_index + done, checked, count);
        if (count < batch) return throw_element_mismatch(thread, class_of(*from)->component, wanted);
        safepoint_poll(thread);
        fits = wanted->id; // The other class may have been unloaded.
    }
}

BUILTIN(copy_checked) {
    Copy copy = copy_of(args);
    if (copy.from == 0 || copy.to == 0) {
        throw_null_pointer(thread);
        return NO_RESULT;
    }
    const Class *from = class_of(copy.from);
    const Class *to = class_of(copy.to);
    if (!class_is_array(from)) {
        throw_not_array(thread, "source", from);
    } else if (!class_is_array(to)) {
        throw_not_array(thread, "destination", to);
    } else if (from->component->primitive != to->component->primitive) {
        throw_new(thread, "java/lang/ArrayStoreException",
                  "arraycopy: type mismatch: can not copy %s[] into %s[]", element_name(from),
                  element_name(to));
    } else if (!is_in_bounds(copy)) {
        throw_out_of_bounds(thread, copy);
    } else if (class_is_subtype(from, to)) {
        bulk_copy_elements(thread, &args[2].as_ref, (size_t)copy.to_index, &args[0].as_ref,
                           (size_t)copy.from_index, (size_t)copy.count);
    } else {
        copy_with_checks(thread, &args[2].as_ref, &args[0].as_ref, copy);
    }
    return NO_RESULT;
}

const NativeClass array_copy_natives[] = {
    NATIVES_OF("java/lang/System", {"arraycopy", .builtin = copy_checked, .intrinsic = copy_unchecked}),
    {0},
};
