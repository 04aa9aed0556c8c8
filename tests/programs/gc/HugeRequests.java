// A request that no heap could meet throws OutOfMemoryError; its size in bytes does not wrap around.
// Across: gc
package gc;

import static support.Report.attemptKind;

import java.lang.reflect.Array;
import java.util.Arrays;

public class HugeRequests {
    public static void main(String[] args) {
        for (int length : new int[] {Integer.MAX_VALUE, Integer.MAX_VALUE - 8, 1 << 30, (1 << 29) + 1}) {
            attemptKind("bytes", () -> new byte[length].length);
            attemptKind("longs", () -> new long[length].length);
            attemptKind("references", () -> new Object[length].length);
        }
        attemptKind("inner dimension", () -> new int[1][1 << 30].length);
        attemptKind("never reached", () -> new int[0][1 << 30].length);
        attemptKind("by reflection", () -> Array.newInstance(double.class, 1 << 29));
        attemptKind("by copying", () -> Arrays.copyOf(new String[1], 1 << 30).length);
        attemptKind("a small one afterwards", () -> new byte[1000].length);
    }
}
