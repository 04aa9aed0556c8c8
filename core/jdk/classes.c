// What java.lang.Class asks about a class. reflection.c has its members.

#include <string.h>

#include "core/classfile/attribute.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"
#include "core/jdk/reflection.h"
#include "core/runtime/access.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/strings.h"

typedef VECTOR(Class *) ClassList;

// Defines an intrinsic whose result is an expression in `class`, which its first argument stands for.
#define CLASS_QUERY(name, result)                             \
    INTRINSIC(name) {                                         \
        const Class *class = class_of_mirror(args[0].as_ref); \
        return yields(args, result);                          \
    }

CLASS_QUERY(is_array, slot_of_int(class_is_array(class)))
CLASS_QUERY(is_interface, slot_of_int(class_is_interface(class)))
CLASS_QUERY(is_primitive, slot_of_int(class_is_primitive(class)))
CLASS_QUERY(is_hidden, slot_of_int(class->hidden))
CLASS_QUERY(get_modifiers, slot_of_int(class_modifiers(class)))
CLASS_QUERY(get_access_flags, slot_of_int(class_is_array(class) ? 0 : class->access))
CLASS_QUERY(get_superclass,
            slot_of_ref(class->super == NULL || class_is_interface(class) ? 0 : *class->super->mirror))
CLASS_QUERY(is_instance,
            slot_of_int(args[1].as_ref != 0 && class_is_subtype(class_of(args[1].as_ref), class)))

INTRINSIC(is_assignable_from) {
    if (args[1].as_ref == 0) return false;
    return yields(args, slot_of_int(class_is_subtype(class_of_mirror(args[1].as_ref),
                                                     class_of_mirror(args[0].as_ref))));
}

const NativeClass class_natives[] = {
    NATIVES_OF("java/lang/Class", {"isArray", .intrinsic = is_array, .shortcut = SHORTCUT_PURE},
               {"isInterface", .intrinsic = is_interface, .shortcut = SHORTCUT_PURE},
               {"isPrimitive", .intrinsic = is_primitive, .shortcut = SHORTCUT_PURE},
               {"isHidden", .intrinsic = is_hidden, .shortcut = SHORTCUT_PURE},
               {"getModifiers", .intrinsic = get_modifiers, .until = 21},
               {"getClassAccessFlagsRaw0", .intrinsic = get_access_flags},
               {"getSuperclass", .intrinsic = get_superclass, .shortcut = SHORTCUT_PURE},
               {"isInstance", .intrinsic = is_instance, ON_CLASS(instance_of, 0)},
               {"isAssignableFrom", .intrinsic = is_assignable_from, .shortcut = SHORTCUT_PURE}),
    NATIVES_OF("jdk/internal/reflect/Reflection", {"getClassAccessFlags", .intrinsic = get_access_flags}),
    {0},
};

static Bytes class_attribute(const Class *class, AttributeKind kind) {
    return class->file == NULL ? (Bytes){0} : attribute_find(class->file, class->file->attributes, kind);
}

static Ref take_mirrors(Thread *thread, ClassList *list) {
    Ref mirrors = thread->exception != 0 ? 0 : array_of_mirrors(thread, list->items, list->count);
    vector_free(list);
    return mirrors;
}

