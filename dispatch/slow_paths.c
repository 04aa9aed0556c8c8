#include "dispatch/slow_paths.h"

#include "core/model/upcalls.h"
#include "dispatch/ops/calls.h"
#include "dispatch/ops/decode.h"
#include "dispatch/trace/probes.h"
#include "dispatch/translate/translate.h"
#include "gc/heap.h"
#include "threads/monitor.h"
#include "threads/safepoint.h"

// Whether the handler takes the pending exception. If its class cannot be resolved, that error takes the
// exception's place.
static bool catches(Thread *thread, const Code *code, const Catch *handler) {
    if (handler->class_index == 0) return true;
    HANDLE_SCOPE(thread);
    Handle exception = handle_new(thread, thread->exception);
    thread->exception = 0;
    const Class *caught = resolve_class(thread, code->method->holder, handler->class_index);
    if (caught == NULL) return false;
    thread->exception = deref(exception);
    return class_is_subtype(class_of(thread->exception), caught);
}

// Returns false if that uncovers C code, which is then where the thread goes on.
static bool pop_to_caller(Thread *thread) {
    const FrameHeader *header = frame_header(thread->fp);
    bool called_from_java = frame_header(header->caller)->method != NULL;
    monitor_exit_frame(thread, thread->fp);
    thread->fp = header->caller;
    thread->pc = called_from_java ? header->return_pc - 1 : header->return_pc;
    return called_from_java;
}

void unwind(Thread *thread) {
    // A handler may lie before the code that it covers, which makes a loop with no branch to poll.
    safepoint_poll(thread);
    do {
        const Code *code = code_containing(frame_header(thread->fp)->method, thread->pc);
        // Optimised code has no handlers of its own.
        const FrameState *state =
            code->states == NULL ? NULL : &code->states[code_site(code, thread->pc)->state];
        if (state != NULL && state->catches) {
            deoptimize(thread, code, state);
            code = state->baseline;
        }
        uint32_t word = (uint32_t)(thread->pc - code->instructions);
        for (const Catch *handler = code->catches; handler < code->catches + code->catch_count; handler++) {
            if (word < handler->start || word >= handler->end || !catches(thread, code, handler)) continue;
            if (unlikely(code->notes != NULL)) probe_throw(thread, code, handler);
            thread->fp[handler->slot] = slot_of_ref(thread->exception);
            thread->exception = 0;
            thread->pc = &code->instructions[handler->target];
            return;
        }
        if (unlikely(code->notes != NULL)) probe_throw(thread, code, NULL);
    } while (pop_to_caller(thread));
}

static void finish(Thread *thread, const void *next) {
    if (thread->exception != 0) return unwind(thread);
    thread->pc = next;
}

static void finish_with(Thread *thread, uint16_t dst, Ref result, const void *next) {
    if (result != 0) thread->fp[dst] = slot_of_ref(result);
    finish(thread, next);
}

void slow_null_pointer(Thread *thread) {
    throw_null_pointer(thread);
    unwind(thread);
}

void slow_division_by_zero(Thread *thread) {
    throw_new(thread, "java/lang/ArithmeticException", "/ by zero");
    unwind(thread);
}

void slow_bad_element(Thread *thread) {
    const ElementAccess *op = (const ElementAccess *)thread->pc;
    Ref array = thread->fp[op->array].as_ref;
    int32_t index = thread->fp[op->index].as_int;
    if (array == 0) {
        throw_null_pointer(thread);
    } else if (index < 0 || index >= array_length(array)) {
        throw_bad_index(thread, index, array_length(array));
    } else {
        throw_array_store(thread, class_of(thread->fp[op->value].as_ref));
    }
    unwind(thread);
}

void slow_class_cast(Thread *thread) {
    const Typed *op = (const Typed *)thread->pc;
    throw_class_cast(thread, class_of(thread->fp[op->src].as_ref), class_in(heap_base, op->class_id));
    unwind(thread);
}

