package support;

/** The values at which arithmetic most often goes wrong. */
public final class Edges {
    public static final int[] INTS = {
        0, 1, -1, 2, -7, 31, 32, 33, 127, 128, -129, 32768, 65535, 0x12345678, Integer.MAX_VALUE,
        Integer.MIN_VALUE,
    };
    public static final long[] LONGS = {
        0, 1, -1, -7, 63, 64, 65, 1L << 31, -(1L << 31), 1L << 32, (1L << 53) + 1, 0x4000004000000001L,
        0x123456789abcdef0L, Long.MAX_VALUE, Long.MIN_VALUE,
    };
    public static final float[] FLOATS = {
        0f, -0f, 1f, 2f, -1.5f, 0.1f, 0x1p24f, 0x1p31f, -0x1p63f, Float.MIN_VALUE, Float.MAX_VALUE,
        Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN,
    };
    public static final double[] DOUBLES = {
        0d, -0d, 1d, -1.5, 0.1, 2147483647.5, -2147483649d, 0x1p63, 0x1.000001p0, Double.MIN_VALUE,
        Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };

    private Edges() {}
}
