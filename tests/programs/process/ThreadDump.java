// SIGQUIT prints each thread's state and stack, and the program goes on.
package process;

import static support.Report.show;

import java.io.BufferedReader;
import support.Child;
import support.Threads;

public class ThreadDump {
    static void child() throws Exception {
        Thread sleeper = Threads.startUntil(Thread.State.TIMED_WAITING, "sleeper",
                () -> Thread.sleep(60_000));
        new ProcessBuilder("sh", "-c", "kill -QUIT " + ProcessHandle.current().pid()).start().waitFor();
        System.in.read();
        System.exit(sleeper.isAlive() ? 5 : 6);
    }

    static String skipTo(BufferedReader output, String text) throws Exception {
        String line = output.readLine();
        while (!line.contains(text)) line = output.readLine();
        return line.trim();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) child();
        Process child = Child.builder(ThreadDump.class.getName(), "child").start();
        BufferedReader output = child.inputReader();
        skipTo(output, "\"sleeper\"");
        show("state", output.readLine().trim());
        show("frame", skipTo(output, "ThreadDump"));
        child.getOutputStream().close();
        show("exit code", child.waitFor());
    }
}
