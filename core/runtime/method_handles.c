#include "core/runtime/method_handles.h"

#include <string.h>

#include "core/runtime/access.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "core/runtime/resolve.h"
#include "core/runtime/strings.h"
#include "dispatch/dispatch.h"

#define NATIVES "java/lang/invoke/MethodHandleNatives"

bool is_signature_polymorphic(const Class *class, const Symbol *name) {
    if (class != known.method_handle && class != known.var_handle) return false;
    const Method *method = class_declared_method(class, name, NULL);
    return method != NULL && (method->access & (ACC_NATIVE | ACC_VARARGS)) == (ACC_NATIVE | ACC_VARARGS);
}

static Linker linker_named(const Symbol *name) {
    if (name == SYMBOL("invokeBasic")) return LINKER_BASIC;
    if (name == SYMBOL("linkToStatic") || name == SYMBOL("linkToSpecial")) return LINKER_DIRECT;
    if (name == SYMBOL("linkToVirtual") || name == SYMBOL("linkToInterface")) return LINKER_VIRTUAL;
    return LINKER_NONE;
}

static void add_erased(Text *text, const char *type) {
    const char *erased = descriptor_type(type) == TYPE_REFERENCE ? "Ljava/lang/Object;"
                         : strchr("ZBCS", *type) != NULL         ? "I"
                                                                 : NULL;
    text_add_bytes(text, erased != NULL ? erased : type, erased != NULL ? strlen(erased) : 1);
}

// Linkers check no types, so one serves all descriptors that erase alike.
Method *linker_method(const Symbol *name, const Symbol *descriptor) {
    static Table linkers;
    Linker linker = linker_named(name);
    if (linker == LINKER_NONE) return NULL;
    SCOPED_TEXT(text);
    text_add(&text, "%s(", name->text);
    each_parameter(type, descriptor) add_erased(&text, type);
    text_add_bytes(&text, ")", 1);
    add_erased(&text, descriptor_return_type(descriptor));
    const Symbol *key = symbol_of(text.items);
    descriptor = symbol_of(text.items + name->length);

    pthread_mutex_lock(&metadata_lock);
    Method *method = table_get(&linkers, key);
    if (method == NULL) {
        method = ARENA_NEW(&boot_loader->arena, Method, 1);
        *method = (Method){
            .entry = &untranslated_entry,
            .holder = known.method_handle,
            .name = name,
            .descriptor = descriptor,
            .vtable_index = NOT_IN_VTABLE,
            .access = ACC_NATIVE | ACC_FINAL | ACC_SYNTHETIC | (linker == LINKER_BASIC ? 0 : ACC_STATIC),
            .marks = MARK_HIDDEN | MARK_LAMBDA_FORM,
            .argument_count = (uint8_t)(descriptor_parameter_count(descriptor) + (linker == LINKER_BASIC)),
            .result = descriptor_type(descriptor_return_type(descriptor)),
            .linker = linker,
        };
        table_put(&linkers, key, method);
    }
    pthread_mutex_unlock(&metadata_lock);
    return method;
}

Method *member_name_method(Ref member) {
    Ref resolved = field_get(member, layout.member_method);
    return resolved == 0 ? NULL : *(Method **)object_field(resolved, layout.resolved_target);
}

Ref mirror_of_type(Thread *thread, Loader *loader, const char *type) {
    const Class *class = thread->exception != 0 ? NULL : class_load_type(thread, loader, type);
    return class == NULL ? 0 : *class->mirror;
}

Ref parameter_mirrors(Thread *thread, Loader *loader, const Symbol *descriptor) {
    HANDLE_SCOPE(thread);
    Handle mirrors =
        handle_new(thread, array_new_of(thread, known.class, descriptor_parameter_count(descriptor)));
    size_t index = 0;
    each_parameter(type, descriptor)
        array_put(thread, mirrors, index++, mirror_of_type(thread, loader, type));
    return thread->exception != 0 ? 0 : deref(mirrors);
}

static void check_type_access(Thread *thread, const Class *from, const char *type) {
    const Class *class = thread->exception != 0 ? NULL : class_load_type(thread, from->loader, type);
    if (class != NULL) class_check_access(thread, from, class);
}

