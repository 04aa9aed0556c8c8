import java.lang.reflect.Constructor;
import java.util.List;
import org.dacapo.harness.Callback;
import org.dacapo.harness.CommandLineArgs;

/** Stands in for DaCapo's harness: it loads the callback by name, and collects before each iteration. */
public final class Harness {
    public static void main(String[] arguments) throws Exception {
        List<String> words = List.of(arguments);
        int iterations = Integer.parseInt(words.get(words.indexOf("-n") + 1));
        Constructor<?> maker = Class.forName(words.get(words.indexOf("-c") + 1)).getConstructor(CommandLineArgs.class);
        Callback callback = (Callback) maker.newInstance(new CommandLineArgs());
        for (int i = 1; i <= iterations; i++) {
            System.gc();
            callback.start("fake");
            // This needs the manifest's Add-Opens.
            String.class.getDeclaredField("value").setAccessible(true);
            callback.stop(1);
            String result = i < iterations ? "completed warmup " + i : "PASSED";
            System.err.println("===== DaCapo 23.11 fake ".concat(result).concat(" in 1 msec ====="));
        }
    }
}
