// java.lang.reflect.Array.

#include <string.h>

#include "core/jdk/entry.h"
#include "core/jdk/natives.h"

#define BAD_ARGUMENT "java/lang/IllegalArgumentException"

static bool check_array(Thread *thread, Ref array) {
    if (array == 0) {
        throw_null_pointer(thread);
    } else if (!class_is_array(class_of(array))) {
        throw_new(thread, BAD_ARGUMENT, "Argument is not an array");
    }
    return thread->exception == 0;
}

// The address of an element, or NULL with an exception pending.
static void *element_place(Thread *thread, Ref array, int32_t index) {
    const Class *class = class_of(array);
    if (index >= 0 && index < array_length(array))
        return object_field(array, class->instance_bytes + ((size_t)index << class->element_shift));
    throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    return NULL;
}

static BasicType element_type(Ref array) {
    return class_of(array)->component->primitive;
}

static bool check_primitive_array(Thread *thread, Ref array) {
    if (check_array(thread, array) && element_type(array) == TYPE_REFERENCE)
        throw_new(thread, BAD_ARGUMENT, "Argument is not an array of primitive type");
    return thread->exception == 0;
}

// The library names primitive types by the codes of `newarray`.
static BasicType type_of_code(jint code) {
    return (BasicType) "ZCFDBSIJ"[code - 4];
}

static void store_primitive(Thread *thread, Ref array, int32_t index, BasicType type, Slot value) {
    void *place = element_place(thread, array, index);
    if (place == NULL) return;
    if (!widen(type, element_type(array), &value))
        return throw_new(thread, BAD_ARGUMENT, "argument type mismatch");
    slot_store(element_type(array), place, value);
}

BUILTIN(get_length) {
    return slot_of_int(check_array(thread, args[0].as_ref) ? array_length(args[0].as_ref) : 0);
}

EXPORTED(jobject JVM_GetArrayElement(JNIEnv *env, jobject array, jint index)) {
    ENTER_VM(env);
    const void *place =
        check_array(thread, ref_of(array)) ? element_place(thread, ref_of(array), index) : NULL;
    if (place == NULL) return NULL;
    BasicType type = element_type(ref_of(array));
    return LOCAL(type == TYPE_REFERENCE ? heap_load(place) : box(thread, type, slot_load(type, place)));
}

EXPORTED(jvalue JVM_GetPrimitiveArrayElement(JNIEnv *env, jobject array, jint index, jint code)) {
    ENTER_VM(env);
    const void *place =
        check_primitive_array(thread, ref_of(array)) ? element_place(thread, ref_of(array), index) : NULL;
    if (place == NULL) return (jvalue){.j = 0};
    Slot value = slot_load(element_type(ref_of(array)), place);
    if (!widen(element_type(ref_of(array)), type_of_code(code), &value))
        throw_new(thread, BAD_ARGUMENT, "argument type mismatch");
    return (jvalue){.j = value.as_long};
}

EXPORTED(void JVM_SetArrayElement(JNIEnv *env, jobject array, jint index, jobject value)) {
    ENTER_VM(env);
    if (!check_array(thread, ref_of(array))) return;
    Ref element = ref_of(value);
    if (element_type(ref_of(array)) != TYPE_REFERENCE) {
        if (element == 0) return throw_new(thread, BAD_ARGUMENT, NULL);
        Slot number = {0};
        BasicType type = unbox(element, &number);
        return store_primitive(thread, ref_of(array), index, type, number);
    }
    Ref *place = element_place(thread, ref_of(array), index);
    if (place == NULL) return;
    if (element != 0 && !class_is_subtype(class_of(element), class_of(ref_of(array))->component))
        return throw_new(thread, BAD_ARGUMENT, "array element type mismatch");
    heap_store(ref_of(array), place, element);
}

EXPORTED(void JVM_SetPrimitiveArrayElement(JNIEnv *env, jobject array, jint index, jvalue value,
                                           unsigned char code)) {
    ENTER_VM(env);
    BasicType type = type_of_code(code);
    if (check_primitive_array(thread, ref_of(array)))
        store_primitive(thread, ref_of(array), index, type, slot_load(type, &value));
}

static Ref new_array(Thread *thread, Ref mirror, const int32_t *lengths, uint32_t count) {
    Class *class = class_of_mirror(mirror);
    for (uint32_t i = 0; i < count; i++) {
        if (lengths[i] < 0) return heap_new_array(thread, known.object->array_class, lengths[i]);
    }
    if (class->primitive == TYPE_VOID || strspn(class->name->text, "[") + count > UINT8_MAX) {
        throw_new(thread, BAD_ARGUMENT, NULL);
        return 0;
    }
    for (uint32_t i = 0; class != NULL && i < count; i++) class = class_array_of(thread, class);
    return class == NULL ? 0 : array_new_multi(thread, class, lengths, count);
}

BUILTIN(new_simple_array) {
    if (args[0].as_ref == 0) throw_null_pointer(thread);
    return slot_of_ref(args[0].as_ref == 0 ? 0 : new_array(thread, args[0].as_ref, &args[1].as_int, 1));
}

BUILTIN(new_multi_array) {
    int32_t lengths[UINT8_MAX];
    Ref dimensions = args[1].as_ref;
    if (args[0].as_ref == 0 || dimensions == 0) {
        throw_null_pointer(thread);
    } else if (array_length(dimensions) == 0 || array_length(dimensions) > UINT8_MAX) {
        throw_new(thread, BAD_ARGUMENT, "Wrong number of dimensions");
    } else {
        memcpy(lengths, ARRAY_DATA(int32_t, dimensions), (size_t)array_length(dimensions) * sizeof(int32_t));
        return slot_of_ref(new_array(thread, args[0].as_ref, lengths, (uint32_t)array_length(dimensions)));
    }
    return NO_RESULT;
}

const NativeClass array_natives[] = {
    NATIVES_OF("java/lang/reflect/Array", {"getLength", .builtin = get_length},
               {"newArray", .builtin = new_simple_array, ON_CLASS(new_array_bump, 0)},
               {"multiNewArray", .builtin = new_multi_array}),
    {0},
};
