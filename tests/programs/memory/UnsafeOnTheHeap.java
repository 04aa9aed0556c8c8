// Unsafe's offsets are true byte offsets, and its accesses agree with the bytecodes'.
// Options: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
package memory;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;
import support.Layout;

public class UnsafeOnTheHeap {
    static final Unsafe U = Unsafe.getUnsafe();

    static class Sample {
        static long global = 5;
        boolean z = true;
        long j = 1;
        byte b = 1;
        double d = 1;
        char c = 1;
        int i = 1;
        short s = 1;
        float f = 1;
        Object o = "constructed";

        void print(String label) {
            show(label, z, j, b, d, c, i, s, f, o);
        }
    }

    static long at(String name) {
        return U.objectFieldOffset(Sample.class, name);
    }

    static long base(Object array) throws Exception {
        return Layout.firstElement(array.getClass());
    }

    public static void main(String[] args) throws Exception {
        show("initialised", !U.shouldBeInitialized(Sample.class));
        Sample it = (Sample) U.allocateInstance(Sample.class);
        show("initialised", !U.shouldBeInitialized(Sample.class));
        it.print("no constructor");
        show("aligned", at("j") % 8, at("d") % 8, at("i") % 4, at("f") % 4, at("c") % 2, at("s") % 2);
        U.putBoolean(it, at("z"), true);
        U.putLongVolatile(it, at("j"), Long.MIN_VALUE);
        U.putByte(it, at("b"), (byte) -1);
        U.putDouble(it, at("d"), -0.5);
        U.putCharVolatile(it, at("c"), '\uffff');
        U.putInt(it, at("i"), -2);
        U.putShort(it, at("s"), (short) -3);
        U.putFloatVolatile(it, at("f"), 1.5f);
        U.putReference(it, at("o"), "stored");
        it.print("written");
        show("read", U.getBooleanVolatile(it, at("z")), U.getLong(it, at("j")),
                U.getByteVolatile(it, at("b")),
                U.getDoubleVolatile(it, at("d")), U.getChar(it, at("c")), U.getIntVolatile(it, at("i")),
                U.getShortVolatile(it, at("s")), U.getFloat(it, at("f")),
                U.getReferenceVolatile(it, at("o")));
        show("atomic", U.compareAndSetInt(it, at("i"), 0, 1), U.compareAndExchangeInt(it, at("i"), -2, 7),
                U.compareAndExchangeLong(it, at("j"), 0, 1), U.getAndAddLong(it, at("j"), -1),
                U.compareAndSetShort(it, at("s"), (short) -3, (short) 4),
                U.getAndAddByte(it, at("b"), (byte) 2),
                U.compareAndExchangeReference(it, at("o"), "stored", null));
        it.print("updated");
        Field global = Sample.class.getDeclaredField("global");
        show("static", U.getAndAddLong(U.staticFieldBase(global), U.staticFieldOffset(global), 1),
                Sample.global);

        byte[] bytes = new byte[20];
        int[] ints = {0x01020304, 0x05060708, -1};
        U.setMemory(bytes, base(bytes) + 1, 18, (byte) 9);
        U.copyMemory(ints, base(ints), bytes, base(bytes) + 3, 7);
        U.copySwapMemory(ints, base(ints), bytes, base(bytes) + 11, 8, 4);
        show("arrays", bytes, U.getLongUnaligned(bytes, base(bytes) + 5), U.arrayIndexScale(char[].class));
        attemptKind("abstract", () -> U.allocateInstance(Number.class));
        attemptKind("an array class", () -> U.allocateInstance(int[].class));
        attemptKind("no such field", () -> at("gone"));
        attempt("throwing", () -> U.throwException(new java.io.IOException("checked")));
    }
}
