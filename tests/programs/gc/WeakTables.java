// What the VM has noted about a class, in any of its tables and caches, does not keep the class's loader.
// Tags: collects
// Across: gc dispatch
package gc;

import static support.Garbage.collectUntil;
import static support.Report.outcome;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import support.ClassBuilder;
import support.Hot;
import support.Loader;
import support.Threads;

public class WeakTables {
    static final ClassBuilder GUEST = new ClassBuilder("public Guest").implementing("java/lang/Runnable")
            .constructor().method("public run()V", "return")
            .method("public static fail()V", "invokestatic Missing.run()V, return");

    interface Use {
        void of(Class<?> guest) throws Throwable;
    }

    static Object instance(Class<?> guest) throws Exception {
        return guest.getConstructor().newInstance();
    }

    /** This belongs to a loader that stays, and so do its profile and its optimised code. */
    static void runOften(Object task) {
        for (int i = 0; i < Hot.TIMES; i++) ((Runnable) task).run();
    }

    static void contendFor(Object lock) throws InterruptedException {
        Thread rival;
        synchronized (lock) {
            rival = Threads.startUntil(Thread.State.BLOCKED, "rival", () -> {
                synchronized (lock) {
                    lock.wait(1);
                }
            });
        }
        rival.join();
    }

    static WeakReference<ClassLoader> loadAnd(Use use) throws Throwable {
        Loader loader = new Loader(GUEST);
        use.of(loader.loadClass("Guest"));
        return new WeakReference<>(loader);
    }

    static void check(String label, Use use) throws Throwable {
        WeakReference<ClassLoader> loader = loadAnd(use);
        show(label, collectUntil(() -> loader.refersTo(null)));
    }

    public static void main(String[] args) throws Throwable {
        check("a monitor's queue", guest -> contendFor(guest));
        check("array classes", guest -> Array.newInstance(guest, 1, 1));
        check("a resolved method", guest -> MethodHandles.lookup().unreflect(guest.getMethod("fail")));
        check("a remembered failure", guest -> outcome(() -> guest.getMethod("fail").invoke(null)));
        check("a hot call's receiver", guest -> runOften(instance(guest)));
        check("a second receiver there", guest -> runOften(instance(guest)));
        int[] runs = {0};
        runOften((Runnable) () -> runs[0]++);
        show("the call still works", runs[0]);
    }
}
