package support;

import java.util.Arrays;

/** A growing sequence of bytes in the big-endian order of class files. */
final class Bytes {
    private byte[] data = new byte[64];
    private int size;

    int size() {
        return size;
    }

    Bytes u1(int value) {
        if (size == data.length) data = Arrays.copyOf(data, 2 * size);
        data[size++] = (byte) value;
        return this;
    }

    Bytes u2(int value) {
        return u1(value >> 8).u1(value);
    }

    Bytes u4(int value) {
        return u2(value >> 16).u2(value);
    }

    Bytes u8(long value) {
        return u4((int) (value >> 32)).u4((int) value);
    }

    Bytes append(Bytes other) {
        if (size + other.size > data.length) data = Arrays.copyOf(data, 2 * (size + other.size));
        System.arraycopy(other.data, 0, data, size, other.size);
        size += other.size;
        return this;
    }

    /** Appends a count and then the entries, which is how a class file stores most lists. */
    Bytes table(Iterable<Bytes> entries) {
        int start = size;
        int count = 0;
        u2(0);
        for (Bytes entry : entries) {
            append(entry);
            count++;
        }
        patch(start, 2, count);
        return this;
    }

    void patch(int position, int width, int value) {
        for (int i = 0; i < width; i++) data[position + i] = (byte) (value >> 8 * (width - 1 - i));
    }

    byte[] toArray() {
        return Arrays.copyOf(data, size);
    }
}