// A MethodType for a method descriptor, or a Class for a field's. Each class in it must be accessible, as if
// the constant pool named it (JVMS 5.4.3.5).
static Handle type_object(Thread *thread, const Class *from, const Symbol *descriptor) {
    bool is_method = descriptor->text[0] == '(';
    if (is_method) {
        each_parameter(type, descriptor) check_type_access(thread, from, type);
    }
    check_type_access(thread, from, is_method ? descriptor_return_type(descriptor) : descriptor->text);
    if (!is_method) return handle_new(thread, mirror_of_type(thread, from->loader, descriptor->text));
    Handle parameters = handle_new(thread, parameter_mirrors(thread, from->loader, descriptor));
    Handle result =
        handle_new(thread, mirror_of_type(thread, from->loader, descriptor_return_type(descriptor)));
    return handle_new(thread,
                      call_static(thread, NATIVES, "findMethodHandleType", NULL, result, parameters).as_ref);
}

static Handle name_object(Thread *thread, const Symbol *name) {
    return handle_new(thread, string_of_symbol(thread, name));
}

// The member is resolved before its type (JVMS 5.4.3.5), which decides the error if both are missing.
static bool member_exists(Thread *thread, Class *named, ConstantTag tag, MemberRef member) {
    if (tag == CONSTANT_FIELD) return link_field(thread, NULL, named, member.name, member.descriptor) != NULL;
    return class_check_kind(thread, named, tag == CONSTANT_INTERFACE_METHOD) &&
           (is_signature_polymorphic(named, member.name) ||
            link_method(thread, NULL, named, member.name, member.descriptor) != NULL);
}

static Ref method_handle_constant(Thread *thread, Class *from, uint32_t index) {
    const ConstantPool *pool = &from->file->pool;
    const uint8_t *body = pool_body(pool, index);
    MemberRef member = pool_member(pool, read_u16(body + 1));
    Class *named = resolve_class(thread, from, member.owner);
    if (named == NULL || !member_exists(thread, named, pool_tag(pool, read_u16(body + 1)), member)) return 0;
    Handle type = type_object(thread, from, member.descriptor);
    Handle name = name_object(thread, member.name);
    return call_static(thread, NATIVES, "linkMethodHandleConstant", NULL, from->mirror, (int32_t)body[0],
                       named->mirror, name, type)
        .as_ref;
}

// Any loadable constant, with numbers boxed.
static Ref constant_object(Thread *thread, Class *from, uint32_t index) {
    const ConstantPool *pool = &from->file->pool;
    ConstantTag tag = pool_tag(pool, index);
    if (thread->exception != 0) return 0;
    if (tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE) {
        return box(
            thread, (BasicType) "IFJD" [tag - CONSTANT_INTEGER], (Slot) { .bits = pool_number(pool, index) });
    }
    const void *place = resolve_constant(thread, from, index);
    BasicType type =
        tag == CONSTANT_DYNAMIC ? descriptor_type(pool_member(pool, index).descriptor->text) : TYPE_REFERENCE;
    if (place == NULL) return 0;
    return type == TYPE_REFERENCE ? *(const Ref *)place : box(thread, type, *(const Slot *)place);
}

// Runs linkCallSite, if there is an `appendix` for it to fill, or else linkDynamicConstant.
static Ref run_bootstrap(Thread *thread, Class *from, uint32_t index, Handle appendix) {
    MemberRef member = pool_member(&from->file->pool, index);
    const uint8_t *entry = from->file->bootstraps[member.owner];
    // Dynamic constants may refer to each other in a cycle, which ends here.
    if (!dispatch_check_c_stack(thread)) return 0;
    Handle method = handle_new(thread, constant_object(thread, from, read_u16(entry)));
    Handle type = type_object(thread, from, member.descriptor);
    Handle name = name_object(thread, member.name);
    size_t count = read_u16(entry + 2);
    Handle arguments = count == 0 ? NULL : handle_new(thread, array_new_of(thread, known.object, count));
    for (size_t i = 0; i < count; i++) {
        array_put(thread, arguments, i, constant_object(thread, from, read_u16(entry + 4 + 2 * i)));
    }
    const char *linker = appendix != NULL ? "linkCallSite" : "linkDynamicConstant";
    Slot result = jdk_release >= 21 ? call_static(thread, NATIVES, linker, NULL, from->mirror, method, name,
                                                  type, arguments, appendix)
                                    : call_static(thread, NATIVES, linker, NULL, from->mirror, (int32_t)index,
                                                  method, name, type, arguments, appendix);
    return result.as_ref;
}

