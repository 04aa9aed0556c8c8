import java.util.ArrayList;
import java.util.List;

/** Ends in the way that its first argument names. */
public final class Ending {
    private Ending() {}

    public static void main(String[] arguments) throws InterruptedException {
        switch (arguments[0]) {
            case "exit" -> System.exit(Integer.parseInt(arguments[1]));
            case "throw" -> throw new IllegalStateException("on purpose");
            case "recurse" -> recurse(0);
            case "hoard" -> hoard();
            case "helper" -> Helper.help();
            case "wait" -> awaitSignal();
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    private static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    private static void hoard() {
        List<long[]> kept = new ArrayList<>();
        while (true) kept.add(new long[100]);
    }

    private static void awaitSignal() throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        System.out.println("waiting");
        Thread.currentThread().join();
    }

    /** A class that the tests can take away. */
    private static final class Helper {
        static void help() {}
    }
}
