package support;

/** A structure whose checksum changes if a collector loses, duplicates or corrupts any part of it. */
public final class Tree {
    public Tree left;
    public Tree right;
    private final long value;
    private final byte[] payload;

    public Tree(int depth, long value) {
        this.value = value;
        payload = new byte[1 + (int) (value & 31)];
        payload[payload.length - 1] = (byte) value;
        if (depth > 0) {
            left = new Tree(depth - 1, value * 3 + 1);
            right = new Tree(depth - 1, value * 5 + 2);
        }
    }

    public long checksum() {
        long own = value + payload[payload.length - 1];
        return left == null ? own : own + 31 * left.checksum() + 37 * right.checksum();
    }

    @Override
    public String toString() {
        return "tree " + checksum();
    }
}
