#include "core/classfile/bytecode.h"

#include "core/classfile/spelling.h"

const BytecodeInfo bytecode_info[BYTECODE_COUNT] = {
#define X(name, length, pops, pushes) {#name, length, pops, pushes},
    BYTECODES(X)
#undef X
};

// An offset too large to add gives a target that is out of range like any other.
static int32_t branch_target(uint32_t bci, int32_t offset) {
    int32_t target;
    return __builtin_add_overflow((int32_t)bci, offset, &target) ? -1 : target;
}

static bool decode_switch(const CodeInfo *code, Decoded *decoded) {
    bool is_table = decoded->code == BC_tableswitch;
    size_t operands = align_up(decoded->bci + 1, 4);
    size_t cases = operands + (is_table ? 12 : 8);
    if (cases > code->length) return false;

    const uint8_t *at = code->bytecode + operands;
    int64_t count = (int32_t)read_u32(at + 4);
    if (is_table) {
        decoded->value = (int32_t)count;
        count = (int32_t)read_u32(at + 8) - count + 1;
    }
    int64_t next = (int64_t)cases + count * (is_table ? 4 : 8);
    if (count < (is_table ? 1 : 0) || next > code->length) return false;

    decoded->target = branch_target(decoded->bci, (int32_t)read_u32(at));
    decoded->case_count = (uint32_t)count;
    decoded->cases = code->bytecode + cases;
    decoded->next = (uint32_t)next;
    return true;
}

static bool decode_wide(const CodeInfo *code, Decoded *decoded) {
    const uint8_t *at = code->bytecode + decoded->bci;
    if (decoded->bci + 1 >= code->length) return false;
    decoded->code = at[1];
    decoded->next = decoded->bci + (decoded->code == BC_iinc ? 6 : 4);
    if (decoded->next > code->length) return false;
    decoded->index = read_u16(at + 2);
    switch (decoded->code) {
    case BC_iinc: decoded->value = (int16_t)read_u16(at + 4); return true;
    case BC_iload ... BC_aload:
    case BC_istore ... BC_astore:
    case BC_ret: return true;
    default: return false;
    }
}

// The short loads and stores come in runs of four, in the order of the general ones.
static void decode_short_local(Decoded *decoded, Bytecode first_short, Bytecode first_general) {
    uint32_t position = decoded->code - first_short;
    decoded->code = first_general + position / 4;
    decoded->index = position % 4;
}

// `at` is the first operand byte. Returns false if a byte that must be zero is not.
static bool decode_operands(Decoded *decoded, const uint8_t *at) {
    switch (decoded->code) {
    case BC_iconst_m1 ... BC_iconst_5:
        decoded->value = decoded->code - BC_iconst_0;
        decoded->code = BC_sipush;
        break;
    case BC_bipush:
    case BC_sipush:
        decoded->value = decoded->code == BC_bipush ? (int8_t)at[0] : (int16_t)read_u16(at);
        decoded->code = BC_sipush;
        break;
    case BC_ldc_w:
    case BC_ldc2_w:
        decoded->index = read_u16(at);
        decoded->code = BC_ldc;
        break;
    case BC_iload_0 ... BC_aload_3: decode_short_local(decoded, BC_iload_0, BC_iload); break;
    case BC_istore_0 ... BC_astore_3: decode_short_local(decoded, BC_istore_0, BC_istore); break;
    case BC_iinc: decoded->value = (int32_t)(int8_t)at[1]; __attribute__((fallthrough));
    case BC_ldc:
    case BC_iload ... BC_aload:
    case BC_istore ... BC_astore:
    case BC_ret: decoded->index = at[0]; break;
    case BC_ifeq ... BC_jsr:
    case BC_ifnull:
    case BC_ifnonnull: decoded->target = branch_target(decoded->bci, (int16_t)read_u16(at)); break;
    case BC_goto_w:
    case BC_jsr_w:
        decoded->target = branch_target(decoded->bci, (int32_t)read_u32(at));
        decoded->code = decoded->code == BC_goto_w ? BC_goto : BC_jsr;
        break;
    case BC_newarray: decoded->value = at[0]; break;
    case BC_multianewarray: decoded->value = at[2]; __attribute__((fallthrough));
    case BC_getstatic ... BC_invokestatic:
    case BC_new:
    case BC_anewarray:
    case BC_checkcast:
    case BC_instanceof: decoded->index = read_u16(at); break;
    case BC_invokeinterface:
    case BC_invokedynamic:
        decoded->index = read_u16(at);
        decoded->value = at[2];
        return at[3] == 0 && (decoded->code == BC_invokeinterface || at[2] == 0);
    default: break;
    }
    return true;
}

bool bytecode_decode(const CodeInfo *code, uint32_t bci, Decoded *decoded) {
    if (bci >= code->length || code->bytecode[bci] >= BYTECODE_COUNT) return false;
    Bytecode opcode = code->bytecode[bci];
    *decoded = (Decoded){.code = opcode, .bci = bci, .next = bci + bytecode_info[opcode].length};
    if (unlikely(decoded->next == bci)) {
        return opcode == BC_wide ? decode_wide(code, decoded) : decode_switch(code, decoded);
    }
    return decoded->next <= code->length && decode_operands(decoded, code->bytecode + bci + 1);
}

