package support;

/** One line of a large table of numbers. Floating-point values appear as bits, which is exact and fast. */
public final class Row {
    private final StringBuilder line = new StringBuilder();

    public Row(String label) {
        line.append(label).append(':');
    }

    public Row add(long value) {
        line.append(' ').append(value);
        return this;
    }

    public Row add(boolean value) {
        line.append(value ? " T" : " F");
        return this;
    }

    public Row add(float value) {
        line.append(" f").append(Integer.toHexString(Float.floatToIntBits(value)));
        return this;
    }

    public Row add(double value) {
        line.append(" d").append(Long.toHexString(Double.doubleToLongBits(value)));
        return this;
    }

    public void print() {
        System.out.println(line);
    }
}
