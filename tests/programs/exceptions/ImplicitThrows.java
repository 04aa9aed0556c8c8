// Instructions throw on null and on zero even when nothing uses their result.
package exceptions;

import static support.Report.attempt;
import static support.Report.attemptKind;

import support.Loader;

public class ImplicitThrows {
    int field;

    final int ignoresThis() {
        return 1;
    }

    public static void main(String[] args) {
        for (String code : new String[] {
            "iconst_1, iconst_0, idiv, pop", "iconst_0, iconst_0, irem, pop",
            "lconst_1, lconst_0, ldiv, pop2",
            "lconst_0, lconst_0, lrem, pop2", "fconst_1, fconst_0, fdiv, pop",
            "dconst_1, dconst_0, drem, pop2",
            "aconst_null, arraylength, pop", "aconst_null, iconst_m1, iaload, pop",
            "aconst_null, monitorenter",
            "aconst_null, getfield java/io/StreamTokenizer.ttype:I, pop", "iconst_m1, newarray int, pop",
            "ldc 'x', checkcast java/lang/Integer, pop", "aconst_null, checkcast java/lang/Integer, pop",
            "iconst_0, anewarray java/lang/String, iconst_0, aaload, pop", "ldc class=Missing, pop",
        }) {
            attemptKind(code, () -> Loader.run(code + ", ldc 'completed', areturn"));
        }
        int zero = args.length;
        ImplicitThrows nothing = null;
        attempt("int division", () -> 1 / zero);
        attempt("long remainder", () -> 1L % zero);
        attemptKind("a final method that ignores this", () -> nothing.ignoresThis());
        attemptKind("the right side comes before the null check", () -> nothing.field = 1 / zero);
    }
}