static void *compute_constant(Thread *thread, Class *from, uint32_t index) {
    HANDLE_SCOPE(thread);
    const ConstantPool *pool = &from->file->pool;
    Ref value = 0;
    switch (pool_tag(pool, index)) {
    case CONSTANT_STRING: value = string_of_symbol(thread, pool_name(pool, index)); break;
    case CONSTANT_METHOD_TYPE: value = deref(type_object(thread, from, pool_name(pool, index))); break;
    case CONSTANT_METHOD_HANDLE: value = method_handle_constant(thread, from, index); break;
    default: value = run_bootstrap(thread, from, index, NULL); break;
    }
    if (thread->exception != 0) return NULL;
    if (pool_tag(pool, index) == CONSTANT_DYNAMIC &&
        descriptor_type(pool_member(pool, index).descriptor->text) != TYPE_REFERENCE) {
        Slot *number = ARENA_NEW(&from->owner->arena, Slot, 1);
        unbox(value, number);
        return number;
    }
    Ref *root = loader_add_root(from->owner);
    *root = value;
    return root;
}

const void *resolve_constant(Thread *thread, Class *from, uint32_t index) {
    const ConstantPool *pool = &from->file->pool;
    if (pool_tag(pool, index) == CONSTANT_CLASS) {
        const Class *class = resolve_class(thread, from, index);
        return class == NULL ? NULL : class->mirror;
    }
    void *outcome = load_acquire(&pool->cache[index]);
    if (outcome != NULL) return outcome_result(thread, outcome);
    return outcome_settle(thread, from, &pool->cache[index], compute_constant(thread, from, index));
}

static LinkedCall *keep_link(Thread *thread, Class *from, Ref adapter, Handle appendix) {
    if (thread->exception != 0) return NULL;
    LinkedCall *linked = ARENA_NEW(&from->owner->arena, LinkedCall, 1);
    Ref *root = loader_add_root(from->owner);
    *root = element_get(deref(appendix), 0);
    *linked = (LinkedCall){member_name_method(adapter), root};
    CHECK(linked->adapter != NULL);
    *loader_add_root(from->owner) = *linked->adapter->holder->mirror;
    return linked;
}

static bool take_link(const LinkedCall *linked, CallTarget *target) {
    if (linked != NULL)
        *target = (CallTarget){.kind = CALL_LINKED, .method = linked->adapter, .linked = linked};
    return linked != NULL;
}

// Each invokedynamic instruction is linked on its own, even where several share a constant.
bool link_call_site(Thread *thread, const Method *from, const Decoded *call, CallTarget *target) {
    Class *holder = from->holder;
    Outcome *place = outcome_place(holder, classfile_code(from->info).bytecode + call->bci);
    if (*place != NULL) return take_link(outcome_result(thread, *place), target);
    HANDLE_SCOPE(thread);
    Handle appendix = handle_new(thread, array_new_of(thread, known.object, 1));
    Ref adapter = appendix == NULL ? 0 : run_bootstrap(thread, holder, call->index, appendix);
    return take_link(outcome_settle(thread, holder, place, keep_link(thread, holder, adapter, appendix)),
                     target);
}

bool link_polymorphic_call(Thread *thread, Class *from, Class *named, const Decoded *call,
                           CallTarget *target) {
    MemberRef member = pool_member(&from->file->pool, call->index);
    const Method *declared = class_declared_method(named, member.name, NULL);
    if (!member_check_access(thread, from, named, named, declared->access, member.name, member.descriptor))
        return false;
    bool is_static = (declared->access & ACC_STATIC) != 0;
    if (call->code != (is_static ? BC_invokestatic : BC_invokevirtual)) {
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "%s cannot call %s",
                  bytecode_info[call->code].name, member.name->text);
        return false;
    }
    Method *linker = linker_method(member.name, member.descriptor);
    if (linker != NULL) {
        *target = (CallTarget){.kind = is_static ? CALL_STATIC : CALL_DIRECT, .method = linker};
        return true;
    }
    Outcome *place = &from->file->pool.cache[call->index];
    if (*place != NULL) return take_link(outcome_result(thread, *place), target);
    HANDLE_SCOPE(thread);
    Handle appendix = handle_new(thread, array_new_of(thread, known.object, 1));
    Handle type = type_object(thread, from, member.descriptor);
    Handle name = name_object(thread, member.name);
    Ref adapter = call_static(thread, NATIVES, "linkMethod", NULL, from->mirror, (int32_t)REF_INVOKE_VIRTUAL,
                              named->mirror, name, type, appendix)
                      .as_ref;
    return take_link(outcome_settle(thread, from, place, keep_link(thread, from, adapter, appendix)), target);
}
