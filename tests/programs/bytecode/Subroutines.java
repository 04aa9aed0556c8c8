// jsr and ret work in old class files, and a collection inside a subroutine finds its caller's references.
package bytecode;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class Subroutines {
    static final ClassBuilder OLD = new ClassBuilder("public Old").version(ClassBuilder.BEFORE_STACK_MAPS)
            .method("public static twice(I)I", """
                    jsr add, iload_0, iconst_2, imul, istore_0, jsr_w add, iload_0, ireturn
                    add: astore_1, iinc 0 3, ret 1""")
            .method("public static nested(I)I", """
                    .limits 3 301
                    iload_0, jsr outer, iload_0, iadd, jsr outer, iload_0, imul, ireturn
                    outer: astore_1, jsr inner, jsr inner, ret 1
                    inner: wide astore 300, iinc 0 1, wide ret 300""")
            .method("public static cleanUp(I)I", """
                    .catch try end handler any
                    try: bipush 100, iload_0, idiv, istore_1
                    end: jsr finally, iload_1, iload_0, iadd, ireturn
                    handler: astore_1, jsr finally, aload_1, pop, iload_0, ireturn
                    finally: astore_2, iinc 0 7, ret 2""")
            .method("public static leaveByJump(I)I", """
                    loop: jsr step, goto loop
                    step: astore_1, iinc 0 -3, iload_0, iflt done, ret 1
                    done: iload_0, ireturn""")
            // Inside the subroutine, local 1 is a reference for one caller and an int for the other.
            .method("public static eitherType(I)I", """
                    iload_0, invokestatic java/lang/Integer.toString(I)Ljava/lang/String;, astore_1
                    jsr collect, aload_1, invokevirtual java/lang/String.hashCode()I, istore_1
                    jsr collect, iload_1, ireturn
                    collect: astore_2, invokestatic java/lang/System.gc()V, ret 2""");

    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader(OLD);
        for (String name : new String[] {"twice", "nested", "cleanUp", "leaveByJump", "eitherType"}) {
            show(name, loader.call("Old", name, 0), loader.call("Old", name, 20));
        }
    }
}
