// The handlers once more, each as a stencil: a piece of machine code with its operands in registers and holes
// for its constants. This file is never linked. The extractor reads its object file, and writes the tables
// that the JIT copies from.
//
// A handler is given an instruction and slots that are both local variables here, so once it is inlined
// neither exists. Empty `asm` statements stand for the code before and after, and say what is in which
// register.

#include "dispatch/jit/stencil.h"
#include "dispatch/ops/handlers.h"

static const FamilyInfo families[] = {
#define F(handler, ...) [FAMILY_##handler] = {__VA_ARGS__},
    FAMILIES(F)
#undef F
};

// A hole is a number that the compiler cannot see. It is loaded from a symbol that is named for the size and
// place of its operand in the instruction; size 0 stands for the instruction's own address.
#define HOLE(bytes, offset, is_signed)                                                                  \
    ({                                                                                                  \
        int64_t hole;                                                                                   \
        __asm__("movabs $hole_%c1_%c2_%c3, %0" : "=r"(hole) : "i"(bytes), "i"(offset), "i"(is_signed)); \
        hole;                                                                                           \
    })

// The words of the OPERANDS_ lists in formats.h.
#define CONSTANT(field)                                                                                      \
    op->field = (__typeof__(op->field))HOLE(sizeof(__typeof__(op->field)), offsetof(__typeof__(*op), field), \
                                            _Generic(op->field, int16_t: 1, int32_t: 1, default: 0));
#define NARROW(field) __builtin_assume(slots[op->field].bits <= UINT32_MAX);
#define INTERPRETED __builtin_unreachable();
// The JIT stores a call's arguments itself, so the variant without any serves all. It reads the receiver.
#define CALL_TARGET            \
    if (op_is_dispatched) {    \
        CONSTANT(vtable_index) \
    } else {                   \
        CONSTANT(method)       \
    }                          \
    op->arguments[0] = 1;

// Where the operands and the result are. The first three are in registers that C functions preserve.
typedef struct Registers {
    Slot *fp;
    Thread *thread;
    char *heap;
    uint64_t operands[MOST_OPERANDS];
    float floats[2];
    double doubles[2];
} Registers;

#define PINNED(from)                                                                                \
    register Slot *fp __asm__("r13") = (from).fp;                                                   \
    register Thread *thread __asm__("r14") = (from).thread;                                         \
    register char *heap __asm__("r15") = (from).heap;                                               \
    register uint64_t a __asm__("rbx") = (from).operands[0], b __asm__("rbp") = (from).operands[1]; \
    register uint64_t c __asm__("r12") = (from).operands[2], d __asm__("r8") = (from).operands[3];  \
    register float f __asm__("xmm8") = (from).floats[0], g __asm__("xmm9") = (from).floats[1];      \
    register double x __asm__("xmm8") = (from).doubles[0], y __asm__("xmm9") = (from).doubles[1]

// Leaves the stencil with every operand as it came. The return is never reached.
#define JUMP(exit, ...) \
    __asm__ volatile("jmp " exit ::"r"(fp), "r"(thread), "r"(heap)__VA_OPT__(, ) __VA_ARGS__ : "memory")
#define LEAVE(from, shape, exit, ...)                                             \
    do {                                                                          \
        PINNED(from);                                                             \
        if ((shape).read_type == 'f')                                             \
            JUMP(exit, "r"(b), "r"(c), "x"(f), "x"(g)__VA_OPT__(, ) __VA_ARGS__); \
        else if ((shape).read_type == 'd')                                        \
            JUMP(exit, "r"(b), "r"(c), "x"(x), "x"(y)__VA_OPT__(, ) __VA_ARGS__); \
        else if ((shape).reads == 0)                                              \
            JUMP(exit, __VA_ARGS__);                                              \
        else if ((shape).reads == 1)                                              \
            JUMP(exit, "r"(a)__VA_OPT__(, ) __VA_ARGS__);                         \
        else if ((shape).reads == 2)                                              \
            JUMP(exit, "r"(a), "r"(b)__VA_OPT__(, ) __VA_ARGS__);                 \
        else if ((shape).reads == 3)                                              \
            JUMP(exit, "r"(a), "r"(b), "r"(c)__VA_OPT__(, ) __VA_ARGS__);         \
        else                                                                      \
            JUMP(exit, "r"(a), "r"(b), "r"(c), "r"(d)__VA_OPT__(, ) __VA_ARGS__); \
        return;                                                                   \
    } while (0)

