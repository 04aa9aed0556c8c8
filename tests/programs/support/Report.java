package support;

import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * Prints results in a form that is the same on every run. Only the attempt methods use lambdas, so the
 * programs about single bytecodes do not depend on java.lang.invoke.
 */
public final class Report {
    private Report() {}

    /** Prints one line: the label, then each value. */
    public static void show(String label, Object... values) {
        StringBuilder line = new StringBuilder(label).append(':');
        for (Object value : values) {
            line.append(' ');
            append(line, value);
        }
        System.out.println(line);
    }

    /** Prints the result, or else the exception with its message and causes. */
    public static void attempt(String label, Computation computation) {
        show(label, outcome(computation));
    }

    public static void attempt(String label, Action action) {
        attempt(label, completing(action));
    }

    /** Prints the result, or else only the exception's class, for messages that a VM may word freely. */
    public static void attemptKind(String label, Computation computation) {
        Object outcome = outcome(computation);
        show(label, outcome instanceof Throwable ? outcome.getClass().getName() : outcome);
    }

    public static void attemptKind(String label, Action action) {
        attemptKind(label, completing(action));
    }

    /** Returns the result, or else what was thrown. */
    public static Object outcome(Computation computation) {
        try {
            return computation.run();
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** Returns the values as sorted text, for results whose order is unspecified. */
    public static String[] sorted(Object[] values) {
        String[] texts = new String[values.length];
        for (int i = 0; i < texts.length; i++) texts[i] = String.valueOf(values[i]);
        Arrays.sort(texts);
        return texts;
    }

    private static Computation completing(Action action) {
        return () -> {
            action.run();
            return "completed";
        };
    }

    private static void append(StringBuilder line, Object value) {
        if (value instanceof Throwable thrown) {
            line.append(withoutAddresses(thrown.toString()));
            if (thrown.getCause() != null) append(line.append(" <- "), thrown.getCause());
        } else if (value instanceof Character character) {
            line.append('#').append((int) character);
        } else if (value != null && value.getClass().isArray()) {
            line.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                append(line.append(i == 0 ? "" : ", "), Array.get(value, i));
            }
            line.append(']');
        } else {
            line.append(value);
        }
    }

    /** Drops the digits of identity hashes and of the addresses in the names of hidden classes. */
    private static String withoutAddresses(String text) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            kept.append(text.charAt(i));
            if (text.charAt(i) == '@' || text.startsWith("/0x", i - 2)) {
                while (i + 1 < text.length() && Character.digit(text.charAt(i + 1), 16) >= 0) i++;
            }
        }
        return kept.toString();
    }
}
