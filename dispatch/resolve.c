// Finishing an instruction when it first runs, from the bytecode that it came from.
//
// Threads may race to resolve one instruction. The runtime gives them all the same answer, so only the first
// writes the operands, and each stores the head only afterwards.

#include <string.h>

#include "core/model/observer.h"
#include "core/model/upcalls.h"
#include "dispatch/dispatch.h"
#include "dispatch/heads.h"
#include "dispatch/ops/variants.h"
#include "dispatch/slow_paths.h"

typedef struct Resolution {
    Thread *thread;
    Method *method;
    Decoded source;
    Code *code;
    void *op;
    Opcode opcode;
    Class *needed; // The class that the instruction initialises, if any.
} Resolution;

static Resolution resolution_begin(Thread *thread) {
    FrameCursor frame = frames_of(thread);
    frames_next(&frame);
    Resolution resolution = {
        .thread = thread, .method = frame.method, .code = (Code *)frame.code, .op = (void *)thread->pc};
    CodeInfo code = classfile_code(frame.method->info);
    bytecode_decode(&code, frame_bci(&frame), &resolution.source);
    return resolution;
}

// Another thread may be running the instruction already, and reading the operand.
static void write_operand(void *operand, const void *value, size_t bytes) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (memcmp(operand, value, bytes) != 0) memcpy(operand, value, bytes);
    pthread_mutex_unlock(&lock);
}

// NOLINTNEXTLINE(bugprone-sizeof-expression): some operands are pointers.
#define SET_OPERAND(operand, value) write_operand(&(operand), &(__typeof__(operand)){value}, sizeof(operand))

static Class *named_class(const Resolution *r) {
    return resolve_class(r->thread, r->method->holder, r->source.index);
}

static void finish_field(Resolution *r) {
    Field *field = resolve_field(r->thread, r->method, r->source.index, r->source.code);
    if (field == NULL) return;
    r->opcode = field_opcode(r->source.code, field);
    if ((field->access & ACC_STATIC) == 0) {
        SET_OPERAND(((FieldAccess *)r->op)->offset, field->offset);
        return;
    }
    SET_OPERAND(((StaticAccess *)r->op)->address, field->address);
    r->needed = field->holder;
}

static void finish_constant(Resolution *r) {
    Class *holder = r->method->holder;
    const void *place = resolve_constant(r->thread, holder, r->source.index);
    if (place == NULL) return;
    SET_OPERAND(((StaticAccess *)r->op)->address, (void *)place);
    r->opcode = bytecode_effect(&holder->file->pool, &r->source).pushes == TYPE_REFERENCE ? OP_get_static_ref
                                                                                          : OP_get_static_64;
}

static void finish_call(Resolution *r) {
    CallTarget target;
    if (!resolve_call(r->thread, r->method, &r->source, &target)) return;
    Call ready = {.method = NULL};
    prepare_call(&ready, &target);
    SET_OPERAND(((Call *)r->op)->method, ready.method); // The widest member of the union.
    if (target.kind == CALL_STATIC) r->needed = target.method->holder;
    r->opcode = call_opcode(target.kind, bytecode_effect(&r->method->holder->file->pool, &r->source).pops);
}

static void finish_new(Resolution *r) {
    Class *class = named_class(r);
    if (class == NULL) return;
    New ready;
    r->opcode = prepare_new(&ready, class);
    SET_OPERAND(((New *)r->op)->class_id, ready.class_id);
    SET_OPERAND(((New *)r->op)->words, ready.words);
    // An abstract class must be refused before it is initialised, so the slow path does both.
    if (r->opcode != OP_new_slowly) r->needed = class;
}

static void finish_new_array(Resolution *r) {
    Class *component = named_class(r);
    Class *class = component == NULL ? NULL : class_array_of(r->thread, component);
    if (class == NULL) return;
    SET_OPERAND(((Typed *)r->op)->class_id, class->id);
    r->opcode = allocating_opcode(OP_new_array_bump);
}

static void finish_new_multi_array(Resolution *r) {
    Class *class = named_class(r);
    if (class == NULL) return;
    SET_OPERAND(((NewMultiArray *)r->op)->class_id, class->id);
    r->opcode = OP_new_multi_array;
}

// While a class is being initialised, other threads must go on waiting at the instructions that need it.
// But no other thread can be inside one of its static methods, since it would have waited at the call.
static bool may_rewrite(const Resolution *r) {
    if (r->needed == NULL || class_is_initialized(r->needed)) return true;
    return r->needed == r->method->holder && (r->method->access & ACC_STATIC) != 0;
}

uintptr_t resolve_instruction(Thread *thread) {
    Resolution r = resolution_begin(thread);
    switch (r.source.code) {
    case BC_getstatic ... BC_putfield: finish_field(&r); break;
    case BC_invokevirtual ... BC_invokedynamic: finish_call(&r); break;
    case BC_ldc: finish_constant(&r); break;
    case BC_new: finish_new(&r); break;
    case BC_anewarray: finish_new_array(&r); break;
    case BC_multianewarray: finish_new_multi_array(&r); break;
    default: fatal("%s needs no resolution", bytecode_info[r.source.code].name);
    }
    if (thread->exception != 0 || (r.needed != NULL && !class_initialize(thread, r.needed))) {
        unwind(thread);
        return 0;
    }
    if (may_rewrite(&r)) {
        uint32_t word = (uint32_t)(thread->pc - r.code->instructions);
        heads_resolve(r.code, word, r.opcode);
        OBSERVE(site_rewritten, r.code, word);
    }
    return engine->head(r.opcode);
}

void slow_resolve_type_test(Thread *thread) {
    Resolution r = resolution_begin(thread);
    const Class *class = named_class(&r);
    if (class == NULL) return unwind(thread);
    __atomic_store_n(&((Typed *)r.op)->class_id, class->id, __ATOMIC_RELEASE);
    OBSERVE(site_rewritten, r.code, (uint32_t)(thread->pc - r.code->instructions));
}

void slow_select_interface(Thread *thread) {
    Resolution r = resolution_begin(thread);
    CallTarget target;
    if (!resolve_call(thread, r.method, &r.source, &target)) return unwind(thread);
    const uint16_t *arguments =
        ((const Call *)r.op)->arguments + (target.method->argument_count > MAX_FIXED_ARITY);
    Class *receiver = class_of(thread->fp[arguments[0]].as_ref);
    if (select_interface_method(thread, receiver, target.interface, target.method) == NULL) unwind(thread);
}

void slow_select_member(Thread *thread) {
    Ref member = thread->fp[((const Use *)thread->pc)->src].as_ref;
    Method *method =
        *(Method **)object_field(field_get(member, layout.member_method), layout.resolved_target);
    if (select_interface_method(thread, class_of(thread->fp[0].as_ref), method->holder, method) == NULL)
        unwind(thread);
}
