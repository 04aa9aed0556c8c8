package support.generator;

import java.util.Arrays;

/** The static methods and fields that generated methods use. */
public final class Probe {
    private static final int CALLS_PER_COLLECTION = 16;

    public static int i;
    public static long j;
    public static Cell cell;
    private static int calls;

    private Probe() {}

    public static void reset() {
        i = 0;
        j = 0;
        cell = null;
        calls = CALLS_PER_COLLECTION - 5;
    }

    public static long state() {
        return i + 31 * j + hash(cell);
    }

    /** Changes the static fields and sometimes collects, under whatever its caller has on the stack. */
    public static void disturb() {
        i++;
        j += i;
        if (++calls % CALLS_PER_COLLECTION == 0) System.gc();
    }

    public static Cell make(int value) {
        disturb();
        return value % 2 == 0 ? new Cell(value) : new Cell.Odd(value);
    }

    public static double blend(float f, Cell first, long wide, Cell second, double d) {
        disturb();
        return f + hash(first) - wide + 2.0 * hash(second) - d;
    }

    public static int throwIfOdd(int value) {
        if (value % 2 != 0) throw new IllegalStateException();
        return value / 2;
    }

    public static int hash(Cell cell) {
        if (cell == null) return -1;
        int numbers = cell.i + 3 * Long.hashCode(cell.j) + 5 * Float.hashCode(cell.f)
                + Double.hashCode(cell.d);
        return numbers + 7 * cell.b + (cell.next == null ? 0 : 11 * cell.next.i);
    }

    public static int hash(Cell[] cells) {
        int hash = 0;
        for (Cell element : cells) hash = 31 * hash + hash(element);
        return hash;
    }

    public static int hash(int[] values) {
        return Arrays.hashCode(values);
    }

    /** A fault in the VM must not pass for one of the exceptions that the code is meant to cause. */
    public static int hash(Throwable thrown) throws Throwable {
        if (thrown instanceof Error) throw thrown;
        return thrown.getClass().getName().hashCode();
    }
}
