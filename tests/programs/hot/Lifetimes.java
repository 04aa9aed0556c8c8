// Hot code keeps alive what it must, and does not keep a class alive only because it once called it.
// Tags: collects heavy
package hot;

import static support.Report.show;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import support.ClassBuilder;
import support.Garbage;
import support.Hot;
import support.Loader;

public class Lifetimes {
    static final AtomicInteger FINALIZED = new AtomicInteger();

    static class Finalized {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() { FINALIZED.incrementAndGet(); }
    }

    static boolean survivesUntilFence(boolean collect) {
        Object object = new Object();
        WeakReference<Object> weak = new WeakReference<>(object);
        if (collect) System.gc();
        boolean alive = weak.get() != null;
        Reference.reachabilityFence(object);
        return alive;
    }

    static int call(IntSupplier supplier) {
        return supplier.getAsInt();
    }

    static WeakReference<Object> callGuest(int answer) throws Throwable {
        Loader loader = new Loader(new ClassBuilder("public Guest")
                .implementing("java/util/function/IntSupplier")
                .constructor().method("public getAsInt()I", "bipush " + answer + ", ireturn"));
        IntSupplier guest = (IntSupplier) loader.loadClass("Guest").getConstructor().newInstance();
        show("guest", Hot.repeat(() -> call(guest)));
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws Throwable {
        Hot.repeat(() -> survivesUntilFence(false));
        show("fenced", survivesUntilFence(true));

        // Each guest's class may take the place of the last.
        for (int answer = 1; answer <= 3; answer++) {
            WeakReference<Object> loader = callGuest(answer);
            show("  unloaded", Garbage.collectUntil(() -> loader.get() == null));
        }

        Hot.repeat(() -> new Finalized() != null);
        show("all finalized", Garbage.collectUntil(() -> FINALIZED.get() == Hot.TIMES));
    }
}
