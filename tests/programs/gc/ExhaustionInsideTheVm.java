// Wherever the heap runs out in the VM's own work, the result is an error and the next attempt is unharmed.
// Options: -Xmx8m
// Tags: heavy
package gc;

import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.stream.Stream;
import support.ClassBuilder;
import support.Computation;
import support.Loader;

public class ExhaustionInsideTheVm {
    static final byte[] GUEST = new ClassBuilder("public Guest")
            .field("public static name:Ljava/lang/String;", "'a'")
            .namingMethod("public static run").constructor().toBytes();

    static Object[] ballast;

    static void fillHeap() {
        for (int length = 1 << 16; length >= 16; length /= 16) {
            try {
                while (true) ballast = new Object[] {ballast, new byte[length]};
            } catch (OutOfMemoryError expected) {
                // Smaller pieces may still fit.
            }
        }
    }

    /** Frees a little more after each failure, so that each attempt fails at a later allocation. */
    static void squeeze(String label, Computation work) throws Throwable {
        Object expected = work.run();
        Object result = null;
        fillHeap();
        for (int pieces = 1; result == null; pieces += 1 + pieces / 2) {
            for (int i = 0; i < pieces && ballast != null; i++) ballast = (Object[]) ballast[0];
            try {
                result = work.run();
            } catch (Throwable thrown) {
                if (ballast == null) throw thrown;
            }
        }
        ballast = null;
        show(label, expected, result);
    }

    static Class<?> guest() {
        return new Loader().define("Guest", GUEST);
    }

    public static void main(String[] args) throws Throwable {
        squeeze("defining and initialising", () -> guest().getField("name").get(null));
        squeeze("reflecting", () -> guest().getMethod("run").invoke(null));
        squeeze("resolving a handle", () -> MethodHandles.publicLookup()
                .findStatic(guest(), "run", MethodType.methodType(String.class)).invoke());
        squeeze("array classes", () -> Array.newInstance(guest(), 9, 9, 9).getClass().getName());
        squeeze("walking the stack", () -> StackWalker.getInstance().walk(Stream::findFirst).get());
        squeeze("all stacks", () -> Thread.getAllStackTraces().containsKey(Thread.currentThread()));
        squeeze("throwing", () -> {
            try {
                return (String) (Object) args;
            } catch (ClassCastException expected) {
                return expected.getMessage();
            }
        });
    }
}
