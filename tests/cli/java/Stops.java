import java.nio.file.Files;
import java.nio.file.Path;

/** Has a thread spin, and does to it what the argument names. */
public final class Stops {
    private static volatile long rounds;
    private static volatile boolean finished;

    private Stops() {}

    private static void spin() {
        while (!finished) rounds++;
    }

    private static void awaitSpinning() throws InterruptedException {
        for (long before = rounds; rounds == before;) Thread.sleep(1);
    }

    private static String processorsOf(String name) throws Exception {
        // A thread has its name only once it has had a turn.
        for (;; Thread.sleep(1)) {
            try (var tasks = Files.list(Path.of("/proc/self/task"))) {
                for (Path task : tasks.toList()) {
                    if (!Files.readString(task.resolve("comm")).startsWith(name)) continue;
                    return Files.readString(task.resolve("status")).replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
                }
            }
        }
    }

    /** Standard output must be a file, with the log of safepoints in it. */
    private static void awaitEmptySafepoints(int count) throws Exception {
        while (Files.readString(Path.of("/proc/self/fd/1")).split("\"Empty\"", -1).length <= count) Thread.sleep(10);
    }

    /** Each round takes one back edge and, unless the call is inlined, one return or entry. */
    private static void count(int limit) {
        for (int i = 0; i < limit; i++) step();
    }

    private static void step() {
        rounds++;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("count")) {
            count(Integer.parseInt(arguments[1]));
            return;
        }
        Thread spinner = new Thread(Stops::spin, arguments[0].equals("places") ? "spinner" : "late\n\ud800\ud83d\ude00");
        spinner.start();
        for (int i = 0; i < 3; i++) {
            awaitSpinning();
            switch (arguments[0]) {
                case "collect" -> System.gc();
                case "trace" -> System.out.println(spinner.getStackTrace()[0].getMethodName());
                case "await" -> awaitEmptySafepoints(15 * (i + 1));
                default -> { }
            }
        }
        if (arguments[0].equals("places")) {
            Thread.currentThread().setName("first");
            System.out.println(Runtime.getRuntime().availableProcessors() + " " + processorsOf("first") + " "
                    + processorsOf("spinner") + " " + processorsOf("Finalizer"));
        }
        finished = true;
        spinner.join();
    }
}
