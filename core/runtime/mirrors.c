// The classes that have no class file, and the java.lang.Class objects of all classes.

#include <string.h>

#include "core/classfile/attribute.h"
#include "core/runtime/load.h"
#include "core/runtime/modules.h"

// By the letter of the type.
static Class *primitives['Z' + 1];

Class *class_primitive(BasicType type) {
    return primitives[type];
}

Class *class_primitive_array(BasicType element) {
    return primitives[element]->array_class;
}

const uint8_t *class_inner_entry(const Class *class, const Class *inner) {
    if (class->file == NULL) return NULL;
    Bytes table = attribute_find(class->file, class->file->attributes, ATTRIBUTE_InnerClasses);
    for (size_t i = 0; table.start != NULL && i < read_u16(table.start); i++) {
        const uint8_t *entry = table.start + 2 + i * INNER_ENTRY_BYTES;
        if (pool_name(&class->file->pool, read_u16(entry + INNER_CLASS)) == inner->file->name) return entry;
    }
    return NULL;
}

uint16_t class_modifiers(const Class *class) {
    if (class_is_array(class)) {
        return (class_modifiers(class->component) & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)) |
               ACC_ABSTRACT | ACC_FINAL;
    }
    const uint8_t *inner = class_inner_entry(class, class);
    return (inner != NULL ? read_u16(inner + INNER_ACCESS) : class->access) & ~(ACC_SUPER | ACC_MODULE);
}

bool class_create_mirror(Thread *thread, Class *class) {
    if (class->mirror == NULL) class->mirror = loader_add_root(class->owner);
    if (known.class == NULL) return true;
    Ref mirror = heap_new_object(thread, known.class);
    if (mirror == 0) return false;
    *(Class **)object_field(mirror, layout.mirror_class) = class;
    SET_REF(mirror, "classLoader", *class->loader->object);
    SET_REF(mirror, "module", module_object_of(class));
    if (class_is_array(class)) SET_REF(mirror, "componentType", *class->component->mirror);
    if (jdk_release >= 25) {
        FIELD(uint16_t, mirror, "modifiers") = class_modifiers(class);
        FIELD(bool, mirror, "primitive") = class_is_primitive(class);
    }
    *class->mirror = mirror;
    return true;
}

static const Symbol *array_name(const Class *component) {
    SCOPED_TEXT(name);
    text_add_bytes(&name, "[", 1);
    class_print_descriptor(&name, component);
    return symbol_of(name.items);
}

// The class of an array belongs with that of its elements (JVMS 5.3.3).
static Class *create_array_class(Class *component) {
    static Class *interfaces[2];
    // They are set at start-up, and never written while other threads may read them.
    if (interfaces[0] == NULL) interfaces[0] = known.cloneable;
    if (interfaces[1] == NULL) interfaces[1] = known.serializable;
    Class *class = class_allocate(component->owner, known.object->vtable_length);
    if (class == NULL) return NULL;
    class->name = array_name(component);
    class->component = component;
    class->shape = class_is_primitive(component) ? SHAPE_PRIMITIVE_ARRAY : SHAPE_REFERENCE_ARRAY;
    class->element_shift = (uint8_t)__builtin_ctz(type_bytes(component->primitive));
    class->instance_bytes = (uint32_t)array_data_offset(type_bytes(component->primitive));
    class_map_instances(class);
    class->access = (component->access & ACC_PUBLIC) | ACC_ABSTRACT | ACC_FINAL;
    class->super = known.object;
    class->interfaces = interfaces;
    class->interface_count = COUNT_OF(interfaces);
    class->loader = component->loader;
    class->package = component->package;
    class->state = CLASS_INITIALIZED;
    class->vtable_length = known.object->vtable_length;
    memcpy(class->vtable, known.object->vtable, class->vtable_length * sizeof(Method *));
    class_set_supertypes(class);
    return class;
}

Class *class_array_of(Thread *thread, Class *component) {
    Class *class = load_acquire(&component->array_class);
    if (likely(class != NULL)) return class;
    class = create_array_class(component);
    if (class == NULL) throw_out_of_memory(thread, "Compressed class space");
    if (class == NULL || !class_create_mirror(thread, class)) return NULL;
    Class *winner = NULL;
    return atomic_compare_exchange_strong(&component->array_class, &winner, class) ? class : winner;
}

static void create_primitive(Thread *thread, BasicType type) {
    Class *class = primitives[type] = class_allocate(boot_loader, 0);
    class->name = symbol_of(type_keyword(type));
    class->primitive = type;
    class->access = ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL;
    class->loader = boot_loader;
    class->package = known.object->package;
    class->state = CLASS_INITIALIZED;
    class_set_supertypes(class);
    class_create_mirror(thread, class);
    if (type != TYPE_VOID) class_array_of(thread, class);
}

static Class *load_essential(Thread *thread, const char *name) {
    Class *class = class_try_load(thread, boot_loader, symbol_of(name));
    if (class == NULL) refuse("the host JDK's module image has no usable %s", name);
    return class;
}

static uint32_t offset_in(Thread *thread, const char *class_name, const char *field) {
    return library_field(load_essential(thread, class_name), field)->offset;
}

void classes_bootstrap(Thread *thread) {
    boot_loader = loader_create(false);
    boot_loader->privileged = true;
    modules_start();
    // Nothing is allocated until the collector knows all that it must about the library's classes.
    known.object = load_essential(thread, "java/lang/Object");
    known.string = load_essential(thread, "java/lang/String");
    known.throwable = load_essential(thread, "java/lang/Throwable");
    known.cloneable = load_essential(thread, "java/lang/Cloneable");
    known.serializable = load_essential(thread, "java/io/Serializable");
    known.method_handle = load_essential(thread, "java/lang/invoke/MethodHandle");
    known.var_handle = load_essential(thread, "java/lang/invoke/VarHandle");
    layout.mirror_class = offset_in(thread, "java/lang/Class", "vm_class");
    layout.loader_record = offset_in(thread, "java/lang/ClassLoader", "vm_loader");
    layout.reference_referent = offset_in(thread, "java/lang/ref/Reference", "referent");
    layout.reference_next = offset_in(thread, "java/lang/ref/Reference", "next");
    layout.reference_discovered = offset_in(thread, "java/lang/ref/Reference", "discovered");
    layout.handle_form = offset_in(thread, "java/lang/invoke/MethodHandle", "form");
    layout.form_entry = offset_in(thread, "java/lang/invoke/LambdaForm", "vmentry");
    layout.member_method = offset_in(thread, "java/lang/invoke/MemberName", "method");
    layout.resolved_target = offset_in(thread, "java/lang/invoke/ResolvedMethodName", "vm_method");
    known.class = load_essential(thread, "java/lang/Class");

    for (Class *class = boot_loader->classes; class != NULL; class = class->next)
        class_create_mirror(thread, class);
    class_array_of(thread, known.object);
    for (const char *type = "ZBCSIJFDV"; *type != '\0'; type++) create_primitive(thread, (BasicType)*type);
    layout.boolean_array = class_primitive_array(TYPE_BOOLEAN)->id;
}
