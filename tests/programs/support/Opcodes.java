package support;

import java.util.HashMap;
import java.util.Map;

/** The mnemonics of the instruction set, in the order of their opcodes (JVMS 7). */
final class Opcodes {
    // A star stands for each of the prefixes i, l, f and d in turn.
    private static final String MNEMONICS = "nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 "
            + "iconst_4 iconst_5 lconst_0 lconst_1 fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush "
            + "sipush ldc ldc_w ldc2_w *load aload " + numbered("load") + "*aload aaload baload caload "
            + "saload *store astore " + numbered("store") + "*astore aastore bastore castore sastore pop "
            + "pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap *add *sub *mul *div *rem *neg ishl lshl "
            + "ishr lshr iushr lushr iand land ior lor ixor lxor iinc i2l i2f i2d l2i l2f l2d f2i f2l f2d "
            + "d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg ifeq ifne iflt ifge ifgt ifle if_icmpeq "
            + "if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple if_acmpeq if_acmpne goto jsr ret "
            + "tableswitch lookupswitch *return areturn return getstatic putstatic getfield putfield "
            + "invokevirtual invokespecial invokestatic invokeinterface invokedynamic new newarray "
            + "anewarray arraylength athrow checkcast instanceof monitorenter monitorexit wide "
            + "multianewarray ifnull ifnonnull goto_w jsr_w";
    private static final Map<String, Integer> OPCODES = new HashMap<>();

    static {
        for (String word : MNEMONICS.split(" ")) {
            if (word.startsWith("*")) {
                for (char prefix : "ilfd".toCharArray()) {
                    OPCODES.put(prefix + word.substring(1), OPCODES.size());
                }
            } else {
                OPCODES.put(word, OPCODES.size());
            }
        }
    }

    private Opcodes() {}

    static int of(String mnemonic) {
        Integer opcode = OPCODES.get(mnemonic);
        if (opcode == null) throw new IllegalArgumentException("unknown instruction " + mnemonic);
        return opcode;
    }

    private static String numbered(String operation) {
        StringBuilder words = new StringBuilder();
        for (char prefix : "ilfda".toCharArray()) {
            for (int local = 0; local < 4; local++) words.append(prefix + operation + "_" + local + " ");
        }
        return words.toString();
    }
}
