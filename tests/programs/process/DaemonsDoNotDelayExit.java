// The VM waits for the last ordinary thread, runs the hooks, and exits whatever its daemons are doing.
package process;

import static support.Report.show;

import support.Action;
import support.Threads;

public class DaemonsDoNotDelayExit {
    static volatile Object sink;

    static void repeatForEver(Action action) {
        Thread daemon = Threads.create("daemon", 0, () -> {
            for (;;) action.run();
        });
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(Threads.create("hook", 0, () -> show("hook", main.isAlive())));
        repeatForEver(() -> Thread.sleep(Long.MAX_VALUE));
        repeatForEver(() -> Thread.onSpinWait());
        repeatForEver(() -> {
            sink = new byte[100];
            Thread.sleep(1);
        });
        Threads.start("last", () -> {
            main.join();
            Thread.sleep(20);
            show("the last ordinary thread", Thread.currentThread().isDaemon());
        });
    }
}
