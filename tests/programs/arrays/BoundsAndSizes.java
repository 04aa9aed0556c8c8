// Bad indexes, sizes and stores throw the right exception with HotSpot's message, and change nothing.
package arrays;

import static support.Report.attempt;
import static support.Report.show;

import java.lang.reflect.Array;

public class BoundsAndSizes {
    static Object access(int kind, int i) {
        return switch (kind) {
            case 0 -> (new byte[2])[i];
            case 1 -> (new char[2])[i];
            case 2 -> (new short[2])[i];
            case 3 -> (new int[2])[i];
            case 4 -> (new long[2])[i];
            case 5 -> (new float[2])[i];
            case 6 -> (new double[2])[i];
            case 7 -> (new String[2])[i];
            case 8 -> (new boolean[2])[i] = true;
            case 9 -> (new char[2])[i] = 'a';
            case 10 -> (new short[2])[i] = 1;
            case 11 -> (new int[2])[i] = 1;
            case 12 -> (new long[2])[i] = 1;
            case 13 -> (new float[2])[i] = 1;
            case 14 -> (new double[2])[i] = 1;
            default -> (new String[2])[i] = "text";
        };
    }

    public static void main(String[] args) {
        // 1 << 30 comes back into range if the index is scaled in 32 bits.
        for (int index : new int[] {1, 2, -1, 1 << 30, Integer.MIN_VALUE}) {
            for (int kind = 0; kind < 16; kind++) {
                int chosen = kind;
                attempt("access " + kind, () -> access(chosen, index));
            }
        }
        attempt("constant index", () -> (new int[0])[0]);
        attempt("negative constant index", () -> (new int[4])[-1]);
        attempt("negative size", () -> new int[-1]);
        attempt("negative reference size", () -> new String[Integer.MIN_VALUE]);
        attempt("negative inner size", () -> new int[2][-3]);
        attempt("negative size behind an empty one", () -> new int[0][-4]);
        attempt("reflective", () -> Array.newInstance(long.class, -5));
        Object[] numbers = new Number[] {1};
        attempt("wrong class", () -> numbers[0] = "text");
        attempt("the index is checked first", () -> numbers[1] = "text");
        Object[] comparables = new Comparable<?>[1];
        attempt("interface", () -> comparables[0] = "text");
        attempt("wrong interface", () -> comparables[0] = new Object());
        Object[] rows = new Number[1][];
        attempt("covariant row", () -> rows[0] = new Integer[0]);
        attempt("wrong row", () -> rows[0] = new int[0]);
        show("afterwards", numbers, comparables, rows);
    }
}
