package support;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts another VM of the same kind as this one, with the same class path. */
public final class Child {
    private Child() {}

    /** The arguments are options, a main class, and its arguments. */
    public static ProcessBuilder builder(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx32m", "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Prints the child's standard output and its exit code. */
    public static void show(String label, ProcessBuilder builder) throws IOException, InterruptedException {
        Process child = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        Report.show(label, child.inputReader().lines().toList(), child.waitFor());
    }
}
