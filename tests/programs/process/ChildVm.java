// java.home/bin/java starts the same VM, which reports launch errors and runs its hooks on SIGTERM.
package process;

import static support.Report.show;

import java.io.BufferedReader;
import java.io.IOException;
import support.Child;
import support.Threads;

public class ChildVm {
    static Process launch(String mainClass, String argument) throws IOException {
        ProcessBuilder builder = Child.builder(mainClass, argument);
        builder.environment().put("JAVA_TOOL_OPTIONS", "-Dfrom.environment=yes");
        return builder.start();
    }

    static void child(String role) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(Threads.create("hook", 0, () -> show("the child's hook")));
        System.out.println(System.getProperty("java.vm.name"));
        show("property", System.getProperty("from.environment"));
        if (role.equals("exit")) System.exit(3);
        Thread.sleep(60_000);
    }

    static void parent(String role) throws Exception {
        Process child = launch(ChildVm.class.getName(), role);
        BufferedReader output = child.inputReader();
        show("the same VM", System.getProperty("java.vm.name").equals(output.readLine()), output.readLine());
        // Going through the handle sends the signal but leaves the child's output open.
        if (role.equals("linger")) child.toHandle().destroy();
        show(role, output.readLine(), child.waitFor());
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            child(args[0]);
            return;
        }
        parent("exit");
        parent("linger");
        Process missing = launch("no.such.Main", "");
        show("a missing class",
                missing.errorReader().lines().filter(line -> line.contains("no.such")).toList(),
                missing.waitFor());
    }
}
