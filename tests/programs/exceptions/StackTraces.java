// Stack traces have the right frames and lines, leave out hidden frames, and stop at 1024 entries.
package exceptions;

import static support.Report.outcome;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import support.Computation;
import support.Loader;
import support.Threads;

public class StackTraces {
    static class Custom extends RuntimeException {
        private static final long serialVersionUID = 1;

        Custom(boolean writable) {
            super("custom", null, true, writable);
        }
    }

    static class Built {
        static final Throwable IN_INITIALISER = new Throwable();
        final Throwable inConstructor = new Throwable();
    }

    static void trace(String label, Computation computation) {
        show(label, (Object[]) ((Throwable) outcome(computation)).getStackTrace());
    }

    static int divide(int[] values, int divisor) {
        int first = values[0];
        return first
                / divisor;
    }

    static Throwable below(int depth) {
        return depth == 0 ? new Throwable() : below(depth - 1);
    }

    public static void main(String[] args) throws Exception {
        trace("first line", () -> divide(null, 1));
        trace("last line", () -> divide(new int[1], 0));
        trace("the exception's constructors are left out", () -> new Custom(true));
        trace("not writable", () -> new Custom(false));
        trace("initialiser", () -> Built.IN_INITIALISER);
        trace("constructor", () -> new Built().inConstructor);
        trace("filled in again", () -> below(3).fillInStackTrace());
        trace("library", () -> List.of().iterator().next());
        trace("native", () -> java.lang.reflect.Array.getLength(null));
        trace("reflection", () -> StackTraces.class.getDeclaredMethod("below", int.class).invoke(null, 0));
        trace("method handle", () -> MethodHandles.lookup().findStatic(StackTraces.class, "below",
                MethodType.methodType(Throwable.class, int.class)).invoke((Object) 1));
        Object bare = outcome(() -> Loader.run("aconst_null, athrow"));
        show("no source and no lines", ((Throwable) bare).getStackTrace()[0]);
        show("depth", below(500).getStackTrace().length, below(1500).getStackTrace().length);
        Threads.start("other", () -> show("thread", Arrays.asList(Thread.currentThread().getStackTrace())))
                .join();
        new IllegalStateException("outer", below(2)).printStackTrace(System.out);
    }
}
