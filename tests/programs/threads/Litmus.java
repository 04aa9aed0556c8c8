// Litmus tests of the memory model (JLS 17.4 and 17.5): no outcome that it forbids is ever seen.
// An argument sets the number of batches; then the tests also show every outcome, and how often it came up.
package threads;

import static support.Report.show;

import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import support.Threads;

public class Litmus {
    static final int BATCH = 1000, STRETCH = 100;
    static int batches = 12;
    static boolean verbose;

    static final class Frozen {
        final int number;
        final int[] array;

        Frozen(int number) {
            this.number = number;
            array = new int[] {number};
        }
    }

    /** What two threads race on, once. They leave what they saw in `a` and `b`. */
    static final class State {
        int x, y;
        volatile int volatileX, volatileY;
        volatile long wide;
        volatile double real;
        Frozen frozen;
        final AtomicIntegerArray atomics = new AtomicIntegerArray(2);
        long a, b;
    }

    static void meet(AtomicInteger arrivals) {
        int goal = (arrivals.incrementAndGet() + 1) / 2 * 2;
        for (int spins = 0; arrivals.get() < goal; spins++) {
            if (spins > 200) Thread.yield();
        }
    }

    /** `forbidden` is null for a control, which shows that the threads do race. */
    static void test(String name, Consumer<State> left, Consumer<State> right, Predicate<State> forbidden)
            throws InterruptedException {
        State[] states = new State[BATCH];
        AtomicInteger arrivals = new AtomicInteger();
        AtomicInteger violations = new AtomicInteger();
        Map<String, Integer> outcomes = new TreeMap<>();
        Threads.inParallel(2, side -> {
            Consumer<State> actor = side == 0 ? left : right;
            for (int batch = 0; batch < batches; batch++) {
                for (int i = 0; side == 0 && i < BATCH; i++) states[i] = new State();
                for (int i = 0; i < BATCH; i++) {
                    if (i % STRETCH == 0) meet(arrivals);
                    actor.accept(states[i]);
                }
                meet(arrivals);
                for (int i = 0; side == 0 && i < BATCH; i++) {
                    if (forbidden != null && forbidden.test(states[i])) violations.incrementAndGet();
                    if (verbose) outcomes.merge(states[i].a + "/" + states[i].b, 1, Integer::sum);
                }
            }
        });
        show(name, forbidden == null ? "a control" : violations + " forbidden");
        if (verbose) show("  outcomes", outcomes);
    }

    static void storeBuffering() throws InterruptedException {
        Predicate<State> bothMissed = s -> s.a == 0 && s.b == 0;
        if (verbose) test("store buffering, plain", s -> { s.x = 1; s.a = s.y; }, s -> { s.y = 1; s.b = s.x; }, null);
        test("store buffering, volatile", s -> { s.volatileX = 1; s.a = s.volatileY; },
                s -> { s.volatileY = 1; s.b = s.volatileX; }, bothMissed);
        test("store buffering, VarHandle", s -> { s.atomics.set(0, 1); s.a = s.atomics.get(1); },
                s -> { s.atomics.set(1, 1); s.b = s.atomics.get(0); }, bothMissed);
        test("store buffering, fence", s -> { s.x = 1; VarHandle.fullFence(); s.a = s.y; },
                s -> { s.y = 1; VarHandle.fullFence(); s.b = s.x; }, bothMissed);
    }

    // The reader first loads the data, which tempts an optimiser to use that value again after the flag.
    static void messagePassing() throws InterruptedException {
        Predicate<State> stale = s -> s.a == 1 && s.b == 0;
        test("message passing, volatile", s -> { s.x = 1; s.volatileY = 1; },
                s -> { s.y = s.x; s.a = s.volatileY; s.b = s.x; }, stale);
        test("message passing, release and acquire", s -> { s.x = 1; s.atomics.setRelease(0, 1); },
                s -> { s.y = s.x; s.a = s.atomics.getAcquire(0); s.b = s.x; }, stale);
        test("message passing, monitor", s -> { s.x = 1; synchronized (s) { s.y = 1; } },
                s -> { s.b = s.x; synchronized (s) { s.a = s.y; } s.b = s.x; }, stale);
    }

    static void atomicity() throws InterruptedException {
        test("volatile long and double", s -> { s.wide = -1; s.real = Double.longBitsToDouble(0x100000001L); },
                s -> { s.a = s.wide; s.b = Double.doubleToRawLongBits(s.real); },
                s -> (int) s.a != (int) (s.a >> 32) || (int) s.b != (int) (s.b >> 32));
        test("monitor increments", s -> { synchronized (s) { s.a = ++s.x; } },
                s -> { synchronized (s) { s.b = ++s.x; } }, s -> s.a == s.b);
        test("atomic increments", s -> s.a = s.atomics.incrementAndGet(0), s -> s.b = s.atomics.incrementAndGet(0),
                s -> s.a == s.b);
    }

    public static void main(String[] args) throws Exception {
        verbose = args.length > 0;
        if (verbose) batches = Integer.parseInt(args[0]);
        storeBuffering();
        messagePassing();
        test("load buffering, volatile", s -> { s.a = s.volatileX; s.volatileY = 1; },
                s -> { s.b = s.volatileY; s.volatileX = 1; }, s -> s.a == 1 && s.b == 1);
        test("coherence, volatile", s -> s.volatileX = 1, s -> { s.a = s.volatileX; s.b = s.volatileX; },
                s -> s.a > s.b);
        test("final fields", s -> s.frozen = new Frozen(1), s -> {
            Frozen seen = s.frozen;
            s.a = seen == null ? -1 : seen.number;
            s.b = seen == null ? -1 : seen.array == null ? 0 : seen.array[0];
        }, s -> s.a == 0 || s.b == 0);
        atomicity();
    }
}
