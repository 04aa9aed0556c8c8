// A finalizer runs once, on an intact object, after weak references are cleared and before phantom ones.
// Tags: collects
package gc;

import static support.Garbage.collectUntil;
import static support.Report.show;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import support.Report;
import support.Tree;

@SuppressWarnings({"deprecation", "removal"})
public class FinalizersAndCleaners {
    static final AtomicInteger RUNS = new AtomicInteger();
    static volatile Phoenix risen;

    static class Phoenix {
        final Tree tree = new Tree(3, 1);

        @Override
        protected void finalize() {
            RUNS.incrementAndGet();
            risen = this;
        }
    }

    static class Counted implements Cloneable {
        @Override
        protected void finalize() {
            RUNS.incrementAndGet();
            throw new IllegalStateException("this is ignored");
        }

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static class Heir extends Counted {
        Heir(boolean fail) {
            if (fail) throw new IllegalArgumentException();
        }
    }

    public static void main(String[] args) throws Exception {
        risen = new Phoenix();
        Reference<Object> weak = new WeakReference<>(risen);
        Reference<Object> phantom = new PhantomReference<>(risen, null);
        risen = null;
        show("resurrected", collectUntil(() -> risen != null), risen.tree, weak.get(),
                phantom.refersTo(risen));
        risen = null;
        show("gone for good", collectUntil(() -> phantom.refersTo(null)), RUNS.getAndSet(0));

        for (int i = 0; i < 50; i++) new Heir(false).copy();
        Report.outcome(() -> new Heir(true));
        show("inherited, cloned and half built", collectUntil(() -> RUNS.get() >= 101), RUNS.getAndSet(0));

        Cleaner cleaner = Cleaner.create();
        Object kept = new Object();
        Cleaner.Cleanable early = cleaner.register(kept, () -> RUNS.addAndGet(100));
        for (int i = 0; i < 10; i++) cleaner.register(new int[i], RUNS::incrementAndGet);
        show("cleaned", collectUntil(() -> RUNS.get() >= 10), RUNS);
        early.clean();
        early.clean();
        show("cleaned by hand", RUNS);
        Reference.reachabilityFence(kept);
    }
}
