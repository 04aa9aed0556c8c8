// Laying out a class: the offsets of its fields, its methods, and its vtable.

#include <string.h>

#include "core/base/options.h"
#include "core/classfile/version.h"
#include "core/runtime/load.h"
#include "dispatch/dispatch.h"

// Fields that the VM adds to the library's classes, unless the library declares them itself.
static const struct {
    const char *class;
    const char *name;
    const char *descriptor;
} injections[] = {
    {"java/lang/Class", "vm_class", "J"},
    {"java/lang/Class", "protectionDomain", "Ljava/security/ProtectionDomain;"},
    {"java/lang/Class", "signers", "[Ljava/lang/Object;"},
    {"java/lang/ClassLoader", "vm_loader", "J"},
    {"java/lang/Module", "vm_module", "J"},
    {"java/lang/invoke/MemberName", "vm_field", "J"},
    {"java/lang/invoke/ResolvedMethodName", "vm_method", "J"},
    {"java/lang/invoke/ResolvedMethodName", "vmholder", "Ljava/lang/Class;"},
};
enum { MOST_INJECTED = 3 };

static const struct {
    const char *class;
    Shape shape;
} special_shapes[] = {
    {"java/lang/Class", SHAPE_MIRROR},
    {"java/lang/ClassLoader", SHAPE_LOADER},
    {"java/lang/ref/SoftReference", SHAPE_SOFT},
    {"java/lang/ref/WeakReference", SHAPE_WEAK},
    {"java/lang/ref/FinalReference", SHAPE_FINAL},
    {"java/lang/ref/PhantomReference", SHAPE_PHANTOM},
};

static void add_field(Class *class, const MemberInfo *info, const Symbol *name, const Symbol *descriptor) {
    Field *field = &class->fields[class->field_count++];
    *field = (Field){.holder = class, .info = info, .name = name, .descriptor = descriptor};
    field->access = info != NULL ? info->access : ACC_PRIVATE;
    field->type = descriptor_type(descriptor->text);
    if ((field->access & ACC_STATIC) == 0) return;
    field->address = field->type == TYPE_REFERENCE ? (void *)loader_add_root(class->owner)
                                                   : (void *)ARENA_NEW(&class->owner->arena, Slot, 1);
}

static void create_fields(Class *class) {
    const ClassFile *file = class->file;
    bool may_inject =
        class->loader == boot_loader && strncmp(class->name->text, "java/lang/", strlen("java/lang/")) == 0;
    class->fields =
        ARENA_NEW(&class->owner->arena, Field, file->field_count + (may_inject ? MOST_INJECTED : 0));
    for (const MemberInfo *info = file->fields; info < file->fields + file->field_count; info++) {
        add_field(class, info, info->name, info->descriptor);
    }
    for (size_t i = 0; may_inject && i < COUNT_OF(injections); i++) {
        if (!library_is(class, injections[i].class)) continue;
        const Symbol *name = symbol_of(injections[i].name);
        if (class_declared_field(class, name, NULL) == NULL)
            add_field(class, NULL, name, symbol_of(injections[i].descriptor));
    }
}

// The next instance field of this size that has no offset yet, or NULL.
static Field *next_of_size(Class *class, uint32_t *cursor, uint32_t bytes) {
    for (; *cursor < class->field_count; ++*cursor) {
        Field *field = &class->fields[*cursor];
        if (field->address == NULL && field->offset == 0 && type_bytes(field->type) == bytes) return field;
    }
    return NULL;
}

// At each offset goes the largest field that is aligned there, so padding is rare.
static void place_fields(Class *class) {
    uint32_t offset = class->super != NULL ? class->super->fields_end : sizeof(Object);
    uint32_t cursors[9] = {0};
    for (bool any_left = true; any_left;) {
        Field *chosen = NULL;
        any_left = false;
        for (uint32_t bytes = 8; bytes > 0 && chosen == NULL; bytes /= 2) {
            Field *field = next_of_size(class, &cursors[bytes], bytes);
            any_left |= field != NULL;
            if (offset % bytes == 0) chosen = field;
        }
        if (chosen != NULL) chosen->offset = offset;
        offset += chosen != NULL ? type_bytes(chosen->type) : any_left;
    }
    class->fields_end = offset;
    class->instance_bytes = (uint32_t)align_up(offset, WORD_BYTES);
}

static void list_reference_fields(Class *class) {
    uint32_t count = class->super != NULL ? class->super->reference_count : 0;
    uint32_t *offsets = ARENA_NEW(&class->owner->arena, uint32_t, count + class->field_count);
    if (count > 0) memcpy(offsets, class->super->reference_offsets, count * sizeof(uint32_t));
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->address != NULL || field->type != TYPE_REFERENCE) continue;
        if (field->name == SYMBOL("referent") && library_is(class, "java/lang/ref/Reference")) continue;
        offsets[count++] = field->offset;
    }
    class->reference_offsets = offsets;
    class->reference_count = count;
}

