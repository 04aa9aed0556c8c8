// Native methods are found by short, long and escaped names or by registration, and get every argument.
package jni;

import static support.Report.attemptKind;
import static support.Report.show;

import support.Library;

public class Binding {
    /** There are more integers and more floating-point values than any calling convention has registers. */
    native double many(byte b, double d1, char c, float f1, short s, double d2, boolean z, float f2, long j1,
            double d3, String text, float f3, int i, double d4, long j2, float f4, byte spilledByte,
            float spilledFloat, Object nothing, double spilledDouble, char spilledChar, int[] array);

    static native boolean echo(boolean value);
    static native byte echo(byte value);
    static native char echo(char value);
    static native short echo(short value);
    static native int echo(int value);
    static native long echo(long value);
    static native float echo(float value);
    static native double echo(double value);
    static native Object echo(String[] value);
    static native int under_score$\u00e9();
    static synchronized native boolean holdsItsClass();
    static native int registered(int value);
    static native void register(int version);

    public static void main(String[] args) {
        attemptKind("before loading", () -> echo(1));
        Library.load("programs");
        Library.load("programs");
        attemptKind("no such library", () -> Library.load("absent"));
        show("many", new Binding().many((byte) -1, 1.5, '\uffff', 2.5f, (short) -3, 3.5, true, 4.5f, 1L << 40,
                5.5, "text", 6.5f, -7, 7.5, Long.MIN_VALUE, 8.5f, (byte) -9, 9.5f, null, 10.5, '\u8000',
                new int[11]));
        show("echo", echo(true), echo(false), +echo((byte) -128), +echo('\uffff'), +echo((short) -2),
                echo(-3),
                echo(Long.MIN_VALUE), echo(-0f), echo(Double.MIN_VALUE), echo(args) == args, echo(null));
        show("escaped", under_score$\u00e9());
        show("synchronized", holdsItsClass(), Thread.holdsLock(Binding.class));
        for (int version = 0; version < 4; version++) {
            register(version);
            attemptKind("registration " + version, () -> registered(10));
        }
    }
}
