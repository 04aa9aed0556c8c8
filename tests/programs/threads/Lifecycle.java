// A thread goes through each state, starts only once, and inherits from the thread that made it.
package threads;

import static support.Report.attemptKind;
import static support.Report.show;

import java.util.concurrent.Semaphore;
import support.Threads;

public class Lifecycle {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        show("main", main.getName(), main.getPriority(), main.isDaemon(), main.isAlive(), main.getState(),
                main.getThreadGroup().getName(), main.getThreadGroup().getParent().getName(),
                main.getContextClassLoader() == ClassLoader.getSystemClassLoader());
        InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
        inherited.set("inherited");
        Object lock = new Object();
        Semaphore gate = new Semaphore(0);
        Thread thread = Threads.create("subject", 0, () -> {
            synchronized (lock) {
                Thread self = Thread.currentThread();
                show("inside", self.getName(), self.getState(), self.getPriority(), inherited.get());
            }
            gate.acquire();
            attemptKind("sleep", () -> Thread.sleep(Long.MAX_VALUE));
        });
        show("new", thread.getState(), thread.isAlive(), thread.getStackTrace());
        thread.setPriority(Thread.MAX_PRIORITY);
        synchronized (lock) {
            thread.start();
            Threads.awaitState(thread, Thread.State.BLOCKED);
            thread.setName("renamed to something longer than a Linux thread name");
            show("blocked", thread.isAlive(), thread.getStackTrace()[0].getMethodName());
            attemptKind("started twice", () -> thread.start());
        }
        Threads.awaitState(thread, Thread.State.WAITING);
        show("listed", Thread.getAllStackTraces().containsKey(thread), thread.getStackTrace()[0]);
        Thread[] members = new Thread[2];
        Thread.enumerate(members);
        show("each once, oldest first", Thread.activeCount(), members[0].getName(), members[1] == thread);
        gate.release();
        Threads.awaitState(thread, Thread.State.TIMED_WAITING);
        thread.join(1);
        thread.interrupt();
        thread.join();
        show("ended", thread.getState(), thread.isAlive(), thread.getThreadGroup(), thread.getStackTrace());
        attemptKind("restarted", () -> thread.start());
    }
}
