// JNI's functions for reading and writing fields. A Field knows whether it is static, so one function serves
// for both kinds.

#include <string.h>

#include "core/jdk/jni/table.h"

// Null for a static field, as the access layer has it.
static Ref holder_of(jobject object, jfieldID id) {
    return ((const Field *)id)->address != NULL ? 0 : ref_of(object);
}

static void *place_of(jobject object, jfieldID id) {
    const Field *field = (const Field *)id;
    return field->address != NULL ? field->address : object_field(ref_of(object), field->offset);
}

// Every access here is at least acquire or release. A volatile one must not pass an earlier volatile store
// either, nor a later load pass it.
static void order_if_volatile(jfieldID id) {
    if ((((const Field *)id)->access & ACC_VOLATILE) != 0) atomic_thread_fence(memory_order_seq_cst);
}

static jobject get_Object(JNIEnv *env, jobject object, jfieldID id) {
    ENTER_JNI(env);
    order_if_volatile(id);
    return LOCAL(heap_load_any(holder_of(object, id), place_of(object, id)));
}

static void set_Object(JNIEnv *env, jobject object, jfieldID id, jobject value) {
    ENTER_VM(env);
    heap_store(holder_of(object, id), place_of(object, id), ref_of(value));
    order_if_volatile(id);
}

// Entering Java costs more than the read, so this reads from outside. Objects move only while the world is
// stopped. If it was, the value may have come from anywhere in the heap, and this returns false.
ALWAYS_INLINE bool read_from_outside(jobject object, jfieldID id, void *value, size_t bytes) {
    const Field *field = (const Field *)id;
    if (UNDER_THREAD_SANITIZER) return false; // The race with the collector is on purpose.
    if (field->address != NULL || (field->access & ACC_VOLATILE) != 0) return false;
    uint64_t ended = load_acquire(&safepoints_ended);
    if (load_acquire(&safepoint_requested) != 0) return false;
    memcpy(value, object_field(__atomic_load_n(handle_of(object), __ATOMIC_RELAXED), field->offset), bytes);
    atomic_thread_fence(memory_order_acquire);
    return load_acquire(&safepoint_requested) == 0 && load_relaxed(&safepoints_ended) == ended;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the second argument is a type.
#define DEFINE_ACCESSORS(Name, Type, basic_type)                                   \
    static Type get_##Name(JNIEnv *env, jobject object, jfieldID id) {             \
        Type value;                                                                \
        if (read_from_outside(object, id, &value, sizeof value)) return value;     \
        ENTER_VM(env);                                                             \
        order_if_volatile(id);                                                     \
        __atomic_load((Type *)place_of(object, id), &value, __ATOMIC_ACQUIRE);     \
        return value;                                                              \
    }                                                                              \
    static void set_##Name(JNIEnv *env, jobject object, jfieldID id, Type value) { \
        ENTER_VM(env);                                                             \
        if ((basic_type) == TYPE_BOOLEAN) value = (Type)((int)value & 1);          \
        __atomic_store((Type *)place_of(object, id), &value, __ATOMIC_RELEASE);    \
        order_if_volatile(id);                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

EACH_JNI_PRIMITIVE(DEFINE_ACCESSORS)

#define ADD_ACCESSORS(Name, Type, basic_type)                                         \
    table->named.Get##Name##Field = table->named.GetStatic##Name##Field = get_##Name; \
    table->named.Set##Name##Field = table->named.SetStatic##Name##Field = set_##Name;

void jni_add_fields(JniTable *table) {
    EACH_JNI_PRIMITIVE(ADD_ACCESSORS)
    ADD_ACCESSORS(Object, jobject, TYPE_REFERENCE)
}
