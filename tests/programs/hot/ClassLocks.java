// A static synchronized method locks the Class object of its own class, also when it is hot or inlined.
// Across: dispatch translation
package hot;

import static support.Report.show;

import support.Hot;
import support.Threads;

public class ClassLocks {
    static class Parent {
        static int count;

        static synchronized void increment() {
            count++;
        }

        static synchronized int locksHeld() {
            return (Thread.holdsLock(Parent.class) ? 1 : 0) + (Thread.holdsLock(Child.class) ? 2 : 0)
                    + (Thread.holdsLock(ClassLocks.class) ? 4 : 0);
        }
    }

    static class Child extends Parent {}

    static void incrementThroughChild() {
        Child.increment();
    }

    public static void main(String[] args) throws Throwable {
        show("held", Hot.repeat(() -> Child.locksHeld()), Thread.holdsLock(Parent.class));
        Threads.inParallel(2, index -> {
            for (int i = 0; i < Hot.TIMES; i++) {
                if (index == 0) {
                    incrementThroughChild();
                } else {
                    synchronized (Parent.class) {
                        Parent.count++;
                    }
                }
            }
        });
        Thread kept;
        synchronized (Parent.class) {
            kept = Threads.startUntil(Thread.State.BLOCKED, "kept out", ClassLocks::incrementThroughChild);
            show("while the class is locked", Parent.count);
        }
        kept.join();
        show("afterwards", Parent.count);
    }
}
