// Ill-typed or ill-formed code is rejected before it runs, with stack maps and without.
package classfile;

import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class VerifyErrors {
    static final String NEW = "new java/lang/Object, ";
    static final String INIT = "invokespecial java/lang/Object.<init>()V, ";

    /** Bodies for "static m(IJLjava/lang/String;)V", each wrong for one reason, after one that is right. */
    static final String[] BODIES = {
        "iload_0, lload_1, aload_3, pop, pop2, pop, return", "pop, return", "nop", "iconst_0, ireturn",
        ".limits 1 4, lconst_0, return", ".limits 1 4, iconst_0, istore 4, return", "aload_0, return",
        "iload_3, return", "iload_1, return", "lload_2, return", "iload 5, return", "iinc 3 1, return",
        "iconst_0, istore_2, lload_1, return", "lconst_0, pop, return", "lconst_0, dup, return",
        "lconst_0, iconst_0, swap, return", "lconst_0, iconst_0, pop2, return",
        "fconst_0, iconst_0, iadd, return",
        "aload_3, athrow", "aload_3, arraylength, return", "iconst_0, monitorenter, return",
        "iconst_1, newarray int, iconst_0, baload, return",
        "iconst_1, newarray int, iconst_0, aaload, return",
        "iconst_1, .bytes 188 3, return", "iconst_1, iconst_1, multianewarray [I 2, return",
        "aload_3, invokevirtual java/lang/Integer.intValue()I, return",
        "iload_0, invokestatic java/lang/Long.signum(J)I, return",
        "aload_3, getfield java/io/StreamTokenizer.ttype:I, return",
        "aload_3, invokeinterface java/lang/Runnable.run()V 2, return",
        "aload_3, invokespecial java/lang/String.length()I, return",
        "aload_3, invokevirtual java/lang/Object.clone()Ljava/lang/Object;, return",
        NEW + "invokevirtual java/lang/Object.hashCode()I, return", NEW + "dup, " + INIT + INIT + "return",
        "new java/lang/String, " + INIT + "return", "new [I, return", "ldc 1L, return", "ldc2_w 1, return",
        ".bytes 203, return", ".bytes 17 0", ".bytes 167 0 1", ".bytes 167 127 0", ".bytes 178 0 1, return",
        "wide nop 0, return", "iload_0, ifeq end, iconst_0, end: return", "top: iconst_0, goto top", "ret 0",
        "iload_0, lookupswitch end 2 end 1 end, end: .frame |, return",
        "a: nop, b: return, c: .frame | java/lang/String, return, .catch a b c java/lang/String",
    };

    /** These are wrong only where stack maps are required. */
    static final String[] MAPS = {
        "iload_0, ifeq end, end: .frame I J java/lang/Object |, return", "iload_0, ifeq end, end: return",
        "iload_0, ifeq end, end: .frame F |, return", "iload_0, ifeq end, end: .frame | I, return",
        "iload_0, ifeq end, end: .frame top |, iload_0, return", "return, return",
        "aload_3, goto end, end: .frame | java/lang/Integer, return",
        "aload_3, goto end, end: .frame | java/lang/Runnable, return",
        "jsr sub, return, sub: .frame | top, astore_0, ret 0",
    };

    static void verify(String method, String code, int... versions) {
        for (int version : versions) {
            ClassBuilder builder = new ClassBuilder("public C").version(version).field("x:I")
                    .method(method, code);
            attemptKind(version + " " + code, () -> Class.forName("C", true, new Loader(builder)));
        }
    }

    public static void main(String[] args) {
        String method = "static m(IJLjava/lang/String;)V";
        for (String body : BODIES) verify(method, body, 61, ClassBuilder.BEFORE_STACK_MAPS);
        // Version 50 falls back on the older verifier when its stack maps fail.
        for (String body : MAPS) verify(method, body, 61, 50);
        for (String body : new String[] {"return", "aload_0, getfield C.x:I, aload_0, " + INIT + "return",
                "aload_0, iconst_1, putfield C.x:I, aload_0, " + INIT + "return"}) {
            verify("<init>()V", body, 61, ClassBuilder.BEFORE_STACK_MAPS);
        }
    }
}
