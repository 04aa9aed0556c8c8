// Heap and direct buffers agree in both byte orders, and collections give direct memory back.
// Options: -XX:MaxDirectMemorySize=4m
// Tags: collects
package memory;

import static support.Report.attemptKind;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class Buffers {
    static ByteBuffer fill(ByteBuffer buffer) {
        buffer.put((byte) -1).putShort((short) -2).putInt(0x01020304).putDouble(Math.PI).putChar('\u20ac');
        buffer.asLongBuffer().put(new long[] {1, -2, 3, Long.MIN_VALUE, 5, 6, 7});
        return buffer.clear();
    }

    public static void main(String[] args) {
        for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
            ByteBuffer heap = fill(ByteBuffer.allocate(80).order(order));
            ByteBuffer direct = fill(ByteBuffer.allocateDirect(80).order(order));
            short[] shorts = new short[12];
            direct.asShortBuffer().get(shorts);
            show(order.toString(), heap.array(), shorts, heap.equals(direct), direct.getDouble(7),
                    heap.mismatch(direct.put(77, (byte) 1)));
        }
        long total = 0;
        for (int i = 0; i < 16; i++) total += ByteBuffer.allocateDirect(1 << 20).capacity();
        show("four times the limit, a piece at a time", total);
        attemptKind("beyond the end", () -> ByteBuffer.allocateDirect(8).getLong(1));
    }
}
