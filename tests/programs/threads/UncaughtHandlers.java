// An uncaught exception goes to the thread's handler, else its group's, else the default one.
package threads;

import static support.Report.show;

public class UncaughtHandlers {
    static void fail(ThreadGroup group, Thread.UncaughtExceptionHandler handler) throws InterruptedException {
        Thread thread = new Thread(group, () -> {
            synchronized (UncaughtHandlers.class) {
                throw new IllegalStateException("uncaught");
            }
        }, "failing");
        thread.setUncaughtExceptionHandler(handler);
        thread.start();
        thread.join();
    }

    static Thread.UncaughtExceptionHandler reporting(String label) {
        return (thread, thrown) -> show(label, thrown, thread == Thread.currentThread(), thread.isAlive(),
                Thread.holdsLock(UncaughtHandlers.class));
    }

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler(reporting("default"));
        ThreadGroup group = new ThreadGroup("group") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                reporting("group").uncaughtException(thread, thrown);
            }
        };
        fail(group, reporting("own"));
        fail(group, null);
        fail(null, null);
        fail(null, (thread, thrown) -> {
            throw new IllegalArgumentException("the handler fails too");
        });
        show("the VM goes on", group.activeCount());
    }
}
