// The JVM's instructions (JVMS chapter 6), and the one decoder for them.
#pragma once

#include "core/classfile/classfile.h"
#include "core/classfile/descriptor.h"

// Every instruction in the order of its opcode, as X(name, length, pops, pushes).
//
// `pops` spells the values taken, deepest first, and `pushes` the one left, each by its BasicType. Both
// are "?" where that depends on the constant pool or on the stack itself. A length of 0 varies.
// clang-format off
#define BYTECODES(X) \
    X(nop, 1, "", "")                 X(aconst_null, 1, "", "L")        X(iconst_m1, 1, "", "I") \
    X(iconst_0, 1, "", "I")           X(iconst_1, 1, "", "I")           X(iconst_2, 1, "", "I") \
    X(iconst_3, 1, "", "I")           X(iconst_4, 1, "", "I")           X(iconst_5, 1, "", "I") \
    X(lconst_0, 1, "", "J")           X(lconst_1, 1, "", "J")           X(fconst_0, 1, "", "F") \
    X(fconst_1, 1, "", "F")           X(fconst_2, 1, "", "F")           X(dconst_0, 1, "", "D") \
    X(dconst_1, 1, "", "D")           X(bipush, 2, "", "I")             X(sipush, 3, "", "I") \
    X(ldc, 2, "?", "?")               X(ldc_w, 3, "?", "?")             X(ldc2_w, 3, "?", "?") \
    X(iload, 2, "", "I")              X(lload, 2, "", "J")              X(fload, 2, "", "F") \
    X(dload, 2, "", "D")              X(aload, 2, "", "L")              X(iload_0, 1, "", "I") \
    X(iload_1, 1, "", "I")            X(iload_2, 1, "", "I")            X(iload_3, 1, "", "I") \
    X(lload_0, 1, "", "J")            X(lload_1, 1, "", "J")            X(lload_2, 1, "", "J") \
    X(lload_3, 1, "", "J")            X(fload_0, 1, "", "F")            X(fload_1, 1, "", "F") \
    X(fload_2, 1, "", "F")            X(fload_3, 1, "", "F")            X(dload_0, 1, "", "D") \
    X(dload_1, 1, "", "D")            X(dload_2, 1, "", "D")            X(dload_3, 1, "", "D") \
    X(aload_0, 1, "", "L")            X(aload_1, 1, "", "L")            X(aload_2, 1, "", "L") \
    X(aload_3, 1, "", "L")            X(iaload, 1, "LI", "I")           X(laload, 1, "LI", "J") \
    X(faload, 1, "LI", "F")           X(daload, 1, "LI", "D")           X(aaload, 1, "LI", "L") \
    X(baload, 1, "LI", "I")           X(caload, 1, "LI", "I")           X(saload, 1, "LI", "I") \
    X(istore, 2, "I", "")             X(lstore, 2, "J", "")             X(fstore, 2, "F", "") \
    X(dstore, 2, "D", "")             X(astore, 2, "L", "")             X(istore_0, 1, "I", "") \
    X(istore_1, 1, "I", "")           X(istore_2, 1, "I", "")           X(istore_3, 1, "I", "") \
    X(lstore_0, 1, "J", "")           X(lstore_1, 1, "J", "")           X(lstore_2, 1, "J", "") \
    X(lstore_3, 1, "J", "")           X(fstore_0, 1, "F", "")           X(fstore_1, 1, "F", "") \
    X(fstore_2, 1, "F", "")           X(fstore_3, 1, "F", "")           X(dstore_0, 1, "D", "") \
    X(dstore_1, 1, "D", "")           X(dstore_2, 1, "D", "")           X(dstore_3, 1, "D", "") \
    X(astore_0, 1, "L", "")           X(astore_1, 1, "L", "")           X(astore_2, 1, "L", "") \
    X(astore_3, 1, "L", "")           X(iastore, 1, "LII", "")          X(lastore, 1, "LIJ", "") \
    X(fastore, 1, "LIF", "")          X(dastore, 1, "LID", "")          X(aastore, 1, "LIL", "") \
    X(bastore, 1, "LII", "")          X(castore, 1, "LII", "")          X(sastore, 1, "LII", "") \
    X(pop, 1, "?", "?")               X(pop2, 1, "?", "?")              X(dup, 1, "?", "?") \
    X(dup_x1, 1, "?", "?")            X(dup_x2, 1, "?", "?")            X(dup2, 1, "?", "?") \
    X(dup2_x1, 1, "?", "?")           X(dup2_x2, 1, "?", "?")           X(swap, 1, "?", "?") \
    X(iadd, 1, "II", "I")             X(ladd, 1, "JJ", "J")             X(fadd, 1, "FF", "F") \
    X(dadd, 1, "DD", "D")             X(isub, 1, "II", "I")             X(lsub, 1, "JJ", "J") \
    X(fsub, 1, "FF", "F")             X(dsub, 1, "DD", "D")             X(imul, 1, "II", "I") \
    X(lmul, 1, "JJ", "J")             X(fmul, 1, "FF", "F")             X(dmul, 1, "DD", "D") \
    X(idiv, 1, "II", "I")             X(ldiv, 1, "JJ", "J")             X(fdiv, 1, "FF", "F") \
    X(ddiv, 1, "DD", "D")             X(irem, 1, "II", "I")             X(lrem, 1, "JJ", "J") \
    X(frem, 1, "FF", "F")             X(drem, 1, "DD", "D")             X(ineg, 1, "I", "I") \
    X(lneg, 1, "J", "J")              X(fneg, 1, "F", "F")              X(dneg, 1, "D", "D") \
    X(ishl, 1, "II", "I")             X(lshl, 1, "JI", "J")             X(ishr, 1, "II", "I") \
    X(lshr, 1, "JI", "J")             X(iushr, 1, "II", "I")            X(lushr, 1, "JI", "J") \
    X(iand, 1, "II", "I")             X(land, 1, "JJ", "J")             X(ior, 1, "II", "I") \
    X(lor, 1, "JJ", "J")              X(ixor, 1, "II", "I")             X(lxor, 1, "JJ", "J") \
    X(iinc, 3, "", "")                X(i2l, 1, "I", "J")               X(i2f, 1, "I", "F") \
    X(i2d, 1, "I", "D")               X(l2i, 1, "J", "I")               X(l2f, 1, "J", "F") \
    X(l2d, 1, "J", "D")               X(f2i, 1, "F", "I")               X(f2l, 1, "F", "J") \
    X(f2d, 1, "F", "D")               X(d2i, 1, "D", "I")               X(d2l, 1, "D", "J") \
    X(d2f, 1, "D", "F")               X(i2b, 1, "I", "I")               X(i2c, 1, "I", "I") \
    X(i2s, 1, "I", "I")               X(lcmp, 1, "JJ", "I")             X(fcmpl, 1, "FF", "I") \
    X(fcmpg, 1, "FF", "I")            X(dcmpl, 1, "DD", "I")            X(dcmpg, 1, "DD", "I") \
    X(ifeq, 3, "I", "")               X(ifne, 3, "I", "")               X(iflt, 3, "I", "") \
    X(ifge, 3, "I", "")               X(ifgt, 3, "I", "")               X(ifle, 3, "I", "") \
    X(if_icmpeq, 3, "II", "")         X(if_icmpne, 3, "II", "")         X(if_icmplt, 3, "II", "") \
    X(if_icmpge, 3, "II", "")         X(if_icmpgt, 3, "II", "")         X(if_icmple, 3, "II", "") \
    X(if_acmpeq, 3, "LL", "")         X(if_acmpne, 3, "LL", "")         X(goto, 3, "", "") \
    X(jsr, 3, "?", "?")               X(ret, 2, "", "")                 X(tableswitch, 0, "I", "") \
    X(lookupswitch, 0, "I", "")       X(ireturn, 1, "I", "")            X(lreturn, 1, "J", "") \
    X(freturn, 1, "F", "")            X(dreturn, 1, "D", "")            X(areturn, 1, "L", "") \
    X(return, 1, "", "")              X(getstatic, 3, "?", "?")         X(putstatic, 3, "?", "?") \
    X(getfield, 3, "?", "?")          X(putfield, 3, "?", "?")          X(invokevirtual, 3, "?", "?") \
    X(invokespecial, 3, "?", "?")     X(invokestatic, 3, "?", "?")      X(invokeinterface, 5, "?", "?") \
    X(invokedynamic, 5, "?", "?")     X(new, 3, "", "L")                X(newarray, 2, "I", "L") \
    X(anewarray, 3, "I", "L")         X(arraylength, 1, "L", "I")       X(athrow, 1, "L", "") \
    X(checkcast, 3, "L", "L")         X(instanceof, 3, "L", "I")        X(monitorenter, 1, "L", "") \
    X(monitorexit, 1, "L", "")        X(wide, 0, "?", "?")              X(multianewarray, 4, "?", "?") \
    X(ifnull, 3, "L", "")             X(ifnonnull, 3, "L", "")          X(goto_w, 5, "", "") \
    X(jsr_w, 5, "?", "?")
