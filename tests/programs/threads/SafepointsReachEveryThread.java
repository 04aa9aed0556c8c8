// A collection can stop threads that spin in any shape of loop, recurse, fill huge arrays or sit in C code.
// Tags: collects
// Across: safepoint
package threads;

import static support.Report.show;

import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.CountDownLatch;
import support.Action;
import support.ClassBuilder;
import support.Loader;
import support.Threads;

public class SafepointsReachEveryThread {
    public static volatile boolean stop;

    static int branchWithoutLoops(int depth) {
        return stop || depth == 0 ? 0 : branchWithoutLoops(depth - 1) + branchWithoutLoops(depth - 1);
    }

    static void collectDuring(String label, Action busy, Action release) throws Throwable {
        stop = false;
        CountDownLatch started = new CountDownLatch(1);
        Thread thread = Threads.start(label, () -> {
            StringBuilder held = new StringBuilder("held");
            started.countDown();
            busy.run();
            show(label, held);
        });
        started.await();
        for (int i = 0; i < 2; i++) {
            Thread.sleep(3);
            System.gc();
        }
        release.run();
        thread.join();
    }

    public static void main(String[] args) throws Throwable {
        Action release = () -> stop = true;
        String flag = "getstatic threads/SafepointsReachEveryThread.stop:Z";
        for (String loop : new String[] {
            "top: FLAG, ifne end, goto top", "top: FLAG, ifne end, goto_w top", "top: FLAG, ifeq top",
            "top: FLAG, i2l, lconst_0, lcmp, ifle top", "top: FLAG, tableswitch end 0 top",
            "top: FLAG, lookupswitch top 1 end",
            "aconst_null, top: pop, FLAG, ifne end, aconst_null, athrow, .catch top end top any",
        }) {
            Loader loader = new Loader(new ClassBuilder("public Spin").version(ClassBuilder.BEFORE_STACK_MAPS)
                    .method("public static run()V", loop.replace("FLAG", flag) + ", end: return"));
            Class.forName("Spin", true, loader);
            collectDuring(loop, () -> loader.call("Spin", "run"), release);
        }
        collectDuring("recursion", () -> branchWithoutLoops(100), release);
        collectDuring("huge arrays", () -> {
            while (!stop) new long[400_000].clone();
        }, release);
        Pipe pipe = Pipe.open();
        collectDuring("blocked in a read", () -> pipe.source().read(ByteBuffer.allocate(1)),
                () -> pipe.sink().close());
    }
}
