// Hundreds of threads come and go while others collect and take their stack traces.
package threads;

import static support.Report.show;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicLong;
import support.Threads;

public class ManyThreads {
    public static void main(String[] args) throws Exception {
        AtomicLong sum = new AtomicLong();
        Threads.inParallel(3, index -> {
            for (int i = 0; i < 100; i++) {
                long[] own = {i};
                Thread child = Threads.start("brief", () -> sum.addAndGet(own.clone()[0]));
                if (i % 50 == 0) System.gc();
                if (i % 10 == 0) child.getStackTrace();
                child.interrupt();
                child.join();
            }
        });
        show("one after another", sum);
        CyclicBarrier allAlive = new CyclicBarrier(100, System::gc);
        Threads.inParallel(100, index -> {
            String own = Integer.toString(index);
            allAlive.await();
            sum.addAndGet(Integer.parseInt(own));
        });
        show("all at once", sum);
    }
}
