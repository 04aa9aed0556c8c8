// Two loaders may not disagree about a class that is named in a descriptor they share (JVMS 5.3.4).
package linking;

import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class LoaderConstraints {
    static final ClassBuilder SHARED = new ClassBuilder("public Shared");
    static final ClassBuilder LIBRARY = new ClassBuilder("public Library")
            .field("public static value:LShared;")
            .method("public static get()LShared;", "aconst_null, areturn")
            .method("public take(LShared;)V", "return")
            .method("public static load()V", "ldc class=Shared, return");

    static void link(String label, String code) {
        for (boolean ownCopy : new boolean[] {false, true}) {
            Loader child = new Loader(new Loader(SHARED, LIBRARY),
                    Loader.main(code + ", ldc 'linked', areturn"),
                    new ClassBuilder("public Heir").extending("Library")
                            .method("public take(LShared;)V", "return"));
            if (ownCopy) child.add(SHARED);
            attemptKind(label + (ownCopy ? ", two classes" : ", one class"),
                    () -> child.call("p.Main", "run"));
        }
    }

    public static void main(String[] args) {
        String loadBoth = "ldc class=Shared, invokestatic Library.load()V, ";
        link("loading alone", loadBoth + "nop");
        link("method", loadBoth + "invokestatic Library.get()LShared;");
        link("field", loadBoth + "getstatic Library.value:LShared;");
        link("override", loadBoth + "new Heir");
        link("constrained but never loaded", "invokestatic Library.get()LShared;");
        link("constrained before loading", "invokestatic Library.get()LShared;, " + loadBoth + "nop");
    }
}
