// System.exit from any thread runs the hooks, skips finally blocks, and sets the exit code.
// Exit: 42
package process;

import static support.Report.attempt;
import static support.Report.show;

import support.Threads;

public class ExitRunsHooks {
    public static void main(String[] args) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        Thread removed = Threads.create("removed", 0, () -> show("a removed hook ran"));
        runtime.addShutdownHook(removed);
        runtime.addShutdownHook(Threads.create("hook", 0, () -> {
            System.gc();
            attempt("adding a hook too late", () -> runtime.addShutdownHook(new Thread()));
        }));
        show("removed", runtime.removeShutdownHook(removed));
        Threads.start("exiting", () -> {
            try {
                System.exit(256 + 42);
            } finally {
                show("a finally block ran");
            }
        }).join();
        show("main went on");
    }
}
