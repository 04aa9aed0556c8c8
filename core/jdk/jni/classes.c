// JNI's functions for finding and defining classes, and for finding their members.

#include <string.h>

#include "core/jdk/boot.h"
#include "core/jdk/jni/table.h"
#include "core/jdk/reflection.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "core/runtime/modules.h"

static Loader *system_loader(Thread *thread) {
    if (boot_end_millis == 0) return boot_loader;
    return loader_of_object(
        call_static(thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
            .as_ref);
}

// FindClass searches the loader of the native method that calls it. In JNI_OnLoad that method is the class
// library's own, which knows the class that asked for the native library.
static Loader *calling_loader(Thread *thread) {
    FrameCursor frame = frames_of(thread);
    if (!frames_next(&frame)) return system_loader(thread);
    const Class *caller = frame.method->holder;
    if (caller->loader != boot_loader || caller->name != SYMBOL("jdk/internal/loader/NativeLibraries"))
        return caller->loader;
    Ref mirror = call_method(thread, library_method(caller, "getFromClass", NULL), NULL).as_ref;
    return mirror != 0 ? class_of_mirror(mirror)->loader : system_loader(thread);
}

// HotSpot also takes a class's descriptor for its name, and libraries rely on that.
static const Symbol *class_name_in(const char *text) {
    size_t length = strlen(text);
    bool is_descriptor = length > 2 && text[0] == 'L' && text[length - 1] == ';';
    return is_descriptor ? symbol_intern(text + 1, length - 2) : symbol_intern(text, length);
}

static jclass find_class(JNIEnv *env, const char *name) {
    ENTER_JNI(env);
    if (name == NULL) {
        throw_new(thread, "java/lang/NoClassDefFoundError", "No class name given");
        return NULL;
    }
    Loader *loader = calling_loader(thread);
    Class *class = thread->exception != 0 ? NULL : class_load(thread, loader, class_name_in(name));
    return class != NULL && class_initialize(thread, class) ? LOCAL(*class->mirror) : NULL;
}

static jclass define_class(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes, jsize length) {
    ENTER_JNI(env);
    Class *class = class_define(thread, &(Definition){
                                            .loader = loader_of_object(ref_of(loader)),
                                            .name = name == NULL ? NULL : symbol_of(name),
                                            .bytes = {(const uint8_t *)bytes, (uint32_t)MAX(length, 0)},
                                        });
    return class == NULL ? NULL : LOCAL(*class->mirror);
}

static jclass get_superclass(JNIEnv *env, jclass mirror) {
    ENTER_JNI(env);
    const Class *class = class_of_jclass(mirror);
    return class->super == NULL || class_is_interface(class) ? NULL : LOCAL(*class->super->mirror);
}

static jboolean is_assignable_from(JNIEnv *env, jclass from, jclass to) {
    ENTER_VM(env);
    return class_is_subtype(class_of_jclass(from), class_of_jclass(to));
}

static jobject get_module(JNIEnv *env, jclass mirror) {
    ENTER_JNI(env);
    if (!jni_require(thread, mirror)) return NULL;
    if (class_of(ref_of(mirror)) == known.class) return LOCAL(module_object_of(class_of_jclass(mirror)));
    throw_new(thread, "java/lang/IllegalArgumentException", "Invalid class");
    return NULL;
}

static bool is_static(uint16_t access) {
    return (access & ACC_STATIC) != 0;
}

static void throw_no_such_method(Thread *thread, const Class *class, const Symbol *name,
                                 const char *descriptor, bool wants_static) {
    bool is_plain = !class_is_array(class);
    throw_new(thread, "java/lang/NoSuchMethodError", "%s%s%s%s.%s%s", wants_static ? "static " : "",
              is_plain ? "L" : "", class->name->text, is_plain ? ";" : "", name->text, descriptor);
}

// Whoever has the ID of a member may use it at once, so asking for one initialises the class.
static jmethodID find_method(JNIEnv *env, jclass mirror, const char *text, const char *descriptor,
                             bool wants_static) {
    ENTER_JNI(env);
    Class *class = class_of_jclass(mirror);
    if (!class_initialize(thread, class)) return NULL;
    const Symbol *name = text == NULL ? SYMBOL("<init>") : symbol_of(text);
    Method *method = name->text[0] == '<' ? class_declared_method(class, name, symbol_of(descriptor))
                                          : lookup_method(class, name, symbol_of(descriptor));
    if (method != NULL && is_static(method->access) == wants_static) return (jmethodID)method;
    throw_no_such_method(thread, class, name, descriptor, wants_static);
    return NULL;
}

static jmethodID get_method_id(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return find_method(env, mirror, name, descriptor, false);
}

static jmethodID get_static_method_id(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return find_method(env, mirror, name, descriptor, true);
}

// Unlike the resolution of a symbolic reference, this passes over a field of the wrong kind.
static Field *field_of_kind(const Class *class, const Symbol *name, const Symbol *descriptor,
                            bool wants_static) {
    for (; class != NULL; class = class->super) {
        Field *field = lookup_field(class, name, descriptor);
        if (field == NULL || is_static(field->access) == wants_static) return field;
    }
    return NULL;
}

static jfieldID find_field(JNIEnv *env, jclass mirror, const char *name, const char *descriptor,
                           bool wants_static) {
    ENTER_JNI(env);
    Class *class = class_of_jclass(mirror);
    if (!class_initialize(thread, class)) return NULL;
    Field *field = field_of_kind(class, symbol_of(name), symbol_of(descriptor), wants_static);
    if (field != NULL) return (jfieldID)field;
    SCOPED_TEXT(message);
    if (!wants_static) class_print_name(&message, class);
    if (!wants_static) text_add(&message, ".%s %s", name, descriptor);
    throw_new(thread, "java/lang/NoSuchFieldError", "%s", wants_static ? name : text_string(&message));
    return NULL;
}

static jfieldID get_field_id(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return find_field(env, mirror, name, descriptor, false);
}

static jfieldID get_static_field_id(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return find_field(env, mirror, name, descriptor, true);
}

static jmethodID from_reflected_method(JNIEnv *env, jobject executable) {
    ENTER_JNI(env);
    Method *method = reflected_method(ref_of(executable));
    return class_initialize(thread, method->holder) ? (jmethodID)method : NULL;
}

static jfieldID from_reflected_field(JNIEnv *env, jobject reflected) {
    ENTER_JNI(env);
    Field *field = reflected_field(ref_of(reflected));
    return class_initialize(thread, field->holder) ? (jfieldID)field : NULL;
}

static jobject to_reflected_method(JNIEnv *env, jclass mirror, jmethodID method, jboolean says_static) {
    (void)mirror, (void)says_static;
    ENTER_JNI(env);
    return LOCAL(reflect_method(thread, (Method *)method));
}

static jobject to_reflected_field(JNIEnv *env, jclass mirror, jfieldID field, jboolean says_static) {
    (void)mirror, (void)says_static;
    ENTER_JNI(env);
    return LOCAL(reflect_field(thread, (Field *)field));
}

void jni_add_classes(JniTable *table) {
    table->named.FindClass = find_class;
    table->named.DefineClass = define_class;
    table->named.GetSuperclass = get_superclass;
    table->named.IsAssignableFrom = is_assignable_from;
    table->named.GetModule = get_module;
    table->named.GetMethodID = get_method_id;
    table->named.GetStaticMethodID = get_static_method_id;
    table->named.GetFieldID = get_field_id;
    table->named.GetStaticFieldID = get_static_field_id;
    table->named.FromReflectedMethod = from_reflected_method;
    table->named.FromReflectedField = from_reflected_field;
    table->named.ToReflectedMethod = to_reflected_method;
    table->named.ToReflectedField = to_reflected_field;
}
