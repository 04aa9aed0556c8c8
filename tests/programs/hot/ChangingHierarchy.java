// Hot calls and type tests notice a class that is loaded later, even while their frames are on a stack.
package hot;

import static support.Report.attempt;
import static support.Report.show;

import java.util.concurrent.CountDownLatch;
import support.Hot;
import support.Threads;

public class ChangingHierarchy {
    interface Shape {
        default int sides() { return 0; }
    }

    static class Base implements Shape {
        int value() { return 1; }
    }

    static class DuringLoop extends Base {
        @Override int value() { return 1000; }
    }

    static class OverridesDefault extends Base {
        @Override public int sides() { return 3; }
    }

    static class Stranger implements Shape {
        @Override public int sides() { return 4; }
    }

    static class Worker {
        boolean done() { return false; }
    }

    static class Finisher extends Worker {
        @Override boolean done() { return true; }
    }

    static Base current = new Base();
    static volatile Worker worker = new Worker();

    /** Goes by name, so that the verifier does not load the class early. */
    static Object make(String name) throws ReflectiveOperationException {
        return Class.forName("hot.ChangingHierarchy$" + name).getDeclaredConstructor().newInstance();
    }

    static void replaceAt(int turn) throws ReflectiveOperationException {
        if (turn == 3 * Hot.TIMES) current = (Base) make("DuringLoop");
    }

    static int step(int turn) throws ReflectiveOperationException {
        int before = current.value();
        synchronized (ChangingHierarchy.class) {
            replaceAt(turn);
            return before + current.value();
        }
    }

    static int sidesOf(Shape shape) {
        return shape.sides();
    }

    static boolean isBase(Object object) {
        return object instanceof Base;
    }

    static Base asBase(Object object) {
        return (Base) object;
    }

    public static void main(String[] args) throws Throwable {
        long sum = 0;
        for (int turn = 0; turn < 3 * Hot.TIMES + 10; turn++) sum += step(turn);
        show("replaced in a callee", sum, Thread.holdsLock(ChangingHierarchy.class));

        Base plain = new Base();
        show("one implementation",
                Hot.repeat(() -> sidesOf(plain) + " " + isBase(plain) + asBase(plain).value()));
        for (String name : new String[] {"OverridesDefault", "Stranger"}) {
            Shape shape = (Shape) make(name);
            show(name, sidesOf(shape), isBase(shape));
            attempt("  cast", () -> asBase(shape).value());
        }

        CountDownLatch spinning = new CountDownLatch(1);
        Thread spinner = Threads.start("spinner", () -> {
            for (int turn = 0; !worker.done(); turn++) {
                if (turn == 5 * Hot.TIMES) spinning.countDown();
            }
        });
        spinning.await();
        worker = (Worker) make("Finisher");
        spinner.join();
        show("replaced by another thread", spinner.isAlive());
    }
}
