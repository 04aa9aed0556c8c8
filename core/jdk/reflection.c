#include "core/jdk/reflection.h"

#include "core/classfile/attribute.h"
#include "core/jdk/entry.h"
#include "core/runtime/load.h"
#include "core/runtime/method_handles.h"
#include "core/runtime/modules.h"
#include "core/runtime/strings.h"

Method *reflected_method(Ref executable) {
    // Method and Constructor each declare these fields for themselves.
    static _Atomic uint32_t class_offsets[2], slot_offsets[2];
    bool is_method = class_of(executable)->name == SYMBOL("java/lang/reflect/Method");
    const Class *class =
        class_of_mirror(heap_load(library_field_place(&class_offsets[is_method], executable, "clazz")));
    return &class->methods[*(int32_t *)library_field_place(&slot_offsets[is_method], executable, "slot")];
}

Field *reflected_field(Ref field) {
    return &class_of_mirror(GET_REF(field, "clazz"))->fields[FIELD(int32_t, field, "slot")];
}

Ref reflect_signature(Thread *thread, const ClassFile *file, Attributes attributes) {
    const uint8_t *body = attribute_find(file, attributes, ATTRIBUTE_Signature).start;
    return body == NULL ? 0 : string_of_symbol(thread, pool_utf8(&file->pool, read_u16(body)));
}

static Ref attribute_bytes(Thread *thread, const Class *class, Attributes attributes, AttributeKind kind) {
    return array_of_bytes(thread, attribute_find(class->file, attributes, kind));
}

static Ref exception_mirrors(Thread *thread, const Method *method) {
    const uint8_t *list =
        attribute_find(method->holder->file, method->info->attributes, ATTRIBUTE_Exceptions).start;
    size_t count = list == NULL ? 0 : read_u16(list);
    Handle mirrors = handle_new(thread, array_new_of(thread, known.class, count));
    for (size_t i = 0; i < count && thread->exception == 0; i++) {
        const Class *class = resolve_class(thread, method->holder, read_u16(list + 2 + 2 * i));
        if (class != NULL) array_put(thread, mirrors, i, *class->mirror);
    }
    return deref(mirrors);
}

Ref reflect_method(Thread *thread, const Method *method) {
    HANDLE_SCOPE(thread);
    const Class *class = method->holder;
    Attributes attributes = method->info->attributes;
    int32_t slot = (int32_t)(method - class->methods);
    Handle parameters = handle_new(thread, parameter_mirrors(thread, class->loader, method->descriptor));
    Handle result =
        handle_new(thread, mirror_of_type(thread, class->loader, descriptor_return_type(method->descriptor)));
    Handle exceptions = handle_new(thread, exception_mirrors(thread, method));
    Handle signature = handle_new(thread, reflect_signature(thread, class->file, attributes));
    Handle annotations =
        handle_new(thread, attribute_bytes(thread, class, attributes, ATTRIBUTE_RuntimeVisibleAnnotations));
    Handle of_parameters = handle_new(
        thread, attribute_bytes(thread, class, attributes, ATTRIBUTE_RuntimeVisibleParameterAnnotations));
    if (method->name == SYMBOL("<init>")) {
        return construct(thread, "java/lang/reflect/Constructor", NULL, class->mirror, parameters, exceptions,
                         method->access, slot, signature, annotations, of_parameters);
    }
    Handle name = handle_new(thread, string_of_symbol(thread, method->name));
    Handle by_default =
        handle_new(thread, attribute_bytes(thread, class, attributes, ATTRIBUTE_AnnotationDefault));
    return construct(thread, "java/lang/reflect/Method", NULL, class->mirror, name, parameters, result,
                     exceptions, method->access, slot, signature, annotations, of_parameters, by_default);
}

static const uint8_t *record_attribute(const Class *class) {
    bool may_be_record = class->super != NULL && class->super->name == SYMBOL("java/lang/Record") &&
                         (class->access & ACC_FINAL) != 0;
    return may_be_record ? attribute_find(class->file, class->file->attributes, ATTRIBUTE_Record).start
                         : NULL;
}

bool field_is_trusted_final(const Field *field) {
    return (field->access & ACC_FINAL) != 0 && ((field->access & ACC_STATIC) != 0 || field->holder->hidden ||
                                                record_attribute(field->holder) != NULL);
}

