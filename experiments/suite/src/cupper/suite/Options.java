package cupper.suite;

import cupper.suite.harness.Size;
import java.util.Locale;
import java.util.StringJoiner;

/** The suite's command line. */
record Options(Program program, Size size, int iterations, int threads) {
    static final String USAGE =
        "usage: cupper.suite.Main NAME [--size small|default|large] [--iterations N] [--threads N]";

    /** Throws IllegalArgumentException, with a message for the user, if the arguments are wrong. */
    static Options parse(String[] arguments) {
        Program program = choose("the workload", Program.values(), argument(arguments, 0));
        Size size = Size.DEFAULT;
        int iterations = 1;
        int threads = program.defaultThreads;
        for (int i = 1; i < arguments.length; i += 2) {
            String option = arguments[i];
            String value = argument(arguments, i + 1);
            switch (option) {
                case "--size" -> size = choose(option, Size.values(), value);
                case "--iterations" -> iterations = positive(option, value);
                case "--threads" -> threads = positive(option, value);
                default -> throw new IllegalArgumentException("unknown option '" + option + "'");
            }
        }
        return new Options(program, size, iterations, threads);
    }

    /** Spells a constant as the command line does. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String argument(String[] arguments, int index) {
        return index < arguments.length ? arguments[index] : "";
    }

    private static <E extends Enum<E>> E choose(String what, E[] choices, String value) {
        StringJoiner valid = new StringJoiner(", ");
        for (E choice : choices) {
            if (word(choice).equals(value)) return choice;
            valid.add(word(choice));
        }
        throw refusal(what, "one of " + valid, value);
    }

    private static int positive(String option, String value) {
        int number;
        try {
            number = Integer.parseInt(value);
        } catch (NumberFormatException e) {
            number = 0;
        }
        if (number < 1) throw refusal(option, "a whole number from 1 to " + Integer.MAX_VALUE, value);
        return number;
    }

    private static IllegalArgumentException refusal(String what, String valid, String value) {
        String given = value.isEmpty() ? "" : ", not '" + value + "'";
        return new IllegalArgumentException(what + " must be " + valid + given);
    }
}
