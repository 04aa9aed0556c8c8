// An exception that escapes main is printed, lets other threads finish, and makes the exit code 1.
// Exit: 1
package exceptions;

import static support.Report.show;

import support.Threads;

public class UncaughtInMain {
    public static void main(String[] args) {
        System.setErr(System.out);
        Thread main = Thread.currentThread();
        Threads.start("survivor", () -> {
            main.join();
            show("after main", main.getState());
        });
        throw new IllegalStateException("nobody catches this");
    }
}
