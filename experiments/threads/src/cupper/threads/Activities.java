package cupper.threads;

import static cupper.threads.Crew.check;

import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/** What the soak does. Each activity checks its own result, and a lost wake-up makes it hang. */
final class Activities {
    private static final class Account {
        int balance;
    }

    private record Node(int number, int hash, Object hashed, Node next) {}

    /** Long-lived, so that old objects point to young ones. */
    private static final Node[] LISTS = new Node[256];

    private Activities() {}

    /** Transfers under two locks, which allocate while they hold them, so that locked objects move. */
    static void lock(Random random) throws InterruptedException {
        Account[] accounts = new Account[2 + random.nextInt(4)];
        Arrays.setAll(accounts, index -> new Account());
        Crew.inParallel(2 + random.nextInt(4), index -> {
            for (int i = 0; i < 300; i++) {
                int first = (i + index) % (accounts.length - 1);
                synchronized (accounts[first]) {
                    int[] before = {accounts[first].balance};
                    synchronized (accounts[first + 1]) {
                        if (i % 64 == 0) Thread.yield();
                        accounts[first + 1].balance++;
                        accounts[first].balance = before[0] - 1;
                    }
                }
            }
        });
        check(Arrays.stream(accounts).mapToInt(account -> account.balance).sum() == 0, "a lock was shared");
    }

    /** Producers and consumers at a buffer of two. Some wait with a timeout, which races with notification. */
    static void handOver(Random random) throws InterruptedException {
        int pairs = 1 + random.nextInt(3);
        int items = 60;
        ArrayDeque<Integer> buffer = new ArrayDeque<>();
        AtomicLong received = new AtomicLong();
        Crew.inParallel(2 * pairs, index -> {
            boolean produces = index < pairs;
            for (int i = 1; i <= items; i++) {
                synchronized (buffer) {
                    while (buffer.size() == (produces ? 2 : 0)) buffer.wait(index % 3 == 2 ? 1 : 0);
                    if (produces) buffer.add(i);
                    else received.addAndGet(buffer.remove());
                    buffer.notifyAll();
                }
            }
        });
        check(received.get() == pairs * items * (items + 1) / 2, "an item was lost");
    }

    /** The interrupt comes before, during or after the start of an endless wait. */
    static void interrupt(Random random) throws InterruptedException {
        int way = random.nextInt(3);
        Thread sleeper = Crew.start("sleeper", () -> {
            Object signal = new Object();
            try {
                synchronized (signal) {
                    if (way == 0) Thread.sleep(Long.MAX_VALUE);
                    if (way == 1) signal.wait();
                    check(way == 2, "a wait ended by itself");
                    while (!Thread.interrupted()) LockSupport.park();
                }
            } catch (InterruptedException expected) {
                check(!Thread.currentThread().isInterrupted(), "the interrupt was not cleared");
            }
        });
        LockSupport.parkNanos(random.nextInt(300_000));
        if (random.nextBoolean()) sleeper.getStackTrace();
        sleeper.interrupt();
        sleeper.join();
    }

    private static final class PluginLoader extends ClassLoader {
        Class<?> define() throws java.io.IOException {
            try (InputStream input = Plugin.class.getResourceAsStream("Plugin.class")) {
                byte[] bytes = input.readAllBytes();
                return defineClass(Plugin.class.getName(), bytes, 0, bytes.length);
            }
        }
    }

    /** Threads race to initialise, link and optimise a new class, which then becomes garbage. */
    static void load(Random random) throws Exception {
        Class<?> plugin = new PluginLoader().define();
        Crew.inParallel(2 + random.nextInt(2), index -> {
            IntSupplier instance = (IntSupplier) plugin.getConstructor().newInstance();
            check(instance.getAsInt() == Plugin.SUM, "a class was not initialised exactly once");
        });
    }

    static void allocate(Random random) {
        int slot = random.nextInt(LISTS.length);
        for (Node node = LISTS[slot]; node != null; node = node.next) {
            check(node.number == (node.next == null ? 0 : node.next.number + 1), "a list is broken");
            check(node.hash == node.hashed.hashCode(), "a hash changed");
        }
        Node list = null;
        for (int number = 0, length = 1 + random.nextInt(200); number < length; number++) {
            Object hashed = new byte[random.nextInt(100)];
            list = new Node(number, hashed.hashCode(), hashed, list);
        }
        WeakReference<Node> weak = new WeakReference<>(list);
        LISTS[slot] = list;
        if (random.nextInt(2000) == 0) System.gc();
        check(weak.get() == LISTS[slot], "a live referent was cleared");
    }

    /** Copies that are long enough to poll. */
    static void copy(Random random) throws InterruptedException {
        Object[] array = new Object[40_000 + random.nextInt(60_000)];
        for (int i = 0; i < array.length; i += 1000) array[i] = i;
        int shift = 1 + random.nextInt(999);
        System.arraycopy(array, 0, array, shift, array.length - shift);
        Object[] copy = array.clone();
        for (int i = 0; i + shift < copy.length; i += 1000) check(copy[i + shift].equals(i), "a copy is wrong");
        Thread.sleep(2);
    }

    static void inspect(Random random) throws InterruptedException {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        for (Thread thread : Thread.getAllStackTraces().keySet()) thread.getStackTrace();
        check(bean.findDeadlockedThreads() == null, "there is a deadlock");
        check(bean.dumpAllThreads(true, random.nextInt(20) == 0).length > 1, "threads are missing");
        Thread.sleep(random.nextInt(10));
    }
}
