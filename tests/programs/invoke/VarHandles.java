// VarHandles read, write and update fields, elements and byte views atomically, without touching neighbours.
package invoke;

import static support.Report.attemptKind;
import static support.Report.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

public class VarHandles {
    static long wide;
    byte before = -1;
    byte middle;
    byte after = -1;
    double real = Double.NaN;
    String text = "old";
    final int frozen = 1;

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandles it = new VarHandles();
        VarHandle wideHandle = lookup.findStaticVarHandle(VarHandles.class, "wide", long.class);
        show("static", (long) wideHandle.getAndAdd(1L << 40), wideHandle.compareAndSet(0L, 1L),
                (long) wideHandle.getAndBitwiseOr(3L), (long) wideHandle.getAcquire());
        VarHandle middle = lookup.findVarHandle(VarHandles.class, "middle", byte.class);
        show("byte", middle.compareAndSet(it, (byte) 0, (byte) 127), (byte) middle.getAndAdd(it, (byte) 1),
                it.before, it.middle, it.after);
        VarHandle real = lookup.findVarHandle(VarHandles.class, "real", double.class);
        show("compared as bits", real.compareAndSet(it, Double.NaN, -0.0), real.compareAndSet(it, 0.0, 1.0));
        VarHandle text = lookup.findVarHandle(VarHandles.class, "text", String.class);
        show("reference", (String) text.compareAndExchange(it, new String("old"), "no"),
                (String) text.getAndSet(it, "new"), it.text);
        attemptKind("null holder", () -> (String) text.get((VarHandles) null));
        attemptKind("wrong type", () -> text.set(it, 1));
        attemptKind("final", () -> lookup.findVarHandle(VarHandles.class, "frozen", int.class).set(it, 2));

        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class);
        Object[] strings = new String[2];
        objects.setRelease(strings, 1, "stored");
        show("elements", strings);
        attemptKind("wrong element", () -> objects.setVolatile(strings, 0, (Object) 1));
        attemptKind("out of bounds", () -> objects.setVolatile(strings, 2, (Object) ""));

        byte[] bytes = new byte[16];
        VarHandle longs = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        longs.set(bytes, 3, 0x0102030405060708L);
        show("view", bytes, (long) longs.get(bytes, 8));
        // Before JDK 22 this works only if the elements of a byte array start at a multiple of 8.
        attemptKind("atomic view", () -> (long) longs.getAndAdd(bytes, 0, 1L));
        attemptKind("misaligned atomic view", () -> (long) longs.getAndAdd(bytes, 4, 1L));
    }
}
