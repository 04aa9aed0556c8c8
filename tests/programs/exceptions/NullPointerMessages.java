// A NullPointerException says what failed and what was null, in HotSpot's words (JEP 358).
package exceptions;

import static support.Report.attempt;

import java.util.List;
import support.ClassBuilder;
import support.Loader;

public class NullPointerMessages {
    static NullPointerMessages global;
    static int index = 1;
    NullPointerMessages next;
    long count;
    int[][][] cube = new int[2][2][];

    static String nothing(int i, String[] s, Object o) {
        return null;
    }

    void throughThis() {
        next.count++;
    }

    static long deep(NullPointerMessages start) {
        return start.next.next.next.next.next.next.cube[0][0][0];
    }

    public static void main(String[] args) {
        NullPointerMessages none = null;
        NullPointerMessages some = new NullPointerMessages();
        attempt("read", () -> none.count);
        attempt("write", () -> none.next = some);
        attempt("static", () -> global.next);
        attempt("chain", () -> some.next.next);
        attempt("this", () -> some.throughThis());
        attempt("constant indexes", () -> some.cube[0][1][0]);
        attempt("variable indexes", () -> some.cube[index][args.length][0] = 1);
        attempt("computed index", () -> some.cube[index - 1][0].length);
        attempt("returned", () -> nothing(1, args, null).substring(1, 2));
        attempt("interface", () -> ((List<String>) null).add(0, "x"));
        attempt("unboxing", () -> (Integer) (Object) nothing(0, null, null) + 1);
        attempt("either of two", () -> (args.length == 0 ? none : some).count);
        attempt("bytes", () -> ((byte[]) null)[0]);
        attempt("doubles", () -> ((double[]) null)[0] = 1);
        attempt("objects", () -> ((Object[]) null)[0] = "x");
        attempt("throw", () -> {
            RuntimeException missing = null;
            throw missing;
        });
        attempt("lock", () -> {
            synchronized (none) {
                index++;
            }
        });
        NullPointerMessages ring = new NullPointerMessages();
        ring.next = ring;
        attempt("a long path is cut short", () -> deep(ring));
        attempt("made by hand", () -> new NullPointerException());
        attempt("thrown by a native method", () -> java.lang.reflect.Array.getLength(null));
        Loader unnamed = new Loader(new ClassBuilder("public Unnamed")
                .method("public static parameter(J[I)I", "aload_2, arraylength, ireturn")
                .method("public static local()I", "aconst_null, astore_3, aload_3, arraylength, ireturn"));
        attempt("parameter without a name", () -> unnamed.call("Unnamed", "parameter", 0L, null));
        attempt("local without a name", () -> unnamed.call("Unnamed", "local"));
    }
}