// clang-format on

typedef enum Bytecode : uint8_t {
#define X(name, length, pops, pushes) BC_##name,
    BYTECODES(X)
#undef X
        BYTECODE_COUNT
} Bytecode;

typedef struct BytecodeInfo {
    const char *name;
    uint8_t length;
    char pops[4];
    char pushes[2];
} BytecodeInfo;

extern const BytecodeInfo bytecode_info[BYTECODE_COUNT] INTERNAL;

// One instruction, in its general form. Short and wide spellings are gone: iload_1 and `wide iload` both
// decode as iload; iconst_2 and bipush as sipush; ldc_w and ldc2_w as ldc; goto_w as goto; jsr_w as jsr.
typedef struct Decoded {
    Bytecode code;
    uint32_t bci;
    uint32_t next;  // The index of the following instruction.
    uint32_t index; // A local, or an entry of the constant pool.
    int32_t value;  // The constant of sipush and iinc, newarray's type, a count of dimensions or of
                    // invokeinterface's arguments, or the lowest key of tableswitch.
    int32_t target; // Where a branch goes, or a switch by default. It is absolute, and unchecked.
    uint32_t case_count;
    const uint8_t *cases;
} Decoded;

typedef struct SwitchCase {
    int32_t key;
    int32_t target;
} SwitchCase;