static bool is_virtual(const MemberInfo *method) {
    return (method->access & (ACC_STATIC | ACC_PRIVATE)) == 0 && method->name->text[0] != '<';
}

static void create_methods(Class *class) {
    const ClassFile *file = class->file;
    class->method_count = file->method_count;
    class->methods = ARENA_NEW(&class->owner->arena, Method, file->method_count);
    for (uint32_t i = 0; i < file->method_count; i++) {
        const MemberInfo *info = &file->methods[i];
        bool is_static = (info->access & ACC_STATIC) != 0;
        class->methods[i] = (Method){
            .entry = &untranslated_entry,
            .holder = class,
            .info = info,
            .name = info->name,
            .descriptor = info->descriptor,
            .vtable_index = NOT_IN_VTABLE,
            .access = info->access,
            .marks = (uint16_t)(info->marks | (class->hidden ? MARK_HIDDEN : 0)),
            .argument_count = (uint8_t)(descriptor_parameter_count(info->descriptor) + !is_static),
            .result = descriptor_type(descriptor_return_type(info->descriptor)),
        };
        class->has_default_methods |= class_is_interface(class) && !is_static && info->code != NULL;
        if (info->name == SYMBOL("finalize") && info->descriptor == SYMBOL("()V") && is_virtual(info)) {
            // One that only returns, as Object's does, need not be run.
            class->has_finalizer =
                !options.no_finalization && (info->code == NULL || classfile_code(info).length > 1);
        }
    }
}

uint32_t class_vtable_bound(const ClassFile *file, const Class *super) {
    uint32_t length = super != NULL ? super->vtable_length : 0;
    for (uint32_t i = 0; (file->access & ACC_INTERFACE) == 0 && i < file->method_count; i++) {
        length += is_virtual(&file->methods[i]);
    }
    return length;
}

static bool is_open(const Method *method) {
    return (method->access & (ACC_PUBLIC | ACC_PROTECTED)) != 0;
}

// The nearest method that has held this entry of the vtable and that the class may override (JVMS 5.4.5).
// As on HotSpot, a class from before Java 7 looks no further than the method that holds it now.
static const Method *overridden_at(const Class *class, uint32_t index) {
    for (const Class *super = class->super; super != NULL && index < super->vtable_length;
         super = super->super) {
        const Method *inherited = super->vtable[index];
        if (is_open(inherited) || inherited->holder->package == class->package) return inherited;
        if (class->file->major_version < JAVA_7) break;
    }
    return NULL;
}

static void throw_final_overridden(Thread *thread, const Class *class, const Method *method) {
    SCOPED_TEXT(names);
    class_print_name(&names, class);
    text_add(&names, " overrides final method ");
    class_print_name(&names, method->holder);
    throw_new(thread, "java/lang/IncompatibleClassChangeError", "class %s.%s%s", names.items,
              method->name->text, method->descriptor->text);
}

// A method may override several, since a package-private one is overridden only in its own package. For the
// same reason such a method is called through an entry of its own: whatever overrides the methods above it
// need not override it.
static bool override_entry(Thread *thread, Class *class, uint32_t index) {
    Method *method =
        class_declared_method(class, class->vtable[index]->name, class->vtable[index]->descriptor);
    const Method *inherited = method != NULL && is_virtual(method->info) ? overridden_at(class, index) : NULL;
    if (inherited == NULL) return true;
    if ((inherited->access & ACC_FINAL) != 0) {
        throw_final_overridden(thread, class, inherited);
        return false;
    }
    dispatch_note_override(class->vtable[index]);
    class->vtable[index] = method;
    if (is_open(method) || (!is_open(inherited) && inherited->vtable_index == index))
        method->vtable_index = index;
    return true;
}

// The vtable holds only what classes declare. Default methods are found through the interface table.
static bool build_vtable(Thread *thread, Class *class) {
    if (class->super != NULL) {
        class->vtable_length = class->super->vtable_length;
        memcpy(class->vtable, class->super->vtable, class->vtable_length * sizeof(Method *));
    }
    if (class_is_interface(class)) return true;
    for (uint32_t i = 0; i < class->vtable_length; i++) {
        if (!override_entry(thread, class, i)) return false;
    }
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (!is_virtual(method->info) || method->vtable_index != NOT_IN_VTABLE) continue;
        method->vtable_index = class->vtable_length++;
        class->vtable[method->vtable_index] = method;
    }
    return true;
}

bool class_lay_out(Thread *thread, Class *class) {
    if (class->super != NULL) {
        class->shape = class->super->shape;
        class->has_finalizer = class->super->has_finalizer;
    }
    for (size_t i = 0; i < COUNT_OF(special_shapes); i++) {
        if (library_is(class, special_shapes[i].class)) class->shape = special_shapes[i].shape;
    }
    create_fields(class);
    place_fields(class);
    list_reference_fields(class);
    class_map_instances(class);
    create_methods(class);
    class_index_methods(class);
    return build_vtable(thread, class);
}
