// Valid control flow that javac never emits: loops with two entries or a full stack, shared
// handlers, dead code.
package bytecode;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class UnusualControlFlow {
    static final ClassBuilder FLOW = new ClassBuilder("public Flow").version(ClassBuilder.BEFORE_STACK_MAPS)
            .method("public static twoEntries(I)I", """
                    iconst_1, iload_0, iconst_1, iand, ifeq second
                    first: iconst_3, imul
                    second: iload_0, iadd, iinc 0 -1, iload_0, ifgt first, ireturn""")
            .method("public static loopAtEntry(I)I", "top: iinc 0 -2, iload_0, ifgt top, iload_0, ireturn")
            .method("public static stackGrownBackwards(I)I", """
                    goto start, finish: isub, ireturn
                    start: iload_0, iinc 0 5, iload_0, iconst_2, imul, goto finish""")
            .method("public static fallsIntoHandler(I)I", """
                    .catch try handler handler any
                    try: iconst_1, iload_0, idiv, pop, aconst_null
                    handler: instanceof java/lang/ArithmeticException, ireturn""")
            .method("public static handlerCoversItself(I)I", """
                    .catch try end handler any
                    try: aconst_null
                    handler: pop, iinc 0 1, bipush 60, iload_0, iconst_4, idiv, idiv, end: ireturn""")
            .method("public static deadCode(I)I", "iload_0, ireturn, pop2, aload 9, ladd, athrow")
            .method("public static leftOnTheStack(I)I", "lconst_1, ldc 'x', iload_0, iload_0, ineg, ireturn")
            .method("public static halfALongOverwritten(I)I", """
                    lconst_1, lstore_1, lload_1, iload_0, istore_2, ldc 'x', astore_1
                    l2i, iload_2, iadd, ireturn""")
            .method("public static uninitialisedInALocal(I)I", """
                    new java/lang/StringBuilder, astore_1, iload_0, ifeq plain
                    invokestatic java/lang/System.gc()V
                    aload_1, iload_0, invokespecial java/lang/StringBuilder.<init>(I)V, goto done
                    plain: aload_1, invokespecial java/lang/StringBuilder.<init>()V
                    done: aload_1, invokevirtual java/lang/StringBuilder.capacity()I, ireturn""");

    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader(FLOW);
        for (String name : new String[] {"twoEntries", "loopAtEntry", "stackGrownBackwards",
                "fallsIntoHandler", "handlerCoversItself", "deadCode", "leftOnTheStack",
                "halfALongOverwritten", "uninitialisedInALocal"}) {
            show(name, loader.call("Flow", name, 0), loader.call("Flow", name, 5),
                    loader.call("Flow", name, 8));
        }
    }
}
