// No notification is lost, and a notified thread needs the monitor back before it goes on.
package threads;

import static support.Report.show;

import support.Threads;

public class WaitAndNotify {
    private int slot;
    private int tickets;

    synchronized void put(int value) throws InterruptedException {
        while (slot != 0) wait();
        slot = value;
        notifyAll();
    }

    synchronized int take() throws InterruptedException {
        while (slot == 0) wait(1, 1);
        int value = slot;
        slot = 0;
        notifyAll();
        return value;
    }

    synchronized void awaitTicket() throws InterruptedException {
        while (tickets == 0) wait();
        tickets--;
    }

    public static void main(String[] args) throws Exception {
        WaitAndNotify box = new WaitAndNotify();
        long[] sums = new long[2];
        Threads.inParallel(4, index -> {
            for (int i = 1; i <= 1000; i++) {
                if (index < 2) sums[index] += box.take();
                else box.put(i * index);
            }
        });
        show("handed over", sums[0] + sums[1]);

        Thread[] waiters = new Thread[5];
        for (int i = 0; i < waiters.length; i++) {
            waiters[i] = Threads.startUntil(Thread.State.WAITING, "waiter", box::awaitTicket);
        }
        System.gc();
        synchronized (box) {
            for (int i = 0; i < waiters.length; i++) box.notify();
            for (Thread waiter : waiters) Threads.awaitState(waiter, Thread.State.BLOCKED);
            box.tickets = waiters.length;
        }
        for (Thread waiter : waiters) waiter.join();
        show("one notify each", box.tickets);
    }
}
