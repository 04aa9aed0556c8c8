// A program in C starts this same VM through the invocation API, calls into this class, and destroys the VM.
// Tags: embeds
package jni;

import static support.Report.show;

import support.Threads;

public class Embedding {
    static volatile boolean destroying;

    static String greet(String name) {
        return "hello, " + name + ", from " + Thread.currentThread().getName() + " with "
                + System.getProperty("marker");
    }

    /** Leaves work that DestroyJavaVM must wait for, and a hook that must run after it. */
    static void leaveWork() {
        Runtime.getRuntime().addShutdownHook(Threads.create("hook", 0, () -> show("hook")));
        Threads.start("straggler", () -> {
            while (!destroying) Thread.sleep(1);
            Thread.sleep(50);
            show("straggler");
        });
    }

    public static void main(String[] args) throws Exception {
        for (String ending : new String[] {"destroy", "exit", "refuse"}) {
            Process child = new ProcessBuilder(System.getProperty("java.library.path") + "/embedder",
                    System.getProperty("java.home") + "/lib/server/libjvm.so",
                    "-Djava.class.path=" + System.getProperty("java.class.path"), ending).inheritIO().start();
            show("exit code", child.waitFor());
        }
    }
}
