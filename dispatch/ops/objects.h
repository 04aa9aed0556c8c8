// Creating objects, testing their types, locking and throwing them.
#pragma once

#include "dispatch/ops/machine.h"
#include "gc/allocator.h"
#include "threads/monitor.h"

HANDLER new_object(Machine *m, const New *op, AllocatorKind allocator) {
    Ref object = allocator_take(allocator, &m->thread->allocator, m->heap, op->words);
    if (unlikely(object == 0)) return slowly(m, slow_new);
    object_of(m, object)->class_id = op->class_id;
    m->slots[op->dst] = slot_of_ref(object);
    go_on(m, op + 1);
}

// For an object that is large or has a finalizer.
HANDLER new_slowly(Machine *m, const New *op) {
    (void)op;
    slowly(m, slow_new);
}

HANDLER new_array(Machine *m, const Typed *op, AllocatorKind allocator) {
    // Taken as unsigned, a negative length is too large.
    uint32_t length = (uint32_t)m->slots[op->src].as_int;
    const Class *class = class_in(m->heap, op->class_id);
    size_t bytes = align_up(class->instance_bytes + ((size_t)length << class->element_shift), WORD_BYTES);
    if (unlikely(bytes > MAX_SMALL_OBJECT_BYTES)) return slowly(m, slow_new_array);
    Ref ref = allocator_take(allocator, &m->thread->allocator, m->heap, (uint32_t)(bytes / WORD_BYTES));
    if (unlikely(ref == 0)) return slowly(m, slow_new_array);
    Array *array = (Array *)object_of(m, ref);
    array->header.class_id = op->class_id;
    array->length = (int32_t)length;
    m->slots[op->dst] = slot_of_ref(ref);
    go_on(m, op + 1);
}

HANDLER new_multi_array(Machine *m, const NewMultiArray *op) {
    (void)op;
    slowly(m, slow_new_multi_array);
}

// Testing null must not resolve the class (JVMS 6.5, checkcast). So the two type tests do not start out as
// `resolve`, but with a class of 0, which their slow path fills in.
HANDLER check_cast(Machine *m, const Typed *op) {
    Slot value = m->slots[op->src];
    ClassId target = __atomic_load_n(&op->class_id, __ATOMIC_ACQUIRE);
    if (value.as_ref != 0 && object_of(m, value.as_ref)->class_id != target) {
        if (unlikely(target == 0)) return slowly(m, slow_resolve_type_test);
        if (unlikely(!class_is_subtype(class_of_object(m, value.as_ref), class_in(m->heap, target)))) {
            return slowly(m, slow_class_cast);
        }
    }
    m->slots[op->dst] = value;
    go_on(m, op + 1);
}

HANDLER instance_of(Machine *m, const Typed *op) {
    Ref object = m->slots[op->src].as_ref;
    ClassId target = __atomic_load_n(&op->class_id, __ATOMIC_ACQUIRE);
    if (unlikely(target == 0 && object != 0)) return slowly(m, slow_resolve_type_test);
    bool is_instance = object != 0 && class_is_subtype(class_of_object(m, object), class_in(m->heap, target));
    m->slots[op->dst] = slot_of_int(is_instance);
    go_on(m, op + 1);
}

// Object.getClass, whose receiver is not null.
HANDLER get_class(Machine *m, const Unary *op) {
    m->slots[op->dst] = slot_of_ref(*class_of_object(m, m->slots[op->src].as_ref)->mirror);
    go_on(m, op + 1);
}

HANDLER current_thread(Machine *m, const Result *op) {
    m->slots[op->dst] = slot_of_ref(m->thread->object);
    go_on(m, op + 1);
}

// Reference.reachabilityFence. It is enough that the instruction names the slot.
HANDLER keep_alive(Machine *m, const Use *op) {
    go_on(m, op + 1);
}

HANDLER lock(Machine *m, const Lock *op) {
    Ref ref = m->slots[op->src].as_ref;
    if (unlikely(ref == 0 || !monitor_try_enter(m->thread, object_of(m, ref), ref, m->fp + op->frame))) {
        return slowly(m, slow_lock);
    }
    go_on(m, op + 1);
}

HANDLER unlock(Machine *m, const Use *op) {
    Ref ref = m->slots[op->src].as_ref;
    if (unlikely(ref == 0 || !monitor_try_exit(m->thread, object_of(m, ref), ref)))
        return slowly(m, slow_unlock);
    go_on(m, op + 1);
}

// A synchronized method finds its lock on the lock stack, since the code may have overwritten local 0.
HANDLER unlock_method(Machine *m, const Lock *op) {
    const LockRecord *newest = m->thread->locks_top - 1;
    if (unlikely(m->thread->stack + newest->frame != m->fp + op->frame)) return slowly(m, slow_unlock_method);
    monitor_try_exit(m->thread, object_of(m, newest->object), newest->object);
    go_on(m, op + 1);
}

HANDLER throw(Machine * m, const Use *op) {
    (void)op;
    slowly(m, slow_throw);
}
