// A class that changed after its users were compiled gives the right kind of IncompatibleClassChangeError.
package linking;

import static support.Loader.instanceOf;
import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class IncompatibleChanges {
    static final ClassBuilder[] LIBRARY = {
        new ClassBuilder("public p/C").constructor().field("instance:I").field("static global:I")
                .namingMethod("virtual").namingMethod("static fixed").method("native unbound()V")
                .namingMethod("public final last"),
        new ClassBuilder("public interface p/I").method("public abstract run()V")
                .namingMethod("public static fixed"),
        new ClassBuilder("public abstract p/Abstract").constructor().method("public abstract run()V"),
        new ClassBuilder("public p/Lazy").implementing("p/I").constructor(),
        new ClassBuilder("public p/Partial").extending("p/Abstract").constructor()
                .method("up()V", "aload_0, invokespecial p/Abstract.run()V, return"),
        new ClassBuilder("public p/ExtendsInterface").extending("p/I"),
        new ClassBuilder("public p/ImplementsClass").implementing("p/C"),
        new ClassBuilder("public p/ExtendsFinal").extending("java/lang/String"),
        new ClassBuilder("public p/OverridesFinal").extending("p/C").namingMethod("public last"),
        new ClassBuilder("public p/Hen").extending("p/Egg"),
        new ClassBuilder("public p/Egg").extending("p/Hen"),
        new ClassBuilder("public p/Sealed").listing("PermittedSubclasses", "p/Permitted"),
        new ClassBuilder("public p/Permitted").extending("p/Sealed"),
        new ClassBuilder("public p/Intruder").extending("p/Sealed"),
    };

    public static void main(String[] args) {
        String text = "()Ljava/lang/String;";
        for (String code : new String[] {
            "getstatic p/C.instance:I", "aconst_null, getfield p/C.global:I",
            "iconst_0, putstatic p/C.instance:I", "invokestatic p/C.virtual" + text,
            "aconst_null, invokevirtual p/C.fixed" + text, "aconst_null, invokevirtual p/I.run()V",
            "aconst_null, invokeinterface p/C.virtual" + text + " 1", "invokestatic p/I.fixed" + text,
            "invokestatic p/I.fixed" + text + " interface", "invokestatic p/C.fixed" + text + " interface",
            "invokestatic p/Lazy.fixed" + text, "new p/I", "new p/Abstract",
            "ldc 'x', invokeinterface p/I.run()V 1", "ldc 'x', invokeinterface p/I.hashCode()I 1",
            instanceOf("p/Lazy") + "invokeinterface p/I.run()V 1",
            instanceOf("p/Lazy") + "invokevirtual p/Lazy.run()V",
            instanceOf("p/Partial") + "invokevirtual p/Abstract.run()V",
            instanceOf("p/Partial") + "invokevirtual p/Partial.up()V",
            instanceOf("p/C") + "invokevirtual p/C.unbound()V", "new p/ExtendsInterface",
            "new p/ImplementsClass", "new p/ExtendsFinal", "new p/OverridesFinal", "new p/Hen",
            "new p/Permitted", "new p/Intruder", "ldc handle=6=p/I.fixed" + text,
        }) {
            attemptKind(code, () -> Loader.run(code + ", ldc 'completed', areturn", LIBRARY));
        }
    }
}