SwitchCase bytecode_case(const Decoded *decoded, uint32_t index) {
    if (decoded->code == BC_tableswitch) {
        int32_t offset = (int32_t)read_u32(decoded->cases + (size_t)4 * index);
        return (SwitchCase){decoded->value + (int32_t)index, branch_target(decoded->bci, offset)};
    }
    const uint8_t *pair = decoded->cases + (size_t)8 * index;
    return (SwitchCase){(int32_t)read_u32(pair), branch_target(decoded->bci, (int32_t)read_u32(pair + 4))};
}

bool bytecode_branches(Bytecode code) {
    switch (code) {
    case BC_ifeq ... BC_jsr:
    case BC_tableswitch:
    case BC_lookupswitch:
    case BC_ifnull ... BC_jsr_w: return true;
    default: return false;
    }
}

bool bytecode_falls_through(Bytecode code) {
    switch (code) {
    case BC_goto ... BC_return:
    case BC_athrow:
    case BC_goto_w:
    case BC_jsr_w: return false;
    default: return true;
    }
}

static BasicType type_on_stack(const char *descriptor) {
    BasicType type = descriptor_type(descriptor);
    bool narrow = type == TYPE_BOOLEAN || type == TYPE_BYTE || type == TYPE_CHAR || type == TYPE_SHORT;
    return narrow ? TYPE_INT : type;
}

// Much code that is translated never runs, so the names of its members are not worth interning.
static uint32_t descriptor_index(const ConstantPool *pool, uint32_t member) {
    return read_u16(pool_body(pool, read_u16(pool_body(pool, member) + 2)) + 2);
}

static BasicType member_type(const ConstantPool *pool, uint32_t index) {
    return type_on_stack((const char *)pool_spelling(pool, descriptor_index(pool, index)).start);
}

static BasicType constant_type(const ConstantPool *pool, uint32_t index) {
    switch (pool_tag(pool, index)) {
    case CONSTANT_INTEGER: return TYPE_INT;
    case CONSTANT_FLOAT: return TYPE_FLOAT;
    case CONSTANT_LONG: return TYPE_LONG;
    case CONSTANT_DOUBLE: return TYPE_DOUBLE;
    case CONSTANT_DYNAMIC: return member_type(pool, index);
    default: return TYPE_REFERENCE;
    }
}

static StackEffect call_effect(const ConstantPool *pool, const Decoded *decoded) {
    const Symbol *descriptor = pool_utf8(pool, descriptor_index(pool, decoded->index));
    bool has_receiver = decoded->code != BC_invokestatic && decoded->code != BC_invokedynamic;
    return (StackEffect){descriptor_parameter_count(descriptor) + has_receiver,
                         type_on_stack(descriptor_return_type(descriptor))};
}

StackEffect bytecode_effect(const ConstantPool *pool, const Decoded *decoded) {
    switch (decoded->code) {
    case BC_ldc: return (StackEffect){0, constant_type(pool, decoded->index)};
    case BC_getstatic: return (StackEffect){0, member_type(pool, decoded->index)};
    case BC_getfield: return (StackEffect){1, member_type(pool, decoded->index)};
    case BC_putstatic: return (StackEffect){1, TYPE_VOID};
    case BC_putfield: return (StackEffect){2, TYPE_VOID};
    case BC_invokevirtual ... BC_invokedynamic: return call_effect(pool, decoded);
    case BC_multianewarray: return (StackEffect){(uint32_t)decoded->value, TYPE_REFERENCE};
    default: break;
    }
    const BytecodeInfo *info = &bytecode_info[decoded->code];
    StackEffect effect = {0, info->pushes[0] == '\0' ? TYPE_VOID : (BasicType)info->pushes[0]};
    while (info->pops[effect.pops] != '\0') effect.pops++;
    return effect;
}

const Shuffle *bytecode_shuffle(Bytecode code) {
    static const Shuffle SHUFFLES[] = {
        {1, 0, {0}},                // pop
        {2, 0, {0}},                // pop2
        {1, 2, {0, 0}},             // dup
        {2, 3, {1, 0, 1}},          // dup_x1
        {3, 4, {2, 0, 1, 2}},       // dup_x2
        {2, 4, {0, 1, 0, 1}},       // dup2
        {3, 5, {1, 2, 0, 1, 2}},    // dup2_x1
        {4, 6, {2, 3, 0, 1, 2, 3}}, // dup2_x2
        {2, 2, {1, 0}},             // swap
    };
    return code >= BC_pop && code <= BC_swap ? &SHUFFLES[code - BC_pop] : NULL;
}

BasicType bytecode_array_type(int32_t operand) {
    return operand >= 4 && operand <= 11 ? (BasicType) "ZCFDBSIJ"[operand - 4] : TYPE_VOID;
}
