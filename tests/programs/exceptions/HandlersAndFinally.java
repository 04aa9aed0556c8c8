// The innermost matching handler runs, finally blocks run on every path, and locals survive the throw.
package exceptions;

import static support.Report.show;

public class HandlersAndFinally {
    static final StringBuilder PATH = new StringBuilder();

    static int raise(int kind) throws Exception {
        return switch (kind) {
            case 0 -> throw new IllegalStateException("state");
            case 1 -> throw new java.io.IOException("checked");
            case 2 -> throw new AssertionError("error");
            case 3 -> 1 / (kind - 3);
            case 4 -> new int[kind][kind].length + new int[kind - 5].length;
            default -> kind;
        };
    }

    static int unwind(int depth, int kind) throws Exception {
        try {
            return depth == 0 ? raise(kind) : 100 + unwind(depth - 1, kind);
        } catch (IllegalStateException | ArithmeticException e) {
            if (depth < 2) throw e;
            return -depth;
        } finally {
            PATH.append(depth);
        }
    }

    @SuppressWarnings("finally")
    static int overridden() {
        try {
            throw new IllegalStateException();
        } finally {
            return 2;
        }
    }

    static int savedBeforeFinally(int value) {
        try {
            return value;
        } finally {
            value++;
        }
    }

    static String localsAtTheThrow(int divisor) {
        int step = 1;
        long wide = 1;
        try {
            step = 2;
            wide = 10 / divisor;
            step = 3;
            step = 10 / (divisor - 1);
        } catch (ArithmeticException e) {
            wide = -wide;
        }
        return step + "/" + wide;
    }

    record Resource(String name) implements AutoCloseable {
        public void close() {
            throw new IllegalStateException(name);
        }
    }

    public static void main(String[] args) {
        for (int kind = 0; kind < 6; kind++) {
            PATH.setLength(0);
            try {
                show("returned", unwind(3, kind), PATH);
            } catch (RuntimeException e) {
                show("unchecked", e, PATH);
            } catch (Throwable e) {
                show("other", e, PATH);
            }
        }
        show("finally", overridden(), savedBeforeFinally(1));
        show("locals", localsAtTheThrow(0), localsAtTheThrow(1), localsAtTheThrow(2));
        try (Resource outer = new Resource("outer"); Resource inner = new Resource("inner")) {
            throw new IllegalArgumentException(outer.name() + inner.name());
        } catch (RuntimeException e) {
            show("suppressed", e, e.getSuppressed());
        }
    }
}
