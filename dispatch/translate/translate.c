#include "dispatch/translate/translate.h"

#include "core/model/loader.h"
#include "dispatch/dispatch.h"
#include "dispatch/ops/variants.h"
#include "dispatch/optimize/tiering.h"
#include "dispatch/trace/notes.h"
#include "dispatch/translate/loops.h"
#include "dispatch/translate/select.h"

// A site outside the method's bytecode, where only the arguments and perhaps one more slot hold references.
static void add_entry_site(Builder *builder, const Method *method, bool scratch_is_reference) {
    Kind kinds[UINT8_MAX] = {0};
    flow_argument_kinds(method, kinds);
    uint32_t *map = builder_add_site(builder, 0);
    for (uint32_t slot = 0; slot < method->argument_count; slot++) {
        if (kinds[slot] == KIND_REFERENCE) map_add(map, slot);
    }
    if (scratch_is_reference) map_add(map, builder->slot_count - 1);
}

static void install(Builder *builder, Method *method, bool runs_once) {
    size_t bytes = builder_code_bytes(builder);
    void *memory = runs_once ? memory_allocate(bytes) : arena_allocate(&method->holder->owner->arena, bytes);
    Code *code = builder_finish(builder, method, memory);
    code->runs_once = runs_once;
    // If two threads translate the method at once, the first to finish wins.
    const Instruction *entry = &untranslated_entry;
    Code *none = NULL;
    atomic_compare_exchange_strong(&method->code, &none, code);
    atomic_compare_exchange_strong(&method->entry, &entry, code_baseline(method)->instructions);
}

static void add_prologue(Builder *builder, const Method *method, const Native *native, bool counting) {
    if (native->intrinsic != NULL) ADD(builder, OP_try_intrinsic, NativeCall)->intrinsic = native->intrinsic;
    if (counting) {
        ADD(builder, OP_count_to_limit, Counter)->limit = tiering_call_limit();
        add_entry_site(builder, method, false);
    }
    if (poll_placement == POLL_AT_ENTRIES && (method->access & ACC_NATIVE) == 0) {
        ADD(builder, polling_opcode(OP_poll), Bare);
        add_entry_site(builder, method, false);
    }
    if ((method->access & ACC_SYNCHRONIZED) == 0) return;
    bool is_static = (method->access & ACC_STATIC) != 0;
    uint16_t lock = is_static ? (uint16_t)(builder->slot_count - 1) : 0;
    if (is_static) {
        StaticAccess *op = ADD(builder, OP_get_static_ref, StaticAccess);
        op->value = lock;
        op->address = method->holder->mirror;
    }
    ADD(builder, OP_lock, Lock)->src = lock;
    add_entry_site(builder, method, is_static);
}

static void add_operation(Builder *builder, const Native *native, uint16_t result) {
    Opcode opcode = operation_opcode(native->opcode);
    uint16_t *slots = (uint16_t *)((Instruction *)builder_add(builder, opcode,
                                                              op_info[opcode].words * sizeof(Instruction)) +
                                   1);
    if (op_family(opcode)->writes != 0) *slots++ = result;
    for (uint16_t i = 0; i < op_family(opcode)->reads; i++) slots[i] = native->first_operand + i;
}

static void add_native_body(Builder *builder, const Method *method, const Native *native) {
    uint16_t result = (uint16_t)(builder->slot_count - 1);
    if (native->shortcut == SHORTCUT_OPERATION) {
        add_operation(builder, native, result);
    } else {
        *ADD(builder, OP_call_builtin, NativeCall) =
            (NativeCall){.dst = result, .builtin = native->builtin != NULL ? native->builtin : native_call};
    }
    add_entry_site(builder, method, false);
    if ((method->access & ACC_SYNCHRONIZED) != 0) {
        ADD(builder, OP_unlock_method, Lock);
        add_entry_site(builder, method, method->result == TYPE_REFERENCE);
    }
    ADD(builder, OP_return_value, Return)->src = result;
}

// A method without bytecode to run: a native, a builtin, an abstract one, or a method handle linker.
static void translate_stub(Method *method, const Native *native) {
    static const Opcode linkers[] = {[LINKER_BASIC] = OP_enter_lambda_form,
                                     [LINKER_DIRECT] = OP_enter_member,
                                     [LINKER_VIRTUAL] = OP_dispatch_member};
    Builder builder = builder_begin(method->argument_count + 1U);
    if (method->linker != LINKER_NONE) {
        ADD(&builder, linkers[method->linker], Use)->src = method->argument_count - 1;
        add_entry_site(&builder, method, false);
    } else if ((method->access & ACC_ABSTRACT) == 0) {
        add_prologue(&builder, method, native, false);
        add_native_body(&builder, method, native);
    } else {
        ADD(&builder, OP_abstract_method, Bare);
        add_entry_site(&builder, method, false);
    }
    install(&builder, method, false);
    builder_free(&builder);
}

static void place_locals(Translator *t) {
    Kind kinds[UINT8_MAX] = {0};
    flow_argument_kinds(t->method, kinds);
    t->local_slots = ARENA_NEW(t->flow.arena, uint16_t, t->flow.code.max_locals);
    uint32_t local = 0;
    uint16_t spare = t->method->argument_count;
    for (uint16_t slot = 0; slot < t->method->argument_count; slot++) {
        t->local_slots[local++] = slot;
        if (kinds[slot] == KIND_WIDE) t->local_slots[local++] = spare++;
    }
    while (local < t->flow.code.max_locals) t->local_slots[local++] = spare++;
}

