// The walk through the code, and the joining of its regions.

#include "dispatch/jit/compiler.h"

#include "threads/safepoint.h"

enum { LOOP_ALIGNMENT = 16 };

static Arrival *arrival_at(const Compiler *compiler, const Region *region) {
    return &compiler->arrivals[region - compiler->outline->regions];
}

static void add_entrance(Compiler *compiler, uint32_t word) {
    // Resolving an instruction gives it a new head.
    if ((compiler->code->opcodes[word] & OPCODE_UNRESOLVED) != 0) return;
    Label label = assembler_label(&compiler->assembler);
    assembler_bind(&compiler->assembler, label);
    vector_push(&compiler->entrances, (Entrance){word, label});
}

// The first way into a region decides what is in the registers there. The others add code to match.
static void convert_for(Compiler *compiler, const Region *region) {
    Arrival *arrival = arrival_at(compiler, region);
    const uint64_t *live = outline_live(compiler->outline, region->first);
    const Cache *cache = &compiler->registers.cache;
    if (!arrival->is_settled) {
        arrival->is_settled = true;
        arrival->cache = region->loop_writes != NULL && compiler->caches_slots
                             ? plan_loop(compiler, region, cache)
                             : *cache;
        cache_retain(&arrival->cache, live);
        if (region->loop_writes == NULL) return;
    }
    cache_convert(&compiler->assembler, *cache, &arrival->cache, live);
}

// Where a branch should go: straight to the region, or first to some code out of the way.
static Label edge_to(Compiler *compiler, const Region *region) {
    Assembler *assembler = &compiler->assembler;
    Label label = arrival_at(compiler, region)->label;
    assembler->section = SECTION_RARE;
    uint32_t start = assembler_offset(assembler);
    Label detour = assembler_label(assembler);
    assembler_bind(assembler, detour);
    convert_for(compiler, region);
    bool needs_detour = assembler_offset(assembler) != start;
    if (needs_detour) assembler_jump(assembler, label, NULL);
    assembler->section = SECTION_USUAL;
    return needs_detour ? detour : label;
}

// Writes back what others may read while the call is under way, and stores the arguments in the new frame.
static void pass_arguments(Compiler *compiler, const Op *op, const Region *region) {
    uint32_t words = compiler->outline->set_words;
    for (uint32_t i = 0; i < op->read_count; i++)
        registers_store(&compiler->registers, op->reads[i], ((const Call *)op->at)->frame + i);
    set_copy(compiler->spare, outline_live(compiler->outline, op->next), words);
    set_remove(compiler->spare, *op->result);
    op_add_walked_slots(compiler->code, op, compiler->spare);
    if (region->caught != NULL) set_add_all(compiler->spare, region->caught, words);
    // An intrinsic that declines is called again, by the interpreter, and C code has had the registers by
    // then.
    bool calls_c = op_info[op->opcode].family == FAMILY_call_intrinsic;
    cache_write_back(&compiler->assembler, &compiler->registers.cache, calls_c ? NULL : compiler->spare);
    if (calls_c) compiler->registers.cache = (Cache){0};
}

static void compile_moves(Compiler *compiler, const Op *op) {
    const Moves *list = op->at;
    if (op->opcode == OP_move) {
        bool dies = !set_has(outline_live(compiler->outline, op->next), op->reads[0]);
        return registers_move(&compiler->registers, *op->result, op->reads[0], dies);
    }
    for (uint32_t i = 0; i < list->count; i++)
        registers_move(&compiler->registers, list->moves[i].dst, list->moves[i].src, false);
}

// Control has left the compiled code, and may come back after the instruction.
static void come_back_after(Compiler *compiler, const Op *op) {
    compiler->registers.cache = (Cache){0};
    if (!op_has(op->opcode, ENDS)) add_entrance(compiler, op->next);
}

// Lets the interpreter in at a label where slots are in registers.
static void add_entrance_with_loads(Compiler *compiler, uint32_t word, Label label, const Cache *cache) {
    Assembler *assembler = &compiler->assembler;
    if (cache->occupied == 0) return add_entrance(compiler, word);
    assembler->section = SECTION_RARE;
    add_entrance(compiler, word);
    cache_convert(assembler, (Cache){0}, cache, outline_live(compiler->outline, word));
    assembler_jump(assembler, label, NULL);
    assembler->section = SECTION_USUAL;
}

// A compiled callee returns its result in RAX. An interpreted one stores it, and comes back by the head.
static void finish_call(Compiler *compiler, const Stencil *stencil, const Op *op) {
    Registers *registers = &compiler->registers;
    if (stencil_exits(stencil, EXIT_CALLING)) {
        registers->cache = (Cache){0};
        registers->locked = 0;
        if (set_has(outline_live(compiler->outline, op->next), *op->result))
            registers_define(registers, registers_duplicate(registers, RAX), *op->result, false);
    }
    cache_retain(&registers->cache, outline_live(compiler->outline, op->next));
    Label after = assembler_label(&compiler->assembler);
    assembler_bind(&compiler->assembler, after);
    add_entrance_with_loads(compiler, op->next, after, &registers->cache);
}

