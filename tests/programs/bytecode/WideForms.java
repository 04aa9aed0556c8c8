// Wide local indexes, far jumps, large constant pools and deep stacks work as their short forms do.
package bytecode;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class WideForms {
    static Object run(String descriptor, String code, Object... arguments) throws Throwable {
        ClassBuilder wide = new ClassBuilder("public Wide").version(ClassBuilder.BEFORE_STACK_MAPS);
        return new Loader(wide.method("public static run" + descriptor, code)).call("Wide", "run", arguments);
    }

    public static void main(String[] args) throws Throwable {
        show("wide locals", run("(IJFD)D", """
                .limits 6 5001
                iload_0, wide istore 256, lload_1, wide lstore 300, fload_3, wide fstore 4000
                dload 4, wide dstore 4999, ldc 'text', wide astore 257
                wide iinc 256 -32768, wide iinc 256 1000, iinc 0 -128, invokestatic java/lang/System.gc()V
                wide aload 257, invokevirtual java/lang/String.length()I, wide iload 256, iadd, iload_0, iadd
                i2l, wide lload 300, ladd, l2d, wide fload 4000, f2d, dadd, wide dload 4999, dadd, dreturn
                """, 1, 1L << 40, 0.5f, 0.25));
        show("far jumps", run("(I)I", "goto_w far, back: iinc 0 100, iload_0, ireturn, .bytes"
                + " 0".repeat(33000) + ", far: iinc 0 10, goto_w back", 1));
        StringBuilder constants = new StringBuilder(".limits 300 0,");
        for (int i = 0; i < 300; i++) constants.append("ldc_w " + i * 100003 + ",");
        show("300 constants on the stack", run("()I", constants + "isub,".repeat(299) + "ireturn"));
        Object[] arguments = new Object[255];
        StringBuilder sum = new StringBuilder(".limits 2 255, iconst_0,");
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = i * i;
            sum.append("iload " + i + ", isub, ineg,");
        }
        show("255 parameters", run("(" + "I".repeat(255) + ")I", sum + "ireturn", arguments));
        for (int padding = 0; padding < 4; padding++) {
            show("switches after " + padding + " bytes", run("(I)I", "nop,".repeat(padding) + """
                    iload_0, lookupswitch next, next: iload_0, tableswitch other 2 two
                    two: iconst_2, ireturn, other: iconst_m1, ireturn
                    """, padding));
        }
    }
}
