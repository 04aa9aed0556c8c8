// java.lang.reflect.Array creates, reads and writes arrays, widening primitives but never narrowing them.
package arrays;

import static support.Report.attemptKind;

import java.lang.reflect.Array;

public class ReflectiveArrays {
    public static void main(String[] args) {
        Object[] values = {true, (byte) -1, 'c', (short) -2, 3, 4L, 5f, 6d, "text", null};
        for (Class<?> type : new Class<?>[] {boolean.class, byte.class, char.class, short.class, int.class,
                long.class, float.class, double.class, String.class}) {
            Object array = Array.newInstance(type, 1);
            for (Object value : values) {
                attemptKind(type + " takes " + value, () -> {
                    Array.set(array, 0, value);
                    return array;
                });
            }
            attemptKind("setShort", () -> Array.setShort(array, 0, (short) -9));
            attemptKind("getInt", () -> Array.getInt(array, 0));
            attemptKind("getDouble", () -> Array.getDouble(array, 0));
            attemptKind("beyond the end", () -> Array.get(array, 1));
        }
        attemptKind("two dimensions", () -> Array.newInstance(int[].class, 2, 1));
        attemptKind("no dimensions", () -> Array.newInstance(int.class));
        attemptKind("255 dimensions", () -> Array.newInstance(int.class, new int[255]).getClass().getName());
        attemptKind("256 dimensions", () -> Array.newInstance(int[].class, new int[255]));
        attemptKind("void", () -> Array.newInstance(void.class, 1));
        attemptKind("null type", () -> Array.newInstance(null, 1));
        attemptKind("length of no array", () -> Array.getLength("text"));
        attemptKind("length of null", () -> Array.getLength(null));
    }
}
