// JNI's functions for arrays. A critical section pins its array, so collections go on while it lasts. The
// other functions copy, because their elements may be kept for long and released by another thread.

#include "core/jdk/jni/table.h"
#include "gc/bulk.h"

static size_t element_bytes(jarray array, jsize count) {
    return (size_t)count << class_of(ref_of(array))->element_shift;
}

// A weak reference could be cleared half-way through a long copy, so these two hold the array themselves.
static void copy_out(Thread *thread, jarray array, jsize start, jsize count, void *buffer) {
    HANDLE_SCOPE(thread);
    bulk_copy(thread, anchor_outside_heap(buffer),
              anchor_of_element(handle_new(thread, ref_of(array)), (size_t)start),
              element_bytes(array, count));
}

static void copy_in(Thread *thread, jarray array, jsize start, jsize count, const void *buffer) {
    HANDLE_SCOPE(thread);
    bulk_copy(thread, anchor_of_element(handle_new(thread, ref_of(array)), (size_t)start),
              anchor_outside_heap(buffer), element_bytes(array, count));
}

static jsize length_of(jarray array) {
    return array_length(ref_of(array));
}

static jsize get_length(JNIEnv *env, jarray array) {
    ENTER_VM(env);
    return length_of(array);
}

static jobjectArray new_object_array(JNIEnv *env, jsize length, jclass component, jobject initial) {
    ENTER_JNI(env);
    Class *element = class_of_jclass(component);
    while (class_is_array(element)) element = element->component;
    if (!class_initialize(thread, element)) return NULL;
    jobjectArray array = LOCAL(array_new_of(thread, class_of_jclass(component), (size_t)length));
    for (size_t i = 0; array != NULL && initial != NULL && i < (size_t)length; i++) {
        element_set(ref_of(array), i, ref_of(initial));
        bulk_poll(thread, i);
    }
    return array;
}

static bool check_index(Thread *thread, jarray array, jsize index) {
    if (likely(index >= 0 && index < length_of(array))) return true;
    throw_bad_index(thread, index, length_of(array));
    return false;
}

static jobject get_element(JNIEnv *env, jobjectArray array, jsize index) {
    ENTER_JNI(env);
    return check_index(thread, array, index) ? LOCAL(element_get(ref_of(array), (size_t)index)) : NULL;
}

static void throw_type_mismatch(Thread *thread, const Class *value, const Class *component, jsize index) {
    SCOPED_TEXT(message);
    SCOPED_TEXT(brackets);
    for (; class_is_array(component); component = component->component) text_add(&brackets, "[]");
    class_print_name(&message, value);
    text_add(&message, " to ");
    class_print_name(&message, component);
    throw_new(thread, "java/lang/ArrayStoreException", "type mismatch: can not store %s[%d]%s", message.items,
              index, text_string(&brackets));
}

static void set_element(JNIEnv *env, jobjectArray array, jsize index, jobject object) {
    ENTER_JNI(env);
    if (!check_index(thread, array, index)) return;
    const Class *component = class_of(ref_of(array))->component;
    Ref value = ref_of(object);
    if (value != 0 && !class_is_subtype(class_of(value), component))
        return throw_type_mismatch(thread, class_of(value), component, index);
    element_set(ref_of(array), (size_t)index, value);
}

static jarray new_primitive_array(JNIEnv *env, BasicType type, jsize length) {
    ENTER_JNI(env);
    return LOCAL(heap_new_array(thread, class_primitive_array(type), length));
}

static void *get_elements(JNIEnv *env, jarray array, jboolean *is_copy) {
    ENTER_VM(env);
    size_t bytes = element_bytes(array, length_of(array));
    if (is_copy != NULL) *is_copy = bytes > 0;
    // NULL would mean failure, so even an empty array gets some memory.
    void *elements = memory_resize(NULL, bytes + 1);
    copy_out(thread, array, 0, length_of(array), elements);
    return elements;
}

static void release_elements(JNIEnv *env, jarray array, void *elements, jint mode) {
    ENTER_VM(env);
    if (mode != JNI_ABORT) copy_in(thread, array, 0, length_of(array), elements);
    if (mode != JNI_COMMIT) free(elements);
}

// Returns false if there is nothing to copy, which is an error unless the region is merely empty.
static bool check_region(Thread *thread, jarray array, jsize start, jsize count) {
    static const char error[] = "java/lang/ArrayIndexOutOfBoundsException";
    if (count < 0) {
        throw_new(thread, error, "Length %d is negative", count);
    } else if (start < 0 || start > length_of(array) - count) {
        throw_new(thread, error, "Array region %d..%ld out of bounds for length %d", start,
                  (long)start + count, length_of(array));
    }
    return thread->exception == 0 && count > 0;
}

static void get_region(JNIEnv *env, jarray array, jsize start, jsize count, void *buffer) {
    ENTER_JNI(env);
    if (check_region(thread, array, start, count)) copy_out(thread, array, start, count, buffer);
}

static void set_region(JNIEnv *env, jarray array, jsize start, jsize count, const void *buffer) {
    ENTER_JNI(env);
    if (check_region(thread, array, start, count)) copy_in(thread, array, start, count, buffer);
}

static void *get_critical(JNIEnv *env, jarray array, jboolean *is_copy) {
    ENTER_VM(env);
    if (is_copy != NULL) *is_copy = JNI_FALSE;
    heap_pin(thread, ref_of(array));
    return object_field(ref_of(array), class_of(ref_of(array))->instance_bytes);
}

// The mode says what to do with a copy, and there is none.
static void release_critical(JNIEnv *env, jarray array, void *elements, jint mode) {
    (void)elements, (void)mode;
    ENTER_VM(env);
    heap_unpin(thread, ref_of(array));
}

#define DEFINE_NEW(Name, Type, basic_type)                        \
    static jarray new_##Name##_array(JNIEnv *env, jsize length) { \
        return new_primitive_array(env, basic_type, length);      \
    }

EACH_JNI_PRIMITIVE(DEFINE_NEW)

// An array knows the size of its elements, so the other functions differ only in the type of a pointer.
#define ADD_FOR_TYPE(Name, Type, basic_type)                              \
    table->named.New##Name##Array = new_##Name##_array;                   \
    table->named.Get##Name##ArrayElements = (void *)get_elements;         \
    table->named.Release##Name##ArrayElements = (void *)release_elements; \
    table->named.Get##Name##ArrayRegion = (void *)get_region;             \
    table->named.Set##Name##ArrayRegion = (void *)set_region;

void jni_add_arrays(JniTable *table) {
    table->named.GetArrayLength = get_length;
    table->named.NewObjectArray = new_object_array;
    table->named.GetObjectArrayElement = get_element;
    table->named.SetObjectArrayElement = set_element;
    table->named.GetPrimitiveArrayCritical = get_critical;
    table->named.ReleasePrimitiveArrayCritical = release_critical;
    EACH_JNI_PRIMITIVE(ADD_FOR_TYPE)
}