typedef struct StencilShape {
    uint32_t reads;
    uint32_t floating_reads; // How many of the first operands are in floating-point registers,
    char read_type;          // and whether they are 'f' or 'd'.
    char result_type;        // 'f', 'd', 'i' for any other, or 0.
} StencilShape;

ALWAYS_INLINE bool is_floating(char letter) {
    return letter == 'f' || letter == 'd';
}

// Operators say their types in their names. A load or a store has a floating-point variant besides.
ALWAYS_INLINE StencilShape shape_of(const char *name, size_t length, Family family, uint32_t variant) {
    const FamilyInfo *info = &families[family];
    bool calls = (info->effects & CALLS) != 0;
    StencilShape shape = {calls ? info->dereferences : info->reads, 0, 0,
                          info->writes != 0 && (!calls || family == FAMILY_call_intrinsic) ? 'i' : 0};
    bool operates =
        family == FAMILY_unary || family == FAMILY_binary || family == FAMILY_branch_on_comparison;
    if (operates) {
        name += family == FAMILY_branch_on_comparison ? sizeof "if_" - 1 : 0;
        shape.read_type = name[0];
        shape.floating_reads = is_floating(name[0]) ? info->reads : 0;
        char result = (char)(name[1] == '2' ? name[2] : name[1] == 'c' ? 'i' : name[0]);
        if (is_floating(result)) shape.result_type = result;
    }
    bool has_floating_variant =
        (info->effects & (LOADS | STORES)) != 0 && (name[length - 1] == '2' || name[length - 1] == '4');
    if ((variant & STENCIL_FLOATING) != 0) {
        if (!has_floating_variant) __builtin_unreachable();
        *(info->writes != 0 ? &shape.result_type : &shape.read_type) = name[length - 1] == '2' ? 'f' : 'd';
        shape.floating_reads = info->writes == 0;
    }
    if ((variant & STENCIL_NOT_NULL) != 0 && info->dereferences == 0) __builtin_unreachable();
    if ((variant & STENCIL_IN_BOUNDS) != 0 &&
        ((variant & STENCIL_NOT_NULL) == 0 || (family != FAMILY_get_element && family != FAMILY_put_element)))
        __builtin_unreachable();
    if (calls && (name[length - 1] != '0' || family == FAMILY_call_linked)) __builtin_unreachable();
    return shape;
}

ALWAYS_INLINE Registers enter(StencilShape shape, Slot *slots) {
    PINNED((Registers){0});
    __asm__ volatile("" : "=r"(fp), "=r"(thread), "=r"(heap), "=r"(a), "=r"(b), "=r"(c), "=r"(d));
    if (shape.read_type == 'f') __asm__ volatile("" : "=x"(f), "=x"(g));
    if (shape.read_type == 'd') __asm__ volatile("" : "=x"(x), "=x"(y));
    Registers registers = {fp, thread, heap, {a, b, c, d}, {f, g}, {x, y}};
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
        slots[i + 1] = i >= shape.floating_reads ? (Slot){.bits = registers.operands[i]}
                       : shape.read_type == 'f'  ? slot_of_float(registers.floats[i])
                                                 : slot_of_double(registers.doubles[i]);
    }
    return registers;
}

// Leaves the method's code, with a value in a register.
#define DEPART(m, exit, name, value)                          \
    do {                                                      \
        uint64_t carried = (uint64_t)(value);                 \
        register uint64_t pinned __asm__(name) = carried;     \
        register Slot *fp __asm__("r13") = (m)->fp;           \
        register Thread *thread __asm__("r14") = (m)->thread; \
        register char *heap __asm__("r15") = (m)->heap;       \
        JUMP(exit, "r"(pinned));                              \
        return;                                               \
    } while (0)