// The class library also never changes the final fields of method handles, strings and the like.
bool field_is_trusted(const Field *field) {
    const Class *class = field->holder;
    const Symbol *package = class->package->name;
    bool is_core = package == SYMBOL("java/lang") || package == SYMBOL("java/lang/invoke") ||
                   package == SYMBOL("sun/invoke") || package == SYMBOL("jdk/internal/reflect") ||
                   package == SYMBOL("jdk/internal/foreign") ||
                   package == SYMBOL("java/util/concurrent/atomic");
    return field_is_trusted_final(field) || (is_core && class->loader == boot_loader);
}

Ref reflect_field(Thread *thread, const Field *field) {
    HANDLE_SCOPE(thread);
    const Class *class = field->holder;
    Handle type = handle_new(thread, mirror_of_type(thread, class->loader, field->descriptor->text));
    Handle name = handle_new(thread, string_of_symbol(thread, field->name));
    Handle signature = handle_new(thread, reflect_signature(thread, class->file, field->info->attributes));
    Handle annotations = handle_new(
        thread, attribute_bytes(thread, class, field->info->attributes, ATTRIBUTE_RuntimeVisibleAnnotations));
    return construct(thread, "java/lang/reflect/Field", NULL, class->mirror, name, type, field->access,
                     field_is_trusted_final(field), (int32_t)(field - class->fields), signature, annotations);
}

// Makes the array for a class's members, having linked the class as HotSpot does. NULL on failure.
static Handle new_member_array(Thread *thread, Class *class, const char *element, size_t count) {
    if (class->file != NULL && !class_link(thread, class)) return NULL;
    return handle_new(thread, array_new_of(thread, library_load(thread, element), count));
}

static bool is_listed_field(const Field *field, bool public_only) {
    return field->info != NULL && (!public_only || (field->access & ACC_PUBLIC) != 0);
}

EXPORTED(jobjectArray JVM_GetClassDeclaredFields(JNIEnv *env, jclass mirror, jboolean public_only)) {
    ENTER_VM(env);
    Class *class = class_of_jclass(mirror);
    size_t count = 0;
    for (uint32_t i = 0; i < class->field_count; i++)
        count += is_listed_field(&class->fields[i], public_only);
    Handle fields = new_member_array(thread, class, "java/lang/reflect/Field", count);
    for (uint32_t i = 0, next = 0; i < class->field_count && thread->exception == 0; i++) {
        if (is_listed_field(&class->fields[i], public_only))
            array_put(thread, fields, next++, reflect_field(thread, &class->fields[i]));
    }
    return LOCAL(deref(fields));
}

static bool is_listed_method(const Method *method, bool constructors, bool public_only) {
    bool is_of_kind = constructors ? method->name == SYMBOL("<init>") : method->name->text[0] != '<';
    return is_of_kind && (!public_only || (method->access & ACC_PUBLIC) != 0);
}

static Ref list_methods(Thread *thread, Class *class, bool constructors, bool public_only) {
    size_t count = 0;
    for (uint32_t i = 0; i < class->method_count; i++)
        count += is_listed_method(&class->methods[i], constructors, public_only);
    Handle methods = new_member_array(
        thread, class, constructors ? "java/lang/reflect/Constructor" : "java/lang/reflect/Method", count);
    for (uint32_t i = 0, next = 0; i < class->method_count && thread->exception == 0; i++) {
        if (is_listed_method(&class->methods[i], constructors, public_only))
            array_put(thread, methods, next++, reflect_method(thread, &class->methods[i]));
    }
    return deref(methods);
}

EXPORTED(jobjectArray JVM_GetClassDeclaredMethods(JNIEnv *env, jclass mirror, jboolean public_only)) {
    ENTER_VM(env);
    return LOCAL(list_methods(thread, class_of_jclass(mirror), false, public_only));
}

EXPORTED(jobjectArray JVM_GetClassDeclaredConstructors(JNIEnv *env, jclass mirror, jboolean public_only)) {
    ENTER_VM(env);
    return LOCAL(list_methods(thread, class_of_jclass(mirror), true, public_only));
}

