// A failed initialiser runs once; later uses of the class or its children throw NoClassDefFoundError.
package initialisation;

import static support.Report.outcome;
import static support.Report.show;

import support.Computation;

public class Failures {
    static int runs;
    static Escaping escaped;

    static int fail(RuntimeException exception) {
        runs++;
        throw exception;
    }

    static class Broken { static int value = fail(new IllegalStateException("broken")); }
    static class Child extends Broken { static int own = ++runs; }
    interface BrokenDefault { int VALUE = fail(new ArithmeticException()); default void run() {} }
    static class Implementor implements BrokenDefault {}

    static class Fatal {
        static { if (runs >= 0) throw new AssertionError("not wrapped"); }
    }

    /** Its sites are resolved while it is being initialised, and must not work after it has failed. */
    static class Escaping {
        static int value = 3;

        static {
            escaped = new Escaping();
            show("during", read(), escaped.instanceMethod());
            fail(new IllegalArgumentException());
        }

        String instanceMethod() {
            return "works";
        }
    }

    static int read() {
        return Escaping.value;
    }

    static void twice(String label, Computation use) {
        for (int i = 0; i < 2; i++) {
            Throwable thrown = (Throwable) outcome(use);
            Throwable cause = thrown.getCause();
            show(label, thrown.getClass(), thrown.getMessage(), cause == null ? null : cause.getClass(),
                    runs);
        }
    }

    public static void main(String[] args) {
        twice("child", () -> Child.own);
        twice("parent", () -> Broken.value);
        twice("new", () -> new Broken());
        twice("by name", () -> Class.forName(Broken.class.getName()));
        twice("error", () -> new Fatal());
        twice("interface", () -> new Implementor());
        twice("resolved early", () -> read());
        show("an escaped instance", escaped.instanceMethod());
    }
}
