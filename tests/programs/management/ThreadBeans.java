// The thread bean counts threads, measures them, and finds deadlocks on monitors and on locks.
package management;

import static support.Report.show;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.ReentrantLock;
import support.Action;
import support.Threads;

@SuppressWarnings("deprecation")
public class ThreadBeans {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
    // Threads that link a lambda together may block each other briefly, so this one is linked beforehand.
    static final Action NOTHING = () -> {};
    static volatile boolean bothHoldOne;
    static volatile Object sink;

    interface Lock {
        void holdDuring(Action action) throws Throwable;
    }

    static Lock monitor() {
        Object monitor = new StringBuilder();
        return action -> {
            synchronized (monitor) {
                action.run();
            }
        };
    }

    static Lock ownable() {
        ReentrantLock lock = new ReentrantLock();
        return action -> {
            lock.lock();
            action.run();
        };
    }

    static Thread take(String name, Lock first, Lock second) {
        return Threads.startUntil(Thread.State.TIMED_WAITING, name, () -> first.holdDuring(() -> {
            while (!bothHoldOne) Thread.sleep(1);
            second.holdDuring(NOTHING);
        }));
    }

    static void deadlock(Lock one, Lock other, Thread.State stuck) {
        bothHoldOne = false;
        Thread[] threads = {take("left", one, other), take("right", other, one)};
        bothHoldOne = true;
        for (Thread thread : threads) Threads.awaitState(thread, stuck);
        for (ThreadInfo info
                : BEAN.getThreadInfo(new long[] {threads[0].getId(), threads[1].getId()}, true, true)) {
            show(info.getThreadName(), info.getThreadState(), info.getLockOwnerName(),
                    info.getLockInfo().getClassName(),
                    info.getLockedMonitors().length, info.getLockedSynchronizers().length,
                    info.getStackTrace()[0].getMethodName());
        }
        show("deadlocked", BEAN.findMonitorDeadlockedThreads().length, BEAN.findDeadlockedThreads().length);
    }

    public static void main(String[] args) {
        long id = Thread.currentThread().getId();
        show("at first", BEAN.findDeadlockedThreads(), BEAN.getThreadInfo(id).getThreadState(),
                BEAN.getThreadInfo(Long.MAX_VALUE));
        long started = BEAN.getTotalStartedThreadCount();
        deadlock(monitor(), monitor(), Thread.State.BLOCKED);
        deadlock(ownable(), ownable(), Thread.State.WAITING);
        show("counts", BEAN.getTotalStartedThreadCount() - started >= 4,
                BEAN.getThreadCount() - BEAN.getDaemonThreadCount(), BEAN.getPeakThreadCount() >= 5);
        long time = BEAN.getCurrentThreadCpuTime();
        show("processor time", time > 0, BEAN.getThreadCpuTime(id) >= time);
        com.sun.management.ThreadMXBean extended = (com.sun.management.ThreadMXBean) BEAN;
        long allocated = extended.getThreadAllocatedBytes(id);
        sink = new byte[1 << 20];
        show("allocation", extended.getThreadAllocatedBytes(id) - allocated >= 1 << 20);
        System.exit(0);
    }
}