EXPORTED(jstring JVM_InitClassName(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    return LOCAL(string_of_class_name(thread, class_of_jclass(mirror)));
}

EXPORTED(jobjectArray JVM_GetClassInterfaces(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    const Class *class = class_of_jclass(mirror);
    return LOCAL(array_of_mirrors(thread, class->interfaces, class->interface_count));
}

EXPORTED(jint JVM_GetClassFileVersion(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    const ClassFile *file = class_element(class_of_jclass(mirror))->file;
    file = file != NULL ? file : known.object->file;
    return (jint)((uint32_t)file->minor_version << 16 | file->major_version);
}

EXPORTED(jobjectArray JVM_GetClassSigners(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    Handle signers = handle_new(thread, GET_REF(ref_of(mirror), "signers"));
    return signers == NULL ? NULL
                           : LOCAL(call_virtual(thread, signers, "clone", "()Ljava/lang/Object;").as_ref);
}

EXPORTED(void JVM_SetClassSigners(JNIEnv *env, jclass mirror, jobjectArray signers)) {
    ENTER_VM(env);
    if (class_of_jclass(mirror)->file != NULL) SET_REF(ref_of(mirror), "signers", ref_of(signers));
}

EXPORTED(jobject JVM_GetProtectionDomain(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    return LOCAL(GET_REF(ref_of(mirror), "protectionDomain"));
}

EXPORTED(jstring JVM_GetClassSignature(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    const ClassFile *file = class_of_jclass(mirror)->file;
    return file == NULL ? NULL : LOCAL(reflect_signature(thread, file, file->attributes));
}

EXPORTED(jbyteArray JVM_GetClassAnnotations(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    return LOCAL(array_of_bytes(
        thread, class_attribute(class_of_jclass(mirror), ATTRIBUTE_RuntimeVisibleAnnotations)));
}

EXPORTED(jbyteArray JVM_GetClassTypeAnnotations(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    return LOCAL(array_of_bytes(
        thread, class_attribute(class_of_jclass(mirror), ATTRIBUTE_RuntimeVisibleTypeAnnotations)));
}

// Inner classes.

// Whether the outer class agrees that the other is nested in it; if not, this throws.
static bool check_nesting(Thread *thread, const Class *outer, const Class *inner) {
    if (class_inner_entry(outer, inner) != NULL) return true;
    SCOPED_TEXT(names);
    class_print_name(&names, outer);
    text_add(&names, " and ");
    class_print_name(&names, inner);
    throw_new(thread, "java/lang/IncompatibleClassChangeError", "%s disagree on InnerClasses attribute",
              names.items);
    return false;
}

EXPORTED(jobjectArray JVM_GetDeclaredClasses(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    Class *class = class_of_jclass(mirror);
    Bytes table = class_attribute(class, ATTRIBUTE_InnerClasses);
    ClassList members = {0};
    for (size_t i = 0; table.start != NULL && i < read_u16(table.start) && thread->exception == 0; i++) {
        const uint8_t *entry = table.start + 2 + i * INNER_ENTRY_BYTES;
        uint16_t outer = read_u16(entry + INNER_OUTER);
        if (outer == 0 || class->hidden || pool_name(&class->file->pool, outer) != class->name) continue;
        vector_push(&members, resolve_class(thread, class, read_u16(entry + INNER_CLASS)));
    }
    return LOCAL(take_mirrors(thread, &members));
}

EXPORTED(jclass JVM_GetDeclaringClass(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    Class *class = class_of_jclass(mirror);
    const uint8_t *entry = class_inner_entry(class, class);
    if (entry == NULL || read_u16(entry + INNER_OUTER) == 0) return NULL;
    const Class *outer = resolve_class(thread, class, read_u16(entry + INNER_OUTER));
    return outer != NULL && (class->hidden || check_nesting(thread, outer, class)) ? LOCAL(*outer->mirror)
                                                                                   : NULL;
}

EXPORTED(jstring JVM_GetSimpleBinaryName(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    const Class *class = class_of_jclass(mirror);
    const uint8_t *entry = class_inner_entry(class, class);
    if (entry == NULL || read_u16(entry + INNER_NAME) == 0) return NULL;
    return LOCAL(string_of_symbol(thread, pool_utf8(&class->file->pool, read_u16(entry + INNER_NAME))));
}

// The enclosing class, and the name and descriptor of the method if there is one.
EXPORTED(jobjectArray JVM_GetEnclosingMethodInfo(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    Class *class = class_of_jclass(mirror);
    const uint8_t *body = class_attribute(class, ATTRIBUTE_EnclosingMethod).start;
    const Class *outer = body == NULL ? NULL : resolve_class(thread, class, read_u16(body));
    if (outer == NULL) return NULL;
    MemberRef method =
        read_u16(body + 2) == 0 ? (MemberRef){0} : pool_name_and_type(&class->file->pool, read_u16(body + 2));
    Handle info = handle_new(thread, array_new_of(thread, known.object, 3));
    array_put(thread, info, 0, *outer->mirror);
    array_put(thread, info, 1, string_of_symbol(thread, method.name));
    array_put(thread, info, 2, string_of_symbol(thread, method.descriptor));
    return LOCAL(deref(info));
}

// Nests and sealed classes.

EXPORTED(jclass JVM_GetNestHost(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    const Class *host = class_nest_host(thread, class_of_jclass(mirror));
    return host == NULL ? NULL : LOCAL(*host->mirror);
}

EXPORTED(jboolean JVM_AreNestMates(JNIEnv *env, jclass first, jclass second)) {
    ENTER_VM(env);
    const Class *host = class_nest_host(thread, class_of_jclass(first));
    return host != NULL && host == class_nest_host(thread, class_of_jclass(second));
}

// Adds the classes that an attribute lists, passing over those that cannot be loaded or that are not in the
// nest of `host`, which may be NULL.
static void add_listed_classes(Thread *thread, ClassList *found, Class *class, Bytes list,
                               const Class *host) {
    for (size_t i = 0; list.start != NULL && i < read_u16(list.start) && thread->exception == 0; i++) {
        Class *listed = resolve_class(thread, class, read_u16(list.start + 2 + 2 * i));
        if (listed != NULL && listed->file != NULL &&
            (host == NULL || class_nest_host(thread, listed) == host))
            vector_push(found, listed);
        if (!exception_is(thread, "java/lang/VirtualMachineError")) thread->exception = 0;
    }
}

EXPORTED(jobjectArray JVM_GetNestMembers(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    Class *host = class_nest_host(thread, class_of_jclass(mirror));
    if (host == NULL) return NULL;
    ClassList members = {0};
    vector_push(&members, host);
    add_listed_classes(thread, &members, host, class_attribute(host, ATTRIBUTE_NestMembers), host);
    return LOCAL(take_mirrors(thread, &members));
}

EXPORTED(jobjectArray JVM_GetPermittedSubclasses(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    Class *class = class_of_jclass(mirror);
    Bytes list = class_attribute(class, ATTRIBUTE_PermittedSubclasses);
    if (list.start == NULL) return NULL;
    ClassList permitted = {0};
    add_listed_classes(thread, &permitted, class, list, NULL);
    return LOCAL(take_mirrors(thread, &permitted));
}
