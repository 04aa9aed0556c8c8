import java.util.concurrent.locks.LockSupport;

/** The threads of assignment 6: 40 that sleep, 2 that run, and the main one, which asks for safepoints. */
public class Sleepers {
    static final class Sleeper extends Thread {
        @Override
        public void run() {
            while (true) {
                LockSupport.park();
            }
        }
    }

    static final class Runner extends Thread {
        volatile long rounds;

        @Override
        public void run() {
            while (true) {
                rounds++;
            }
        }

        void awaitProgress() throws InterruptedException {
            for (long seen = rounds; rounds == seen; ) {
                Thread.sleep(1);
            }
        }
    }

    static int twice(int x) {
        return 2 * x;
    }

    static int work(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            sum += i % 3 == 0 ? twice(i) : i;
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        if (args[0].equals("work")) {
            System.out.println(work(10));
            return;
        }
        Runner[] runners = {new Runner(), new Runner()};
        for (int i = 0; i < 40; i++) {
            Sleeper sleeper = new Sleeper();
            sleeper.start();
            while (sleeper.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
        }
        runners[0].start();
        runners[1].start();
        for (int i = 0; i < 21; i++) {
            runners[0].awaitProgress();
            runners[1].awaitProgress();
            if (args[0].equals("collect")) {
                System.gc();
            } else {
                runners[0].getStackTrace();
            }
        }
        System.exit(0);
    }
}
