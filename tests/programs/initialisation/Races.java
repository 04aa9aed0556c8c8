// Other threads wait for a running initialiser, even at sites that the initialising thread has resolved.
// Across: dispatch translation
package initialisation;

import static support.Report.outcome;
import static support.Report.show;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import support.Computation;
import support.Report;
import support.Threads;

public class Races {
    static final AtomicInteger RUNS = new AtomicInteger();
    static final List<Computation> USES =
            List.of(() -> Slow.value, () -> Slow.get(), () -> new Slow().seen, () -> Child.get());
    static final List<Thread> WAITERS = new ArrayList<>();
    static final Object[] SEEN = new Object[USES.size()];

    /** Gives a faulty VM time to let another thread through; a correct one passes however short it is. */
    static void linger() {
        outcome(() -> {
            Thread.sleep(40);
            return null;
        });
    }

    static void startWaiter(int index) {
        WAITERS.add(Threads.start("waiter", () -> SEEN[index] = USES.get(index).run()));
    }

    static class Slow {
        static int value = 1;
        final int seen = value;

        static {
            RUNS.incrementAndGet();
            for (int i = 0; i < 3; i++) show("the initialising thread", outcome(USES.get(i)));
            for (int i = 0; i < SEEN.length; i++) startWaiter(i);
            linger();
            value = 2;
        }

        static int get() {
            return value;
        }
    }

    static class Child extends Slow {
        static int copy = value;

        static int get() {
            return copy;
        }
    }

    static class Doomed {
        static {
            RUNS.incrementAndGet();
            linger();
            if (RUNS.get() > 0) throw new IllegalStateException();
        }
    }

    public static void main(String[] args) throws Exception {
        Slow.get();
        for (Thread waiter : WAITERS) waiter.join();
        show("the others", SEEN, RUNS);
        Object[] failures = new Object[4];
        Threads.inParallel(failures.length, i -> failures[i] = outcome(() -> new Doomed()).getClass());
        show("one thread fails and the rest hear of it", Report.sorted(failures), RUNS);
    }
}
