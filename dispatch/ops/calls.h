// Calls and returns. A Java call pushes a frame on the Java stack and stays in the engine, so the C stack
// does not grow. Returns poll, so that recursion without loops reaches a safepoint too.
#pragma once

#include "core/model/upcalls.h"
#include "dispatch/ops/branches.h"
#include "gc/access.h"

ALWAYS_INLINE Ref call_receiver(const Machine *m, const Call *op, uint32_t arity) {
    return m->slots[call_arguments(op, arity)[0]].as_ref;
}

// Returns the callee's frame.
ALWAYS_INLINE Slot *gather_arguments(const Machine *m, const Call *op, uint32_t arity) {
    Slot *callee = m->fp + op->frame;
    uint32_t count = call_argument_count(op, arity);
    if (arity == ANY_ARITY) {
#pragma clang loop unroll(disable)
        for (uint32_t i = 0; i < count; i++) callee[i] = m->slots[call_arguments(op, arity)[i]];
    } else {
        for (uint32_t i = 0; i < count; i++) callee[i] = m->slots[op->arguments[i]];
    }
    return callee;
}

ALWAYS_INLINE void call(Machine *m, const Call *op, uint32_t arity, Method *target) {
    if (unlikely(m->fp + op->frame > m->thread->stack_limit)) return slowly(m, slow_stack_overflow);
    const Instruction *entry = load_acquire(&target->entry);
    size_t bytes = call_bytes(call_argument_count(op, arity));
    Slot *callee = gather_arguments(m, op, arity);
    FrameHeader *header = frame_header(callee);
    header->return_pc = (const Instruction *)((const char *)m->pc + bytes);
    header->caller = m->fp;
    header->method = target;
    go_to_frame(m, callee, entry);
}

HANDLER call_static(Machine *m, const Call *op, uint32_t arity) {
    call(m, op, arity, op->method);
}

HANDLER call_direct(Machine *m, const Call *op, uint32_t arity) {
    if (unlikely(call_receiver(m, op, arity) == 0)) return slowly(m, slow_null_pointer);
    call(m, op, arity, op->method);
}

HANDLER call_virtual(Machine *m, const Call *op, uint32_t arity) {
    Ref receiver = call_receiver(m, op, arity);
    if (unlikely(receiver == 0)) return slowly(m, slow_null_pointer);
    call(m, op, arity, class_of_object(m, receiver)->vtable[op->vtable_index]);
}

HANDLER call_interface(Machine *m, const Call *op, uint32_t arity) {
    Ref receiver = call_receiver(m, op, arity);
    if (unlikely(receiver == 0)) return slowly(m, slow_null_pointer);
    Method *target = class_interface_target(class_of_object(m, receiver), op->interface_key);
    if (unlikely(target == NULL)) return slowly(m, slow_select_interface);
    call(m, op, arity, target);
}

// The adapter takes the appendix as one more argument. A null method handle is caught inside it.
HANDLER call_linked(Machine *m, const Call *op, uint32_t arity) {
    m->fp[op->frame + call_argument_count(op, arity)] = slot_of_ref(*op->linked->appendix);
    call(m, op, arity, op->linked->adapter);
}

// An intrinsic needs no frame. The stack has room beyond its limit for the arguments.
HANDLER call_intrinsic(Machine *m, const Call *op, uint32_t arity) {
    Slot *arguments = gather_arguments(m, op, arity);
    if (unlikely(!load_relaxed(&op->method->intrinsic)(m->thread, arguments)))
        return slowly(m, slow_call_instead);
    const Instruction *next = (const void *)((const char *)op + call_bytes(call_argument_count(op, arity)));
    m->slots[*call_result(next)] = *arguments;
    go_on(m, next);
}

ALWAYS_INLINE void pop_frame(Machine *m) {
    if (m->result != NULL) return;
    const FrameHeader *header = frame_header(m->fp);
    go_to_frame(m, header->caller, header->return_pc);
}

