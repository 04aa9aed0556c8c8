// System.arraycopy handles overlap, checks bounds without overflow, and stops at the first bad element.
// Across: dispatch translation
package arrays;

import static support.Report.attempt;
import static support.Report.show;

import java.lang.reflect.Array;
import java.util.Arrays;

public class ArrayCopy {
    static void copy(String label, Object from, int fromIndex, Object to, int toIndex, int length) {
        attempt(label, () -> {
            System.arraycopy(from, fromIndex, to, toIndex, length);
            return to;
        });
    }

    static Object counting(Class<?> type) {
        Object array = Array.newInstance(type, 12);
        for (byte i = 0; i < 12; i++) {
            Array.set(array, i, type == char.class ? (Object) (char) i : (Object) i);
        }
        return array;
    }

    public static void main(String[] args) {
        int max = Integer.MAX_VALUE;
        int[][] ranges = {
            {0, 1, 11}, {3, 0, 9}, {2, 2, 5}, {12, 12, 0}, {13, 0, 0}, {0, 13, 0}, {-1, 0, 1}, {0, -1, 1},
            {0, 0, -1}, {5, 0, 8}, {0, 5, 8}, {1, 1, max}, {max, 0, max}, {0, max, 2},
        };
        for (Class<?> type : new Class<?>[] {byte.class, char.class, short.class, int.class, long.class,
                float.class, double.class, Object.class}) {
            for (int[] range : ranges) {
                Object array = counting(type);
                copy(type + Arrays.toString(range), array, range[0], array, range[1], range[2]);
            }
        }
        attempt("null source", () -> System.arraycopy(null, 0, new int[0], 0, 0));
        attempt("null destination", () -> System.arraycopy(new int[0], 0, null, 0, 0));
        copy("source is no array", "text", 0, new int[1], 0, 0);
        copy("destination is no array", new int[1], 0, "text", 0, 0);
        copy("references to no array", new Object[1], 0, "text", 0, 0);
        copy("byte to boolean", new byte[1], 0, new boolean[1], 0, 0);
        copy("int to references", new int[1], 0, new Object[1], 0, 1);
        copy("references to int, out of bounds too", new Integer[1], 0, new int[1], 0, 5);
        copy("unrelated but null", new Integer[1], 0, new String[] {"old"}, 0, 1);
        copy("unrelated", new Integer[] {1}, 0, new String[1], 0, 1);
        copy("rows", new int[][] {{1}}, 0, new Cloneable[1], 0, 1);
        String[] partial = {"w", "x", "y", "z"};
        copy("stops half way", new Object[] {"a", null, 3, "d"}, 0, partial, 0, 4);
        show("what was copied", (Object) partial);
    }
}