// Returns false if no whole, legal instruction starts at `bci`.
bool bytecode_decode(const CodeInfo *code, uint32_t bci, Decoded *decoded);
SwitchCase bytecode_case(const Decoded *decoded, uint32_t index);

// Whether the instruction has a `target`: the conditional branches, goto, jsr and the switches.
bool bytecode_branches(Bytecode code);
// Whether control may pass straight to the next instruction. After jsr it does not.
bool bytecode_falls_through(Bytecode code);

// What an instruction does to the operand stack, counted in values and not in words.
typedef struct StackEffect {
    uint32_t pops;
    BasicType pushes; // TYPE_VOID for nothing. Types narrower than int are given as TYPE_INT.
} StackEffect;

// For every instruction but jsr and the shuffles, in code that has been verified or is trusted.
StackEffect bytecode_effect(const ConstantPool *pool, const Decoded *decoded);

// The shuffles, pop to swap, take `pops` words and leave `pushes`. Word i of the result, counted from
// the deepest, is word `sources[i]` of those taken.
typedef struct Shuffle {
    uint8_t pops;
    uint8_t pushes;
    uint8_t sources[6];
} Shuffle;

// NULL if the instruction is not a shuffle.
const Shuffle *bytecode_shuffle(Bytecode code);

// The element type that newarray's operand names, or TYPE_VOID if it names none.
BasicType bytecode_array_type(int32_t operand);