void slow_wrong_type(Thread *thread) {
    const TypeBranch *op = (const TypeBranch *)thread->pc;
    throw_class_cast(thread, class_of(thread->fp[op->src].as_ref), class_in(heap_base, op->class_id));
    unwind(thread);
}

void slow_fault(Thread *thread) {
    if (code_containing(frame_header(thread->fp)->method, thread->pc)->states != NULL)
        return slow_trap(thread);
    throw_memory_fault(thread);
    unwind(thread);
}

void slow_stack_overflow(Thread *thread) {
    throw_stack_overflow(thread);
    unwind(thread);
}

void slow_abstract_method(Thread *thread) {
    throw_abstract_method(thread, class_of(thread->fp[0].as_ref), frame_header(thread->fp)->method);
    unwind(thread);
}

// An intrinsic has declined.
void slow_call_instead(Thread *thread) {
    const Code *code = code_containing(frame_header(thread->fp)->method, thread->pc);
    Op op = op_at(code, (uint32_t)(thread->pc - code->instructions));
    Machine machine = machine_at(thread, thread->pc, thread->fp);
    call_static(&machine, op.at, op_last_variant(op.opcode));
    if (machine.slow_path != NULL) return machine.slow_path(thread);
    publish(&machine);
}

void slow_throw(Thread *thread) {
    thread->exception = thread->fp[((const Use *)thread->pc)->src].as_ref;
    if (thread->exception == 0) throw_null_pointer(thread);
    unwind(thread);
}

void slow_new(Thread *thread) {
    const New *op = (const New *)thread->pc;
    finish_with(thread, op->dst, object_new(thread, class_in(heap_base, op->class_id)), op + 1);
}

void slow_new_array(Thread *thread) {
    const Typed *op = (const Typed *)thread->pc;
    Ref array = heap_new_array(thread, class_in(heap_base, op->class_id), thread->fp[op->src].as_int);
    finish_with(thread, op->dst, array, op + 1);
}

void slow_new_multi_array(Thread *thread) {
    const NewMultiArray *op = (const NewMultiArray *)thread->pc;
    int32_t lengths[UINT8_MAX];
    for (uint32_t i = 0; i < op->count; i++) lengths[i] = thread->fp[op->lengths[i]].as_int;
    Ref array = array_new_multi(thread, class_in(heap_base, op->class_id), lengths, op->count);
    finish_with(thread, op->dst, array,
                (const void *)align_up((uintptr_t)&op->lengths[op->count], sizeof(Instruction)));
}

void slow_lock(Thread *thread) {
    const Lock *op = (const Lock *)thread->pc;
    Ref object = thread->fp[op->src].as_ref;
    if (object == 0) return slow_null_pointer(thread);
    monitor_enter(thread, object, thread->fp + op->frame);
    finish(thread, op + 1);
}

static void finish_unlock(Thread *thread, bool was_held, const void *next) {
    if (!was_held) throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    finish(thread, next);
}

void slow_unlock(Thread *thread) {
    const Use *op = (const Use *)thread->pc;
    Ref object = thread->fp[op->src].as_ref;
    if (object == 0) return slow_null_pointer(thread);
    finish_unlock(thread, monitor_exit(thread, object), op + 1);
}

void slow_unlock_method(Thread *thread) {
    const Lock *op = (const Lock *)thread->pc;
    finish_unlock(thread, monitor_exit_frame(thread, thread->fp + op->frame), op + 1);
}

// The frame has no code yet, so no one could scan it. Translation therefore never lets a collection run.
void slow_translate(Thread *thread) {
    Method *method = frame_header(thread->fp)->method;
    const char *obstacle = translate_method(method);
    if (obstacle == NULL) {
        thread->pc = load_acquire(&method->entry);
        return;
    }
    bool called_from_java = pop_to_caller(thread);
    throw_new(thread, "java/lang/VerifyError", "%s.%s%s cannot be run: %s", method->holder->name->text,
              method->name->text, method->descriptor->text, obstacle);
    if (called_from_java) unwind(thread);
}