static void compile_with_stencil(Compiler *compiler, const Stencil *stencil, const Op *op,
                                 const Region *region) {
    Registers *registers = &compiler->registers;
    bool is_jump = op_has(op->opcode, BRANCHES) && op_has(op->opcode, ENDS);
    if (op_has(op->opcode, CALLS)) pass_arguments(compiler, op, region);
    if (op_target_count(op) > 0 && !op_has(op->opcode, BRANCHES))
        cache_write_back(&compiler->assembler, &registers->cache, NULL);
    // A jump that polls has the references of its target, so it can just as well have its registers.
    if (is_jump && (compiler->code->states != NULL || !stencil_exits(stencil, EXIT_SLOWLY))) {
        convert_for(compiler, region->successors[0]);
        registers->cache = arrival_at(compiler, region->successors[0])->cache;
    }
    Register names[NO_REGISTER + 1];
    stencil_assign(compiler, stencil, op, names);
    stencil_copy(compiler, stencil, op, names,
                 op_has(op->opcode, BRANCHES) ? edge_to(compiler, region->successors[0]) : 0);
    if (stencil->result != RESULT_NONE)
        registers_define(registers, names[result_registers[stencil->result != RESULT_BITS]], *op->result,
                         stencil->result == RESULT_FLOAT);
    if (op_has(op->opcode, CALLS)) return finish_call(compiler, stencil, op);
    if (!stencil_exits(stencil, EXIT_ONWARD)) come_back_after(compiler, op);
}

// If the flag is set it leaves the instruction to the interpreter, which finds that too.
static void test_flag_before(Compiler *compiler, const Op *op) {
    const Stencil *stencil = &stencils[OP_poll_thread_flag][0];
    Register names[NO_REGISTER + 1];
    stencil_assign(compiler, stencil, op, names);
    stencil_copy(compiler, stencil, op, names, 0);
}

static void compile_instruction(Compiler *compiler, const Op *op, const Region *region) {
    Registers *registers = &compiler->registers;
    if (op_has(op->opcode, PROFILES) || op->opcode == OP_try_intrinsic) return;
    cache_retain(&registers->cache, outline_live(compiler->outline, op->word));
    if (polling_scheme->polls_every_op) test_flag_before(compiler, op);
    const Stencil *stencil = stencil_for(compiler, op);
    if (op->opcode == OP_move || op->opcode == OP_moves) {
        compile_moves(compiler, op);
    } else if (stencil != NULL && (stencil->exits & ~(1 << (EXIT_SLOWLY - EXIT_ONWARD))) != 0) {
        compile_with_stencil(compiler, stencil, op, region);
    } else {
        leave_to_interpreter(compiler, registers->cache, op);
        come_back_after(compiler, op);
    }
    if (compiler->caches_slots || op_has(op->opcode, ENDS)) return;
    cache_write_back(&compiler->assembler, &registers->cache, NULL);
    registers->cache = (Cache){0};
}

static void prefer_registers(Registers *registers, const Cache *cache) {
    registers->reserved = cache->occupied;
    for (RegisterSet left = cache->occupied; left != 0; left &= left - 1)
        registers->homes[cache->slots[__builtin_ctz(left)]] = (Register)__builtin_ctz(left);
}

// A loop has an entrance, so that a thread which has dropped into the interpreter does not stay there.
static void begin_region(Compiler *compiler, const Region *region) {
    Assembler *assembler = &compiler->assembler;
    Arrival *arrival = arrival_at(compiler, region);
    bool is_entrance = arrival->is_entrance || !arrival->is_settled || region->loop_writes != NULL;
    arrival->is_settled = true;
    if (region->loop_writes != NULL) {
        assembler_align(assembler, LOOP_ALIGNMENT);
        prefer_registers(&compiler->registers, &arrival->cache);
    }
    assembler_bind(assembler, arrival->label);
    if (is_entrance) add_entrance_with_loads(compiler, region->first, arrival->label, &arrival->cache);
    compiler->registers.cache = arrival->cache;
}

// A switch goes to its targets by their heads.
static void mark_switch_targets(Compiler *compiler) {
    const Outline *outline = compiler->outline;
    for (const Region *region = outline->regions; region < outline->regions + outline->region_count;
         region++) {
        Opcode opcode = opcode_at(compiler->code, region->last);
        for (uint32_t i = 0;
             (opcode == OP_table_switch || opcode == OP_lookup_switch) && i < region->successor_count; i++) {
            Arrival *arrival = arrival_at(compiler, region->successors[i]);
            arrival->is_entrance = true;
            arrival->is_settled = region->successors[i]->loop_writes == NULL;
        }
    }
}

void compile_code(Compiler *compiler, Arena *arena) {
    const Outline *outline = compiler->outline;
    compiler->registers = (Registers){.assembler = &compiler->assembler,
                                      .homes = ARENA_NEW(arena, Register, compiler->code->slot_count)};
    compiler->spare = ARENA_NEW(arena, uint64_t, outline->set_words);
    compiler->arrivals = ARENA_NEW(arena, Arrival, outline->region_count);
    for (uint32_t i = 0; i < outline->region_count; i++)
        compiler->arrivals[i].label = assembler_label(&compiler->assembler);
    mark_switch_targets(compiler);
    // An intrinsic is tried before the compiled code is entered.
    Op first = op_at(compiler->code, 0);
    add_entrance(compiler, first.opcode == OP_try_intrinsic ? first.next : 0);
    linkage_enter(compiler);
    convert_for(compiler, outline->regions);
    for (const Region *region = outline->regions; region < outline->regions + outline->region_count;
         region++) {
        begin_region(compiler, region);
        Op op = {.next = region->first};
        while (op.next < region->end) {
            op = op_at(compiler->code, op.next);
            compile_instruction(compiler, &op, region);
        }
        if (!op_has(op.opcode, ENDS) && op.next < compiler->code->length) convert_for(compiler, region + 1);
    }
}
