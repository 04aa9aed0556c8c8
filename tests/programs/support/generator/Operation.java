package support.generator;

import java.util.ArrayList;
import java.util.List;

/** A piece of straight-line code, with the letters of the kinds that it pops and pushes. */
record Operation(String inputs, String outputs, boolean mayThrow, String code) {
    /** How far any operation, or any code that reduces a value to an int, rises above its operands. */
    static final int SCRATCH_SLOTS = 4;

    // A line is INPUTS>OUTPUTS, with a "!" if it may throw, and then alternatives separated by bars.
    // Arrays have four elements and are never null.
    static final List<Operation> COMPUTATIONS = parse("""
            II>I iadd|isub|imul|iand|ior|ixor|ishl|ishr|iushr|iconst_1, ior, idiv|iconst_1, ior, irem
            I>I ineg|i2b|i2c|i2s|iconst_m1, idiv|bipush 8, irem
            JJ>J ladd|lsub|lmul|land|lor|lxor|lconst_1, lor, ldiv|lconst_1, lor, lrem
            JI>J lshl|lshr|lushr
            FF>F fadd|fsub|fmul|fdiv|frem
            DD>D dadd|dsub|dmul|ddiv|drem
            J>J lneg
            F>F fneg
            D>D dneg
            I>J i2l
            I>F i2f
            I>D i2d
            J>I l2i
            J>F l2f
            J>D l2d
            F>I f2i
            F>J f2l
            F>D f2d
            D>I d2i
            D>J d2l
            D>F d2f
            JJ>I lcmp
            FF>I fcmpl|fcmpg
            DD>I dcmpl|dcmpg
            II>I! idiv|irem
            JJ>J! ldiv|lrem
            >I getstatic Probe.i:I
            >J getstatic Probe.j:J
            >C getstatic Probe.cell:LCell;
            I> putstatic Probe.i:I
            J> putstatic Probe.j:J
            C> putstatic Probe.cell:LCell;
            C>I! getfield Cell.i:I|getfield Cell.b:B|invokevirtual Cell.get()I
            C>J! getfield Cell.j:J
            C>F! getfield Cell.f:F
            C>D! getfield Cell.d:D
            C>C! getfield Cell.next:LCell;|checkcast Cell$Odd
            CI>! putfield Cell.i:I|putfield Cell.b:B
            CJ>! putfield Cell.j:J
            CF>! putfield Cell.f:F
            CD>! putfield Cell.d:D
            CC>! putfield Cell.next:LCell;
            C>I instanceof Cell$Odd
            A>I arraylength|iconst_2, iaload
            AI>I iconst_3, iand, iaload
            AI> iconst_2, swap, iastore
            RI>C iconst_3, iand, aaload
            RC> iconst_1, swap, aastore
            AI>I! iaload
            AII>! iastore
            RIC>! aastore
            I>! sipush -100, irem, newarray long, pop
            > invokestatic Probe.disturb()V|invokestatic Probe.disturb()V|nop
            I>C invokestatic Probe.make(I)LCell;|invokestatic Probe.make(I)LCell;
            FCJCD>D invokestatic Probe.blend(FLCell;JLCell;D)D
            I>I! invokestatic Probe.throwIfOdd(I)I
            CJI>J! invokevirtual Cell.mix(JI)J
            CI>I! invokeinterface java/util/function/IntUnaryOperator.applyAsInt(I)I 2
            """);

    /** Each of these ends in a branch that still needs its label. */
    static final List<Operation> CONDITIONS = parse("""
            I> ifeq|ifne|iflt|ifge|ifgt|ifle|iconst_1, iand, ifeq
            II> if_icmpeq|if_icmpne|if_icmplt|if_icmpge|if_icmpgt|if_icmple
            JJ> lcmp, ifeq|lcmp, iflt|lcmp, ifgt
            FF> fcmpl, ifge|fcmpg, ifge|fcmpl, ifne|fcmpg, ifle
            DD> dcmpl, iflt|dcmpg, iflt|dcmpg, ifeq|dcmpl, ifgt
            C> ifnull|ifnonnull|instanceof Cell$Odd, ifne
            CC> if_acmpeq|if_acmpne
            """);

    /** Here a letter stands for any value: a small one for one slot and a capital for two. */
    static final List<Operation> SHUFFLES = parse("""
            a> pop
            ab> pop2
            W> pop2
            a>aa dup|dup
            ab>bab dup_x1
            abc>cabc dup_x2
            Wa>aWa dup_x2
            ab>abab dup2
            W>WW dup2
            abc>bcabc dup2_x1
            aW>WaW dup2_x1
            abcd>cdabcd dup2_x2
            abW>WabW dup2_x2
            Wab>abWab dup2_x2
            VW>WVW dup2_x2
            ab>ba swap|swap
            """);

    private static List<Operation> parse(String table) {
        String qualified = table.replace("Probe", "support/generator/Probe")
                .replace("Cell", Kind.CELL.name());
        List<Operation> operations = new ArrayList<>();
        for (String line : qualified.split("\n")) {
            String effect = line.substring(0, line.indexOf(' '));
            String[] kinds = effect.replace("!", "").split(">", -1);
            for (String code : line.substring(effect.length() + 1).split("\\|")) {
                operations.add(new Operation(kinds[0], kinds[1], effect.endsWith("!"), code));
            }
        }
        return operations;
    }
}
