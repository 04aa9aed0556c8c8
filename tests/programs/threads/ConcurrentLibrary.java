// The locks, atomics, queues, maps and executors of java.util.concurrent lose no update.
package threads;

import static support.Report.attempt;
import static support.Report.show;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;
import support.Threads;

public class ConcurrentLibrary {
    static long guarded;

    public static void main(String[] args) throws Exception {
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        ConcurrentSkipListSet<Integer> set = new ConcurrentSkipListSet<>();
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        AtomicIntegerArray cells = new AtomicIntegerArray(3);
        LongAdder taken = new LongAdder();
        ReentrantLock lock = new ReentrantLock();
        Threads.inParallel(4, index -> {
            for (int i = 0; i < 600; i++) {
                map.merge(i % 200, 1, Integer::sum);
                set.add(i * index % 97);
                cells.addAndGet(i % 3, i);
                if (index % 2 == 0) queue.put(i);
                else taken.add(queue.take());
                lock.lock();
                guarded += i;
                lock.unlock();
            }
        });
        show("shared", map.size(), map.hashCode(), set.size(), cells, taken, guarded);
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        attempt("scheduled", () -> pool.schedule(() -> 42, 2, TimeUnit.MILLISECONDS).get());
        attempt("chained",
                () -> CompletableFuture.supplyAsync(() -> 0, pool).thenApplyAsync(n -> 1 / n, pool).get());
        attempt("timed out", () -> new CompletableFuture<>().get(1, TimeUnit.MILLISECONDS));
        pool.shutdown();
        show("terminated", pool.awaitTermination(1, TimeUnit.DAYS));
        show("fork and join", LongStream.range(0, 10_000).parallel().map(n -> n * n).sum());
    }
}