ALWAYS_INLINE void return_with(Machine *m, Slot result) {
    pop_frame(m);
    *(m->result != NULL ? m->result : &m->fp[*call_result(m->pc)]) = result;
}

HANDLER return_void(Machine *m, const Bare *op, PollKind poll) {
    (void)op;
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    pop_frame(m);
}

HANDLER return_value(Machine *m, const Return *op, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    return_with(m, m->slots[op->src]);
}

HANDLER return_narrow(Machine *m, const Return *op, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    Slot shift = slot_of_int(op->shift);
    return_with(m, (Slot){.bits = java_ishr(java_ishl(m->slots[op->src], shift), shift).bits & op->mask});
}

HANDLER return_constant(Machine *m, const Return *op, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    return_with(m, (Slot){.bits = op->constant});
}

// The first instruction of a method that has an intrinsic.
HANDLER try_intrinsic(Machine *m, const NativeCall *op) {
    if (unlikely(!op->intrinsic(m->thread, m->fp))) return go_on(m, op + 1);
    return_with(m, m->slots[0]);
}

// The body of a native method.
HANDLER call_builtin(Machine *m, const NativeCall *op) {
    publish(m);
    Slot result = op->builtin(m->thread, m->fp);
    if (unlikely(m->thread->exception != 0)) return slowly(m, unwind);
    m->slots[op->dst] = result;
    go_on(m, op + 1);
}

// The next three are the bodies of the method handle linkers. Each hands its frame, with the arguments in
// it, over to its target, and so leaves no trace on the stack.

ALWAYS_INLINE void become(Machine *m, Method *target) {
    frame_header(m->fp)->method = target;
    go_to(m, load_acquire(&target->entry));
}

ALWAYS_INLINE Ref follow(const Machine *m, Ref object, uint32_t offset) {
    return heap_load((const Ref *)((char *)object_of(m, object) + offset));
}

ALWAYS_INLINE Method *member_target(const Machine *m, Ref member) {
    return *(Method **)((char *)object_of(m, follow(m, member, layout.member_method)) +
                        layout.resolved_target);
}

HANDLER enter_lambda_form(Machine *m, const Use *op) {
    (void)op;
    Ref handle = m->slots[0].as_ref;
    if (unlikely(handle == 0)) return slowly(m, slow_null_pointer);
    become(m, member_target(m, follow(m, follow(m, handle, layout.handle_form), layout.form_entry)));
}

HANDLER enter_member(Machine *m, const Use *op) {
    Method *target = member_target(m, m->slots[op->src].as_ref);
    if (unlikely((target->access & ACC_STATIC) == 0 && m->slots[0].as_ref == 0))
        return slowly(m, slow_null_pointer);
    become(m, target);
}

HANDLER dispatch_member(Machine *m, const Use *op) {
    Method *target = member_target(m, m->slots[op->src].as_ref);
    if (unlikely(m->slots[0].as_ref == 0)) return slowly(m, slow_null_pointer);
    target = class_dispatch(class_of_object(m, m->slots[0].as_ref), target);
    if (unlikely(target == NULL)) return slowly(m, slow_select_member);
    become(m, target);
}

HANDLER abstract_method(Machine *m, const Bare *op) {
    (void)op;
    slowly(m, slow_abstract_method);
}

// Where every method's entry points until its first call.
HANDLER translate(Machine *m, const Bare *op) {
    (void)op;
    slowly(m, slow_translate);
}

// Lets a function choose the head that the instruction runs with, for this once.
ALWAYS_INLINE void redirect(Machine *m, uintptr_t (*choose)(Thread *thread)) {
    publish(m);
    m->head = choose(m->thread);
    go_to_frame(m, m->thread->fp, m->thread->pc);
}

// An instruction that has not yet been resolved.
HANDLER resolve(Machine *m, const Bare *op) {
    (void)op;
    redirect(m, resolve_instruction);
}

// The head of every instruction under -XX:+CountOps.
HANDLER tally(Machine *m, const Bare *op) {
    (void)op;
    redirect(m, tally_instruction);
}
