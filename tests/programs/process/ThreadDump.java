// SIGQUIT prints each thread's state, stack and locks, and the deadlocks, and the program goes on.
package process;

import static support.Report.show;

import java.io.BufferedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import support.Child;
import support.Threads;

public class ThreadDump {
    static class First {}

    static class Second {}

    static synchronized void sleepInside(Object outer) throws InterruptedException {
        synchronized (outer) {
            Thread.sleep(60_000);
        }
    }

    /** One thread holds a monitor and wants a lock, and the other the reverse. */
    static void deadlock() throws InterruptedException {
        Object monitor = new First();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch monitorHeld = new CountDownLatch(1);
        Thread left = Threads.startUntil(Thread.State.WAITING, "left", () -> {
            lock.lock();
            monitorHeld.await();
            // On one line, since HotSpot names the instruction after the one that blocks.
            synchronized (monitor) { lock.unlock(); }
        });
        Threads.startUntil(Thread.State.WAITING, "right", () -> {
            synchronized (monitor) {
                lock.lock();
            }
        });
        monitorHeld.countDown();
        Threads.awaitState(left, Thread.State.BLOCKED);
    }

    static void child() throws Exception {
        Thread sleeper = Threads.startUntil(Thread.State.TIMED_WAITING, "sleeper", () -> sleepInside(new First()));
        Threads.startUntil(Thread.State.WAITING, "waiter", () -> {
            Object signal = new Second();
            synchronized (signal) {
                signal.wait();
            }
        });
        deadlock();
        new ProcessBuilder("sh", "-c", "kill -QUIT " + ProcessHandle.current().pid()).start().waitFor();
        System.in.read();
        System.exit(sleeper.isAlive() ? 5 : 6);
    }

    /** Objects are numbered as they come up, since their addresses differ. */
    static String withoutAddress(String line, List<String> addresses) {
        String address = line.replaceAll(".*<(.*)>.*", "$1");
        if (!addresses.contains(address)) addresses.add(address);
        return line.replace("<" + address + ">", "object " + addresses.indexOf(address));
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) child();
        Process child = Child.builder(ThreadDump.class.getName(), "child").start();
        BufferedReader output = child.inputReader();
        List<String> dump = new ArrayList<>();
        while (!dump.contains("Found 1 deadlock.")) dump.add(output.readLine().trim());
        List<String> addresses = new ArrayList<>();
        for (String name : List.of("sleeper", "waiter", "left", "right")) {
            dump.stream().dropWhile(line -> !line.startsWith("\"" + name + "\" #")).skip(1)
                    .takeWhile(line -> !line.isEmpty())
                    // HotSpot also says of a waiting thread that it has locked what it has let go.
                    .filter(line -> !(line.startsWith("- locked") && line.contains("Second")))
                    .filter(line -> !line.startsWith("at ") || line.contains("ThreadDump.java"))
                    .forEach(line -> show(name, line.startsWith("- ") ? withoutAddress(line, addresses) : line));
        }
        show("cycle", dump.stream().filter(line -> line.startsWith("which is held by")).sorted().toList());
        child.getOutputStream().close();
        show("exit code", child.waitFor());
    }
}
