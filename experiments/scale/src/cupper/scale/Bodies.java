package cupper.scale;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The code of a method "static run(I)I" that has some number of one construct, as the assembler reads it. */
final class Bodies {
    private static final String FRAME = " .frame I |, ";
    private static final String CAUGHT = " .frame I | java/lang/Throwable, ";
    private static final String END = "iload_0, ireturn, ";
    private static final String CALL = "iload_0, invokestatic java/lang/Math.abs(I)I, istore_0, ";

    private Bodies() {}

    static String each(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
    }

    static String of(String shape, int count) {
        return switch (shape) {
            case "arithmetic" -> each(count, i -> "iload_0, dup, imul, iconst_1, iadd, istore_0, ") + END;
            case "calls" -> each(count, i -> CALL) + END;
            case "branches" -> branches(count) + END;
            case "loops" -> each(count, i -> "l" + i + ":" + FRAME + "iinc 0 255, iload_0, ifgt l" + i + ", ") + END;
            case "nested-loops" -> each(count, i -> "l" + i + ":" + FRAME + "iinc 0 255, ")
                    + each(count, i -> "iload_0, ifgt l" + (count - 1 - i) + ", ") + END;
            case "backward-jumps" -> "goto_w l" + count + ", l0:" + FRAME + END
                    + each(count, i -> "l" + (i + 1) + ":" + FRAME + "iinc 0 1, goto l" + i + ", ");
            case "switch" -> "iload_0, lookupswitch l0" + each(count, i -> " " + 3 * i + " l" + i) + ", "
                    + each(count, i -> "l" + i + ":" + FRAME + "iinc 0 1, ") + END;
            case "stack" -> ".limits " + (count + 1) + " 1, " + each(count, i -> "iload_0, ")
                    + each(count, i -> "iload_0, iadd, iadd, iload_0, ") + END;
            case "locals" -> locals(count) + each(count, i -> CALL) + END;
            case "locals-and-branches" -> locals(count) + branches(count) + END;
            case "handlers" -> each(count, i -> "t" + i + ": " + CALL + "e" + i + ": goto n" + i + ", h" + i + ":" + CAUGHT
                    + "pop, n" + i + ":" + FRAME + ".catch t" + i + " e" + i + " h" + i + " any, ") + END;
            case "nested-handlers" -> each(count, i -> "t" + i + ": " + CALL) + "e: " + END
                    + each(count, i -> "h" + i + ":" + CAUGHT + END + ".catch t" + (count - 1 - i) + " e h" + i
                            + " java/lang/Error, ");
            default -> throw new IllegalArgumentException("unknown shape " + shape);
        };
    }

    private static String branches(int count) {
        return each(count, i -> "iload_0, ifle l" + i + ", iinc 0 255, l" + i + ":" + FRAME);
    }

    private static String locals(int count) {
        return ".limits 2 " + (count + 1) + ", " + each(count, i -> "ldc 'text', wide astore " + (i + 1) + ", ");
    }
}
