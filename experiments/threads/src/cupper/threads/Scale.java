package cupper.threads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;

/** Very many threads: at once, and one after another. */
final class Scale {
    private static final int AT_ONCE = 10;

    private Scale() {}

    /** While all are alive, each with an object of its own, there is a collection and a trace of every stack. */
    static void live(int count) throws InterruptedException {
        AtomicLong sum = new AtomicLong();
        CyclicBarrier allAlive = new CyclicBarrier(count, () -> {
            System.gc();
            Crew.check(Thread.getAllStackTraces().size() > count, "threads are missing");
        });
        Crew.inParallel(count, index -> {
            String own = Integer.toString(index);
            allAlive.await();
            sum.addAndGet(Integer.parseInt(own));
        });
        Crew.check(sum.get() == (long) count * (count - 1) / 2, "a thread lost its object");
        System.out.println(count);
    }

    static void churn(int count) throws InterruptedException, IOException {
        AtomicLong ran = new AtomicLong();
        for (int tenth = 1; tenth <= 10; tenth++) {
            while (ran.get() < (long) count * tenth / 10) Crew.inParallel(AT_ONCE, index -> ran.incrementAndGet());
            System.out.println(residentKilobytes());
        }
    }

    private static String residentKilobytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmRSS:"))
                .findFirst().orElseThrow().replaceAll("\\D", "");
    }
}
