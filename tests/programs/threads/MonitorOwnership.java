// Monitors count recursion, nest deeply, lock the right object, and refuse threads that do not own them.
// Across: dispatch translation
package threads;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import support.Loader;
import support.Threads;

public class MonitorOwnership {
    static class Parent {
        static synchronized void locksItsClass() {
            show("static", Thread.holdsLock(Parent.class), Thread.holdsLock(Child.class));
            Parent.class.notify();
        }

        synchronized void throwing() {
            throw new IllegalStateException("held: " + Thread.holdsLock(this));
        }
    }

    static class Child extends Parent {}

    /** Waits at the bottom, which must give up every level and then take them all back. */
    static boolean nest(Object[] locks, int depth) throws InterruptedException {
        Object lock = locks[depth % locks.length];
        synchronized (lock) {
            if (depth == 0) lock.wait(1);
            return (depth == 0 || nest(locks, depth - 1)) && Thread.holdsLock(lock);
        }
    }

    public static void main(String[] args) throws Exception {
        Child.locksItsClass();
        Child child = new Child();
        attempt("thrown out of a synchronized method", () -> child.throwing());
        show("released", Thread.holdsLock(child), Thread.holdsLock(Parent.class));
        for (int count : new int[] {1, 2, 3, 600}) {
            Object[] locks = new Object[count];
            for (int i = 0; i < count; i++) locks[i] = new int[i % 3];
            show(count + " locks", nest(locks, 600), Thread.holdsLock(locks[0]),
                    Thread.holdsLock(locks[count - 1]));
        }
        attempt("wait", () -> child.wait());
        attempt("notify", () -> child.notify());
        attempt("notifyAll", () -> child.notifyAll());
        attemptKind("holdsLock of null", () -> Thread.holdsLock(null));
        synchronized (child) {
            attemptKind("negative wait", () -> child.wait(-1));
            Threads.start("other", () -> attemptKind("another thread", () -> child.notify())).join();
        }
        for (String code : new String[] {
            "ldc 'a', monitorenter, ldc 'b', monitorenter, ldc 'a', monitorexit, ldc 'b', monitorexit",
            "ldc 'a', monitorexit", "ldc 'a', dup, dup, monitorenter, monitorexit, monitorexit",
        }) {
            attemptKind(code, () -> Loader.run(code + ", ldc 'completed', areturn"));
        }
    }
}
