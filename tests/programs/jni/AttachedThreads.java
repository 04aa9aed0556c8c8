// A thread made in C attaches, runs Java code and detaches, which releases the monitors it still holds.
package jni;

import static support.Report.show;

import support.Library;
import support.Tree;

public class AttachedThreads {
    static Thread attached;

    static native void lockAndUnlock(Object lock);
    static native void runAttached(boolean daemon);

    static void callback() {
        attached = Thread.currentThread();
        Tree tree = new Tree(3, 1);
        System.gc();
        show("attached", attached.getName(), attached.isDaemon(), attached.getThreadGroup().getName(),
                attached.getState(), Thread.holdsLock(AttachedThreads.class), new Throwable().getStackTrace(),
                tree);
    }

    static void showOwnership(Object lock) {
        show("owned", Thread.holdsLock(lock));
    }

    public static void main(String[] args) throws Exception {
        Library.load("programs");
        lockAndUnlock(new Object());
        for (boolean daemon : new boolean[] {false, true}) {
            runAttached(daemon);
            attached.join();
            synchronized (AttachedThreads.class) {
                show("detached", attached.getState());
            }
        }
    }
}