EXPORTED(jbyteArray JVM_GetFieldTypeAnnotations(JNIEnv *env, jobject object)) {
    ENTER_VM(env);
    const Field *field = reflected_field(ref_of(object));
    return LOCAL(attribute_bytes(thread, field->holder, field->info->attributes,
                                 ATTRIBUTE_RuntimeVisibleTypeAnnotations));
}

EXPORTED(jbyteArray JVM_GetMethodTypeAnnotations(JNIEnv *env, jobject object)) {
    ENTER_VM(env);
    const Method *method = reflected_method(ref_of(object));
    return LOCAL(attribute_bytes(thread, method->holder, method->info->attributes,
                                 ATTRIBUTE_RuntimeVisibleTypeAnnotations));
}

EXPORTED(jobjectArray JVM_GetMethodParameters(JNIEnv *env, jobject object)) {
    ENTER_VM(env);
    const char *parameter_class = "java/lang/reflect/Parameter";
    const Method *method = reflected_method(ref_of(object));
    const ClassFile *file = method->holder->file;
    const uint8_t *table = attribute_find(file, method->info->attributes, ATTRIBUTE_MethodParameters).start;
    if (table == NULL) return NULL;
    Handle parameters =
        handle_new(thread, array_new_of(thread, library_load(thread, parameter_class), table[0]));
    for (size_t i = 0; i < table[0] && thread->exception == 0; i++) {
        uint16_t name_index = read_u16(table + 1 + 4 * i);
        if (name_index != 0 && pool_tag(&file->pool, name_index) != CONSTANT_UTF8) {
            throw_new(thread, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
            break;
        }
        Handle name = handle_new(
            thread, string_of_symbol(thread, name_index == 0 ? NULL : pool_utf8(&file->pool, name_index)));
        array_put(
            thread, parameters, i,
            construct(thread, parameter_class, NULL, name, read_u16(table + 3 + 4 * i), object, (int32_t)i));
    }
    return LOCAL(deref(parameters));
}

// Records.

EXPORTED(jboolean JVM_IsRecord(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    return record_attribute(class_of_jclass(mirror)) != NULL;
}

static Ref reflect_component(Thread *thread, const Class *class, const uint8_t *entry) {
    HANDLE_SCOPE(thread);
    const Symbol *name = pool_utf8(&class->file->pool, read_u16(entry));
    const char *type = pool_utf8(&class->file->pool, read_u16(entry + 2))->text;
    Attributes attributes = {entry + 4};
    SCOPED_TEXT(descriptor);
    text_add(&descriptor, "()%s", type);
    const Method *accessor = class_declared_method(class, name, symbol_of(descriptor.items));
    Handle component = handle_new(thread, construct(thread, "java/lang/reflect/RecordComponent", "()V"));
    if (component == NULL) return 0;
    SET_REF(*component, "clazz", *class->mirror);
    SET_REF(*component, "name", string_of_symbol(thread, name));
    SET_REF(*component, "type", mirror_of_type(thread, class->loader, type));
    SET_REF(*component, "accessor", accessor == NULL ? 0 : reflect_method(thread, accessor));
    SET_REF(*component, "signature", reflect_signature(thread, class->file, attributes));
    SET_REF(*component, "annotations",
            attribute_bytes(thread, class, attributes, ATTRIBUTE_RuntimeVisibleAnnotations));
    SET_REF(*component, "typeAnnotations",
            attribute_bytes(thread, class, attributes, ATTRIBUTE_RuntimeVisibleTypeAnnotations));
    return *component;
}

EXPORTED(jobjectArray JVM_GetRecordComponents(JNIEnv *env, jclass mirror)) {
    ENTER_VM(env);
    const Class *class = class_of_jclass(mirror);
    const uint8_t *table = record_attribute(class);
    if (table == NULL) return NULL;
    Handle components =
        handle_new(thread, array_new_of(thread, library_load(thread, "java/lang/reflect/RecordComponent"),
                                        read_u16(table)));
    const uint8_t *entry = table + 2;
    for (size_t i = 0; i < read_u16(table) && thread->exception == 0; i++) {
        array_put(thread, components, i, reflect_component(thread, class, entry));
        entry = classfile_skip_attributes((Attributes){entry + 4});
    }
    return LOCAL(deref(components));
}
