import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints the VM's name, and the VMs and allocators that are really in the process. */
public final class Identify {
    private Identify() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0) {
            // A child with no environment to tell it which VM its parent is.
            Path java = Path.of(System.getProperty("java.home"), "bin", "java");
            ProcessBuilder child =
                new ProcessBuilder(java.toString(), "-cp", System.getProperty("java.class.path"), "Identify");
            child.environment().clear();
            System.exit(child.inheritIO().start().waitFor());
        }
        System.out.println(System.getProperty("java.vm.name"));
        for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
            if (line.contains("libjvm") || line.contains("libjemalloc")) {
                System.out.println(line.substring(line.indexOf('/')));
            }
        }
    }
}
