package cupper.features;

import static cupper.features.Main.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Exceptions, stack walks, locks, threads and streams. */
final class Control {
    private static final RuntimeException PREBUILT = new IllegalStateException();
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final Object LOCK = new Object();
    private static int[] absent;

    private Control() {}

    private static int below(int depth, IntSupplier action) {
        return depth == 0 ? action.getAsInt() : below(depth - 1, action) + 1;
    }

    private static int caught(int depth, IntSupplier action) {
        try {
            return below(depth, action);
        } catch (RuntimeException expected) {
            return 1;
        }
    }

    private static int raise(RuntimeException exception) {
        throw exception;
    }

    private static synchronized int locked(int value) {
        return value + 1;
    }

    static void register() {
        feature("throw-near", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(0, () -> raise(PREBUILT));
            return sum;
        });
        feature("throw-20-frames", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(20, () -> raise(PREBUILT));
            return sum;
        });
        feature("throw-new", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(0, () -> raise(new IllegalStateException()));
            return sum;
        });
        feature("throw-new-100-frames", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(100, () -> raise(new IllegalStateException()));
            return sum;
        });
        feature("throw-null-pointer", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(0, () -> absent.length);
            return sum;
        });
        feature("throw-bad-index", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(0, () -> (new int[1])[1]);
            return sum;
        });
        feature("throw-class-cast", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += caught(0, () -> (Integer) LOCK);
            return sum;
        });
        feature("stack-trace", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += below(20, () -> Integer.signum(new Throwable().getStackTrace().length));
            }
            return sum;
        });
        feature("stack-of-thread", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += below(20, () -> Integer.signum(Thread.currentThread().getStackTrace().length));
            }
            return sum;
        });
        feature("stack-walk", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += below(20, () -> WALKER.walk(frames -> Long.signum(frames.count())));
            }
            return sum;
        });
        feature("stack-caller", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += WALKER.getCallerClass().getModifiers();
            return sum;
        });

        ReentrantLock lock = new ReentrantLock();
        feature("monitor-block", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                synchronized (LOCK) {
                sum += i;
                }
            }
            return sum;
        });
        feature("monitor-method", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += locked(i);
            return sum;
        });
        feature("monitor-notify", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                synchronized (LOCK) {
                LOCK.notifyAll();
                sum += Thread.holdsLock(LOCK) ? 1 : 0;
                }
            }
            return sum;
        });
        feature("reentrant-lock", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                lock.lock();
                sum += lock.getHoldCount();
                lock.unlock();
            }
            return sum;
        });
        feature("park-with-permit", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                LockSupport.unpark(Thread.currentThread());
                LockSupport.park();
                sum++;
            }
            return sum;
        });
        feature("thread-start", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Thread thread = new Thread(() -> {});
                thread.start();
                thread.join();
                sum++;
            }
            return sum;
        });

        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 7);
        AtomicLong counter = new AtomicLong();
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        feature("thread-local", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += local.get();
            return sum;
        });
        feature("thread-interrupted", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Thread.interrupted() ? 0 : 1;
            return sum;
        });
        feature("atomic", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += counter.incrementAndGet();
            return sum;
        });
        feature("concurrent-map", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += map.merge(i & 63, 1, (a, b) -> a ^ b);
            return sum;
        });
        feature("clock", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += Long.signum(System.nanoTime() | System.currentTimeMillis());
            }
            return sum;
        });

        List<Integer> numbers = new ArrayList<>(IntStream.range(0, 100).boxed().toList());
        feature("stream-ints", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += IntStream.range(0, 100).filter(k -> k % 3 == 0).map(k -> k * k).sum();
            }
            return sum;
        });
        feature("stream-collect", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += numbers.stream().collect(Collectors.groupingBy(k -> k % 7)).size();
            }
            return sum;
        });
    }
}
