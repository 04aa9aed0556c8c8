// With a null base, Unsafe reads, writes, copies and updates memory outside the heap.
// Options: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
package memory;

import static support.Report.attemptKind;
import static support.Report.show;

import jdk.internal.misc.Unsafe;
import support.Layout;

public class UnsafeOffTheHeap {
    public static void main(String[] args) throws Exception {
        Unsafe unsafe = Unsafe.getUnsafe();
        show("machine", unsafe.addressSize(), unsafe.pageSize(), unsafe.isBigEndian(),
                unsafe.unalignedAccess());
        long block = unsafe.allocateMemory(32);
        unsafe.setMemory(block, 32, (byte) 0x80);
        unsafe.putLong(block, 0x0102030405060708L);
        unsafe.putDouble(block + 16, -2.5);
        unsafe.copyMemory(block, block + 3, 9);
        block = unsafe.reallocateMemory(block, 1 << 20);
        show("read", unsafe.getByte(block + 31), unsafe.getChar(block + 30), unsafe.getShort(block + 30),
                unsafe.getInt(block + 4), unsafe.getDouble(block + 16), unsafe.getAddress(block));
        show("atomic", unsafe.compareAndSetInt(null, block + 24, 0x80808080, 5),
                unsafe.getAndAddLong(null, block + 24, 1));
        long[] copy = new long[4];
        unsafe.copyMemory(null, block, copy, Layout.firstElement(long[].class), 32);
        show("copied in", copy);
        unsafe.freeMemory(block);
        show("nothing", unsafe.allocateMemory(0));
        attemptKind("too much", () -> unsafe.allocateMemory(1L << 60));
    }
}