static void emit_block(Translator *t, Block *block) {
    block->emitted = true;
    block->first_word = (uint32_t)t->builder.words.count;
    operands_enter_block(t, block);
    if (t->counting && block->starts_loop) {
        ADD(&t->builder, OP_count_to_limit, Counter)->limit = tiering_loop_limit();
        t->instruction.bci = block->bci;
        operands_add_site(t);
    } else if (t->profiling && block->is_choice) {
        ADD(&t->builder, OP_count, Counter);
    }
    select_block(t);
    if (bytecode_falls_through(t->instruction.code))
        select_jump(t, flow_block_at(&t->flow, block, block->end), true);
    block->end_word = (uint32_t)t->builder.words.count;
}

// The place of the first block at or after `bci`, in an order that has no copies of subroutines.
static size_t first_block_from(const Flow *flow, uint32_t bci) {
    size_t low = 0;
    for (size_t high = flow->order.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (flow->order.items[middle]->bci < bci) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_catches(Translator *t, HandlerInfo handler) {
    bool is_sorted = t->flow.calls.count == 0;
    size_t end = is_sorted ? first_block_from(&t->flow, handler.end) : t->flow.order.count;
    const Block *extended = NULL; // The target of the newest catch, while the blocks it covers are adjacent.
    for (size_t i = is_sorted ? first_block_from(&t->flow, handler.start) : 0; i < end; i++) {
        const Block *block = t->flow.order.items[i];
        const Block *target = flow_handler_target(&t->flow, block, handler);
        if (target != NULL && target != extended) {
            Catch added = {block->first_word, 0, target->first_word, handler.class_index, home_slot(t, 0)};
            vector_push(&t->builder.catches, added);
        }
        if (target != NULL) t->builder.catches.items[t->builder.catches.count - 1].end = block->end_word;
        extended = target;
    }
}

// A class initialiser without a loop cannot become hot, and is often a huge table written out as code.
static bool runs_once(const Translator *t) {
    if (t->method->name != SYMBOL("<clinit>") || t->builder.notes != NULL || tiering_call_limit() <= 1)
        return false;
    vector_each(block, &t->flow.order) {
        if ((*block)->starts_loop) return false;
    }
    return true;
}

static void emit_method(Translator *t, const Native *native) {
    t->moves = ARENA_NEW(t->flow.arena, Move, t->flow.code.max_stack);
    t->kinds = flow_new_kinds(&t->flow);
    t->operands = ARENA_NEW(t->flow.arena, Operand, t->flow.code.max_stack + 1);
    place_locals(t);
    if (t->builder.notes != NULL) notes_enter_method(t);
    add_prologue(&t->builder, t->method, native, t->counting);
    for (size_t i = 0; i < t->flow.order.count; i++) {
        t->next_block = i + 1 < t->flow.order.count ? t->flow.order.items[i + 1] : NULL;
        emit_block(t, t->flow.order.items[i]);
    }
    vector_each(jump, &t->jumps) {
        int32_t words = (int32_t)jump->target->first_word - (int32_t)jump->from_word;
        *(int32_t *)builder_operand(&t->builder, jump->operand) = words * (int32_t)sizeof(Instruction);
    }
    for (uint32_t i = 0; i < t->flow.code.handler_count; i++)
        add_catches(t, classfile_handler(&t->flow.code, i));
}

const char *translate_method(Method *method) {
    const Native *native = native_find(method);
    store_relaxed(&method->intrinsic, native->intrinsic);
    if (method->info == NULL || method->info->code == NULL || native->builtin != NULL) {
        translate_stub(method, native);
        return NULL;
    }
    CodeInfo code = classfile_code(method->info);
    // One temporary beyond the deepest stack is always free to move a value to, and one is the scratch slot.
    uint32_t slot_count = code.max_locals + code.max_stack + 2U;
    Notes *notes = notes_begin(method, &slot_count);
    if (slot_count > MAX_FRAME_SLOTS) return "its locals and operand stack need more than 65530 slots";

    Arena arena = PRIVATE_ARENA;
    Translator t = {.method = method,
                    .builder = builder_begin(slot_count),
                    .folding = translation >= TRANSLATE_FOLD,
                    .profiling = translation >= TRANSLATE_INLINE && native->shortcut != SHORTCUT_REFUSE};
    t.counting = t.profiling || (engine->compiler != NULL && native->shortcut != SHORTCUT_REFUSE);
    t.builder.notes = notes;
    if (notes != NULL && notes->is_traced) t.folding = t.counting = t.profiling = false;
    flow_analyse(&t.flow, method, &arena);
    if (t.flow.obstacle == NULL) {
        bool inverts_loops = t.folding && translation >= TRANSLATE_FUSE;
        if (inverts_loops || t.counting) loops_find(&t.flow, inverts_loops);
        bool is_disposable = runs_once(&t);
        if (is_disposable) t.counting = t.profiling = false;
        emit_method(&t, native);
        install(&t.builder, method, is_disposable);
    }
    builder_free(&t.builder);
    vector_free(&t.jumps);
    vector_free(&t.flow.calls);
    vector_free(&t.flow.order);
    arena_release(&arena);
    return t.flow.obstacle;
}
