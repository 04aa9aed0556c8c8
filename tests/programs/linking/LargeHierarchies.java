// Lookup and initialisation visit each interface once, and find the right one among many methods.
package linking;

import static support.Report.attempt;
import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class LargeHierarchies {
    private static final String SHOW = "iconst_0, anewarray java/lang/Object, "
            + "invokestatic support/Report.show(Ljava/lang/String;[Ljava/lang/Object;)V, return";

    /** Each interface extends the two before it. HotSpot follows every path, so there cannot be many. */
    static Loader ladder(int height, String code) {
        Loader loader = new Loader(Loader.main(code).implementing("p/I" + height));
        for (int i = 0; i <= height; i++) {
            ClassBuilder rung = new ClassBuilder("interface p/I" + i)
                    .method("static <clinit>()V", "ldc 'I" + i + "', " + SHOW);
            for (int below = Math.max(i - 2, 0); below < i; below++) rung.implementing("p/I" + below);
            if (i % 3 != 0) rung.method("public m" + i + "()V", "return");
            if (i == 2 || i == 3) rung.field("public static final name:Ljava/lang/String;", "'I" + i + "'");
            loader.add(rung);
        }
        return loader;
    }

    static Object callAmongMany(String method) throws Throwable {
        ClassBuilder parent = new ClassBuilder("public p/Parent").constructor();
        ClassBuilder child = new ClassBuilder("public p/Child").extending("p/Parent").constructor();
        for (int i = 0; i < 3000; i++) {
            parent.namingMethod("public m" + i).method("public m" + i + "(I)V", "return");
            if (i % 3 != 0) child.namingMethod((i % 3 == 1 ? "public m" : "private m") + i);
        }
        return Loader.run(Loader.instanceOf("p/Child") + "invokevirtual p/Parent." + method
                + "()Ljava/lang/String;, areturn", parent, child);
    }

    public static void main(String[] args) {
        for (String field : new String[] {"name", "absent"}) {
            String code = "getstatic p/Main." + field + ":Ljava/lang/String;, areturn";
            attemptKind(field, () -> ladder(15, code).call("p.Main", "run"));
        }
        for (String method : new String[] {"m0", "m1", "m2998", "m2999"}) attempt(method, () -> callAmongMany(method));
        attemptKind("absent", () -> callAmongMany("m3000"));
    }
}