ALWAYS_INLINE void leave(const Machine *m, Registers registers, StencilShape shape, Family family) {
    uint32_t effects = families[family].effects;
    if (m->slow_path != NULL) LEAVE(registers, shape, "exit_slowly");
    if (!m->went_on && (effects & BRANCHES) != 0) LEAVE(registers, shape, "exit_taken");
    if (family == FAMILY_return_void) LEAVE(registers, shape, "exit_returning");
    if ((effects & RETURNS) != 0) DEPART(m, "exit_returning", "rax", m->result->bits);
    if (!m->went_on && (effects & CALLS) != 0) {
        const void *compiled = load_acquire(&frame_header(m->fp)->method->machine_entry);
        if (likely(compiled != NULL)) DEPART(m, "exit_calling", "rax", compiled);
    }
    if (!m->went_on) DEPART(m, "exit_elsewhere", "r12", m->pc);
    register uint64_t bits __asm__("r9") = m->slots[0].bits;
    register float single __asm__("xmm10") = m->slots[0].as_float;
    register double wide __asm__("xmm10") = m->slots[0].as_double;
    if (shape.result_type == 'i') LEAVE(registers, shape, "exit_with_bits", "r"(bits));
    if (shape.result_type == 'f') LEAVE(registers, shape, "exit_with_float", "x"(single));
    if (shape.result_type == 'd') LEAVE(registers, shape, "exit_with_double", "x"(wide));
    LEAVE(registers, shape, "exit_onward");
}

// The index is the operand after the array.
ALWAYS_INLINE void assume_in_bounds(char *heap, const Slot *array) {
    uint32_t length = (uint32_t)((const Array *)object_in(heap, array->as_ref))->length;
    __builtin_assume((uint32_t)array[1].as_int < length);
}

// The result is slot 0, and the operands are slots 1 and up.
#define STENCIL(variant, name, Format, handler, ...)                                                    \
    __attribute__((preserve_none, used)) static void stencil_##variant##_##name(void) {                 \
        const FamilyInfo *info = &families[FAMILY_##handler];                                           \
        StencilShape shape = shape_of(#name, sizeof #name - 1, FAMILY_##handler, variant);              \
        __attribute__((unused)) uint32_t reads = shape.reads;                                           \
        __attribute__((unused)) bool op_is_dispatched =                                                 \
            FAMILY_##handler == FAMILY_call_virtual || FAMILY_##handler == FAMILY_call_interface;       \
        Slot slots[MOST_OPERANDS + 1] = {0};                                                            \
        Registers registers = enter(shape, slots);                                                      \
        _Alignas(Instruction) uint16_t halves[16] = {0};                                                \
        for (uint16_t i = 0; i < info->reads; i++) halves[4 + info->writes + i] = i + 1;                \
        Format *op = (Format *)halves;                                                                  \
        OPERANDS_##Format;                                                                              \
        if (info->dereferences != 0) __builtin_assume(slots[info->dereferences].bits <= UINT32_MAX);    \
        if (((variant) & STENCIL_NOT_NULL) != 0) __builtin_assume(slots[info->dereferences].bits != 0); \
        if (((variant) & STENCIL_IN_BOUNDS) != 0)                                                       \
            assume_in_bounds(registers.heap, &slots[info->dereferences]);                               \
        Machine machine = {.pc = (const Instruction *)HOLE(0, 0, 0),                                    \
                           .fp = registers.fp,                                                          \
                           .slots = slots,                                                              \
                           .thread = registers.thread,                                                  \
                           .heap = registers.heap,                                                      \
                           .result = slots};                                                            \
        handler(&machine, op __VA_OPT__(, ) __VA_ARGS__);                                               \
        leave(&machine, registers, shape, FAMILY_##handler);                                            \
    }

#define X(...)              \
    STENCIL(0, __VA_ARGS__) \
    STENCIL(1, __VA_ARGS__) \
    STENCIL(2, __VA_ARGS__) STENCIL(3, __VA_ARGS__) STENCIL(5, __VA_ARGS__) STENCIL(7, __VA_ARGS__)
OPCODES(X)
#undef X
