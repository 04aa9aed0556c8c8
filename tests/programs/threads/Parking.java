// A permit given early or late ends a park, and deadlines that are past, near or huge all work.
package threads;

import static support.Report.show;

import java.util.concurrent.locks.LockSupport;
import support.Action;
import support.Threads;

public class Parking {
    static volatile int turn;

    static void wake(String label, Thread.State state, Action park) throws InterruptedException {
        turn = 0;
        Thread thread = Threads.startUntil(state, label, () -> {
            while (turn == 0) park.run();
        });
        turn = 1;
        LockSupport.unpark(thread);
        thread.join();
        LockSupport.unpark(thread);
        show(label, thread.getState());
    }

    public static void main(String[] args) throws Exception {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkNanos(1);
        LockSupport.parkUntil(0);
        LockSupport.parkUntil(-1);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        LockSupport.unpark(new Thread());
        wake("for ever", Thread.State.WAITING, () -> LockSupport.park());
        wake("the longest time", Thread.State.TIMED_WAITING, () -> LockSupport.parkNanos(Long.MAX_VALUE));
        wake("the last deadline", Thread.State.TIMED_WAITING, () -> LockSupport.parkUntil(Long.MAX_VALUE));

        turn = 0;
        Thread[] players = new Thread[2];
        for (int i = 0; i < 2; i++) {
            int me = i;
            players[i] = Threads.create("player", 0, () -> {
                for (int round = 0; round < 2000; round++) {
                    while (turn % 2 != me) LockSupport.park();
                    turn++;
                    LockSupport.unpark(players[1 - me]);
                }
            });
        }
        for (Thread player : players) player.start();
        for (Thread player : players) player.join();
        show("no wake-up is lost", turn);
    }
}
