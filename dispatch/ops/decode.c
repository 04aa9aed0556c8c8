#include "dispatch/ops/decode.h"

#include "core/model/collector.h"
#include "core/model/polling.h"
#include "dispatch/ops/operators.h"

const FamilyInfo family_info[] = {
#define F(handler, ...) [FAMILY_##handler] = {__VA_ARGS__},
    FAMILIES(F)
#undef F
};

// Some constant arguments are functions, which count as 0.
#define NUMBER(argument) _Generic((argument), int: (argument), default: 0)
#define VARIANTS(a, b, c, ...) {NUMBER(a), NUMBER(b), NUMBER(c)}
#define FOURTH(a, b, c, d, ...) d

const OpInfo op_info[OPCODE_COUNT] = {[OP_leave] = {.name = "leave"},
#define X(name, Format, handler, ...)                            \
    [OP_##name] = {#name,                                        \
                   {0},                                          \
                   FAMILY_##handler,                             \
                   (sizeof(Format) + 7) / 8,                     \
                   VARIANTS(__VA_ARGS__ __VA_OPT__(, ) 0, 0, 0), \
                   FOURTH(__VA_ARGS__ __VA_OPT__(, ) 3, 2, 1, 0)},
                                      OPCODES(X)
#undef X
#define X(fused, a, b, c, d) [OP_##fused] = {.name = #fused, .parts = {OP_##a, OP_##b, OP_##c, OP_##d}},
                                          SUPERINSTRUCTIONS(X)
#undef X
};

bool op_is_volatile(Opcode opcode) {
    Family family = op_info[opcode].family;
    bool has_ordering =
        (family >= FAMILY_get_field && family <= FAMILY_put_static) || family == FAMILY_get_raw;
    return has_ordering && op_info[opcode].variant[0] == VOLATILE;
}

bool op_can_poll(Opcode opcode) {
    Family family = op_info[opcode].family;
    return family == FAMILY_bare_poll || family == FAMILY_jump || family == FAMILY_branch ||
           family == FAMILY_branch_on_constant || op_has(opcode, RETURNS);
}

Opcode op_without_poll(Opcode opcode) {
    return op_can_poll(opcode) ? opcode - op_last_variant(opcode) : opcode;
}

static uint32_t words_for(size_t bytes) {
    return (uint32_t)(align_up(bytes, sizeof(Instruction)) / sizeof(Instruction));
}

// Fills in the slots and the end of an instruction whose length varies.
static void read_list(Op *op) {
    Family family = op_info[op->opcode].family;
    if (op_has(op->opcode, CALLS)) {
        op->reads = call_arguments(op->at, op_last_variant(op->opcode));
        op->read_count = call_argument_count(op->at, op_last_variant(op->opcode));
        op->next = op->word + words_for(call_bytes(op->read_count));
        op->result = call_result((const Instruction *)op->at + (op->next - op->word));
    } else if (family == FAMILY_moves) {
        op->next =
            op->word + words_for(offsetof(Moves, moves) + ((const Moves *)op->at)->count * sizeof(Move));
    } else if (family == FAMILY_new_multi_array) {
        op->reads = ((const NewMultiArray *)op->at)->lengths;
        op->read_count = ((const NewMultiArray *)op->at)->count;
        op->next += words_for(op->read_count * sizeof(uint16_t));
    } else if (family == FAMILY_table_switch || family == FAMILY_lookup_switch) {
        op->next += words_for(((const Switch *)op->at)->count * sizeof(int32_t) *
                              (family == FAMILY_lookup_switch ? 2 : 1));
    }
}

Op op_at(const Code *code, uint32_t word) {
    uint16_t entry = __atomic_load_n(&code->opcodes[word], __ATOMIC_ACQUIRE);
    Opcode opcode = entry & OPCODE_MASK;
    const FamilyInfo *family = op_family(opcode);
    const uint16_t *slots = (const uint16_t *)&code->instructions[word + 1];
    Op op = {opcode,
             entry & ~OPCODE_MASK,
             word,
             word + op_info[opcode].words,
             &code->instructions[word],
             family->writes != 0 ? slots : NULL,
             slots + family->writes,
             family->reads};
    read_list(&op);
    return op;
}

const Site *op_site(const Code *code, const Op *op) {
    if (code->site_count == 0 || code->sites[code->site_count - 1].end < op->next) return NULL;
    const Site *site = code_site(code, op->at);
    return site->end == op->next ? site : NULL;
}

uint32_t op_target_count(const Op *op) {
    if (op->opcode == OP_table_switch || op->opcode == OP_lookup_switch)
        return 1 + ((const Switch *)op->at)->count;
    return op_has(op->opcode, BRANCHES);
}

const int32_t *op_distance(const Op *op, uint32_t index) {
    if (op_has(op->opcode, BRANCHES)) return &((const Branch *)op->at)->distance;
    const Switch *table = op->at;
    return index == 0 ? &table->otherwise
                      : &table->cases[index - 1 + (op->opcode == OP_lookup_switch ? table->count : 0)];
}

static void print_constants(Text *text, const Op *op) {
    switch (op_info[op->opcode].family) {
    case FAMILY_constant: return text_add(text, " #%d", (int32_t)((const Constant *)op->at)->bits);
    case FAMILY_wide_constant:
        return text_add(text, " #%#llx", (unsigned long long)((const WideConstant *)op->at)->bits);
    case FAMILY_binary_constant: return text_add(text, " #%d", ((const BinaryConstant *)op->at)->rhs);
    case FAMILY_branch_on_constant: return text_add(text, " #%d", ((const Branch *)op->at)->constant);
    case FAMILY_get_field:
    case FAMILY_put_field: return text_add(text, " +%u", ((const FieldAccess *)op->at)->offset);
    case FAMILY_count:
    case FAMILY_count_to_limit:
        return text_add(text, " (%u)", profile_read(&((const Counter *)op->at)->count));
    case FAMILY_require_type:
    case FAMILY_branch_on_type:
        return text_add(text, " %s", class_in(heap_base, ((const TypeBranch *)op->at)->class_id)->name->text);
    case FAMILY_call_static:
    case FAMILY_call_intrinsic:
    case FAMILY_call_direct: {
        const Method *method = ((const Call *)op->at)->method;
        return text_add(text, " %s.%s", method->holder->name->text, method->name->text);
    }
    case FAMILY_moves: {
        const Moves *list = op->at;
        for (uint32_t i = 0; i < list->count; i++)
            text_add(text, " s%u=s%u", list->moves[i].dst, list->moves[i].src);
        return;
    }
    default: return;
    }
}

void op_print(Text *text, const Op *op) {
    bool is_resolved = (op->flags & OPCODE_UNRESOLVED) == 0;
    if (op->result != NULL) text_add(text, "s%u = ", *op->result);
    text_add(text, "%s", is_resolved ? op_info[op->opcode].name : "resolve");
    for (uint32_t i = 0; i < op->read_count; i++) text_add(text, " s%u", op->reads[i]);
    if (is_resolved) print_constants(text, op);
    for (uint32_t i = 0; i < op_target_count(op); i++) text_add(text, " -> %u", op_target(op, i));
}
