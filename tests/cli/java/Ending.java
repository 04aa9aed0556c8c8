import java.util.ArrayList;
import java.util.List;

/** Ends in the way that its first argument names. */
public final class Ending {
    private Ending() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "exit" -> System.exit(Integer.parseInt(arguments[1]));
            case "throw" -> throw new IllegalStateException("on purpose");
            case "recurse" -> recurse(0);
            case "hoard" -> hoard();
            case "helper" -> Helper.help();
            case "crash" -> crash();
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

    /** Makes the VM itself follow a wild pointer. */
    private static void crash() throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        java.lang.reflect.Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe.getMethod("reallocateMemory", long.class, long.class).invoke(instance.get(null), 4096L, 16L);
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
