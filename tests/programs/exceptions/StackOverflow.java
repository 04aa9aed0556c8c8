// Endless recursion of every shape throws StackOverflowError, releases its locks, and can happen again.
// Options: -Xss256k
// Across: dispatch translation
package exceptions;

import static support.Report.attemptKind;
import static support.Report.show;

import java.util.function.IntUnaryOperator;
import support.ClassBuilder;
import support.Loader;

public class StackOverflow {
    static int entered;
    static int unwound;
    static int retries;
    static IntUnaryOperator lambda = n -> StackOverflow.lambda.applyAsInt(n + 1) + 1;

    static class Endless {
        final Endless next = new Endless();
    }

    static void empty() {
        empty();
    }

    static synchronized long locking(Object lock, long a, double b) {
        synchronized (lock) {
            return locking(lock, a + 1, b) + 1;
        }
    }

    static void counting() {
        entered++;
        try {
            counting();
        } finally {
            unwound++;
        }
    }

    /** Catches at the very edge, and overflows again from there a few times. */
    static void retrying() {
        try {
            retrying();
        } catch (StackOverflowError e) {
            if (retries++ < 20) empty();
        }
    }

    public static void main(String[] args) {
        Object lock = new Object();
        Loader large = new Loader(new ClassBuilder("public Large").method("public static run()V",
                ".limits 2000 6000, invokestatic Large.run()V, return"));
        for (int round = 0; round < 2; round++) {
            attemptKind("empty frames", () -> empty());
            attemptKind("large frames", () -> large.call("Large", "run"));
            attemptKind("constructors", () -> new Endless());
            attemptKind("lambdas", () -> lambda.applyAsInt(0));
            attemptKind("locks", () -> locking(lock, 0, 0));
            show("still locked", Thread.holdsLock(lock), Thread.holdsLock(StackOverflow.class));
            attemptKind("finally", () -> counting());
            show("every frame unwound", entered == unwound, entered > 500);
        }
        attemptKind("caught at the edge", () -> retrying());
        try {
            empty();
        } catch (StackOverflowError e) {
            show("trace", e.getMessage(), e.getStackTrace().length, e.getStackTrace()[5]);
        }
    }
}
