// Resolving the classes, fields and methods of a constant pool (JVMS 5.4.3).

#include "core/runtime/resolve.h"

#include "core/model/observer.h"
#include "core/runtime/access.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "core/runtime/method_handles.h"

enum { FAILED = 1 };

void *outcome_result(Thread *thread, void *outcome) {
    if (((uintptr_t)outcome & FAILED) == 0) return outcome;
    throw_again(thread, (Handle)((char *)outcome - FAILED));
    return NULL;
}

void *outcome_settle(Thread *thread, Class *from, Outcome *place, void *result) {
    void *outcome = result;
    if (result == NULL) {
        if (!exception_is(thread, "java/lang/LinkageError")) return NULL;
        Ref *error = loader_add_root(from->owner);
        *error = thread->exception;
        outcome = (char *)error + FAILED;
    }
    void *winner = NULL;
    if (atomic_compare_exchange_strong(place, &winner, outcome)) {
        OBSERVE(resolved, from, place, result != NULL);
        return result;
    }
    thread->exception = 0;
    return outcome_result(thread, winner);
}

Outcome *outcome_place(Class *from, const void *key) {
    pthread_mutex_lock(&metadata_lock);
    Outcome *place = table_get(&from->linkage, key);
    if (place == NULL) table_put(&from->linkage, key, place = ARENA_NEW(&from->owner->arena, Outcome, 1));
    pthread_mutex_unlock(&metadata_lock);
    return place;
}

Class *resolve_class(Thread *thread, Class *from, uint32_t index) {
    const ConstantPool *pool = &from->file->pool;
    void *outcome = load_acquire(&pool->cache[index]);
    if (outcome != NULL) return outcome_result(thread, outcome);
    Class *class = class_load(thread, from->loader, pool_name(pool, index));
    if (class != NULL && !class_check_access(thread, from, class)) class = NULL;
    return outcome_settle(thread, from, &pool->cache[index], class);
}

static Field *resolve_field_entry(Thread *thread, Class *from, uint32_t index) {
    const ConstantPool *pool = &from->file->pool;
    void *outcome = load_acquire(&pool->cache[index]);
    if (outcome != NULL) return outcome_result(thread, outcome);
    MemberRef member = pool_member(pool, index);
    Class *named = resolve_class(thread, from, member.owner);
    if (named == NULL) return NULL;
    return outcome_settle(thread, from, &pool->cache[index],
                          link_field(thread, from, named, member.name, member.descriptor));
}

// From class file version 53, only an initialiser may set a final field (JVMS 6.5, putfield).
static bool check_final_store(Thread *thread, const Method *from, const Field *field) {
    bool is_static = field->address != NULL;
    const Symbol *initializer = is_static ? SYMBOL("<clinit>") : SYMBOL("<init>");
    bool is_own = from->holder == field->holder;
    if (is_own && (from->holder->file->major_version < 53 || from->name == initializer)) return true;
    SCOPED_TEXT(message);
    class_print_name(&message, field->holder);
    text_add(&message, ".%s attempted from a different ", field->name->text);
    if (is_own) {
        text_add(&message, "method (%s) than the initializer method %s ", from->name->text,
                 initializer->text);
    } else {
        text_add(&message, "class (");
        class_print_name(&message, from->holder);
        text_add(&message, ") than the field's declaring class");
    }
    throw_new(thread, "java/lang/IllegalAccessError", "Update to %sstatic final field %s",
              is_static ? "" : "non-", message.items);
    return false;
}

Field *resolve_field(Thread *thread, const Method *from, uint32_t index, Bytecode use) {
    Field *field = resolve_field_entry(thread, from->holder, index);
    if (field == NULL) return NULL;
    bool wants_static = use == BC_getstatic || use == BC_putstatic;
    if (wants_static != (field->address != NULL)) {
        SCOPED_TEXT(holder);
        class_print_name(&holder, field->holder);
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "Expected %sstatic field %s.%s",
                  wants_static ? "" : "non-", holder.items, field->name->text);
        return NULL;
    }
    bool stores_final = (use == BC_putstatic || use == BC_putfield) && (field->access & ACC_FINAL) != 0;
    return !stores_final || check_final_store(thread, from, field) ? field : NULL;
}

static Method *link_method_entry(Thread *thread, Class *from, Class *named, uint32_t index) {
    const ConstantPool *pool = &from->file->pool;
    MemberRef member = pool_member(pool, index);
    bool wants_interface = pool_tag(pool, index) == CONSTANT_INTERFACE_METHOD;
    if (!class_check_kind(thread, named, wants_interface)) return NULL;
    return link_method(thread, from, named, member.name, member.descriptor);
}

static Method *resolve_method_entry(Thread *thread, Class *from, Class *named, uint32_t index) {
    Outcome *place = &from->file->pool.cache[index];
    void *outcome = load_acquire(place);
    if (outcome != NULL) return outcome_result(thread, outcome);
    return outcome_settle(thread, from, place, link_method_entry(thread, from, named, index));
}

static CallTarget dispatched_call(Class *named, Method *method) {
    // Even for one of Object's methods, invokeinterface checks that the receiver implements the interface.
    if (class_is_interface(named) || class_is_interface(method->holder)) {
        return (CallTarget){CALL_INTERFACE, method, class_is_interface(named) ? named : method->holder, NULL};
    }
    bool is_fixed =
        method->vtable_index == NOT_IN_VTABLE || ((method->access | named->access) & ACC_FINAL) != 0;
    // A package-private method may have been overridden on the way down to a final class.
    if (is_fixed) return (CallTarget){.kind = CALL_DIRECT, .method = class_dispatch(named, method)};
    return (CallTarget){.kind = CALL_VIRTUAL, .method = method};
}

bool resolve_call(Thread *thread, const Method *from, const Decoded *call, CallTarget *target) {
    if (call->code == BC_invokedynamic) return link_call_site(thread, from, call, target);
    Class *holder = from->holder;
    const ConstantPool *pool = &holder->file->pool;
    Class *named = resolve_class(thread, holder, read_u16(pool_body(pool, call->index)));
    if (named == NULL) return false;
    if ((named == known.method_handle || named == known.var_handle) &&
        is_signature_polymorphic(named, pool_member(pool, call->index).name)) {
        return link_polymorphic_call(thread, holder, named, call, target);
    }
    Method *method = resolve_method_entry(thread, holder, named, call->index);
    if (method == NULL) return false;
    if ((call->code == BC_invokestatic) != ((method->access & ACC_STATIC) != 0)) {
        SCOPED_TEXT(name);
        describe_method(&name, method->holder, method->name, method->descriptor);
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "%s method %s",
                  call->code == BC_invokestatic ? "Expected static" : "Expecting non-static", name.items);
        return false;
    }
    switch (call->code) {
    case BC_invokestatic: *target = (CallTarget){.kind = CALL_STATIC, .method = method}; break;
    case BC_invokespecial:
        *target = (CallTarget){.kind = CALL_DIRECT, .method = select_special(thread, holder, named, method)};
        break;
    default: *target = dispatched_call(named, method); break;
    }
    return target->method != NULL;
}
