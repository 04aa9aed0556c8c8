package cupper.scale;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Loads NAME COUNT has the VM hold or do some number of one thing. */
public final class Loads {
    private static final List<Object> kept = new ArrayList<>();

    private Loads() {}

    private static native void references(int count, boolean global, boolean inInnerFrame);

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[1]);
        System.loadLibrary("scale");
        switch (args[0]) {
            case "loaders" -> repeat(count, () -> kept.add(Proxy.newProxyInstance(new ClassLoader() {},
                    new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> null)));
            case "threads" -> threads(count);
            case "strings" -> repeat(count, () -> kept.add(Integer.toString(kept.size()).intern()));
            case "locks" -> nest(count, true);
            case "frames" -> nest(count, false);
            case "local-references" -> references(count, false, false);
            case "outer-references" -> references(count, false, true);
            case "global-references" -> references(count, true, false);
            case "allocations" -> repeat(count, () -> allocate(count));
            case "live-objects" -> repeat(count, () -> keep(count));
            case "stacks" -> branch(count, 0);
            default -> throw new IllegalArgumentException("unknown load " + args[0]);
        }
        System.gc();
    }

    /** Initialises the generated classes, from C0 on. */
    public static void classes(int count) throws ClassNotFoundException {
        for (int i = 0; i < count; i++) Class.forName("C" + i);
    }

    private static void repeat(int count, Runnable step) {
        for (int i = 0; i < count; i++) step.run();
    }

    private static void allocate(int value) {
        kept.clear();
        keep(value);
    }

    private static void keep(int value) {
        kept.add(new int[] {value, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    }

    private static void threads(int count) throws InterruptedException {
        Semaphore gate = new Semaphore(0);
        repeat(count, () -> kept.add(new Thread(gate::acquireUninterruptibly)));
        for (Object thread : kept) ((Thread) thread).start();
        System.gc();
        Thread.getAllStackTraces();
        gate.release(count);
        for (Object thread : kept) ((Thread) thread).join();
    }

    private static void nest(int depth, boolean locking) {
        if (depth == 0) {
            System.gc();
        } else if (locking) {
            synchronized (new Object()) {
                nest(depth - 1, true);
            }
        } else {
            nest(depth - 1, false);
        }
    }

    /** Spends its time in this many leaves, no two of which have the same stack. */
    private static int branch(int leaves, int value) {
        if (leaves > 1) return left(leaves / 2, right(leaves - leaves / 2, value));
        for (int i = 0; i < 20_000; i++) value = 31 * value + i;
        return value;
    }

    private static int left(int leaves, int value) {
        return branch(leaves, value);
    }

    private static int right(int leaves, int value) {
        return branch(leaves, value);
    }
}
