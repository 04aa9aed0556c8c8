// What real libraries do beyond the specification works as on HotSpot, and errors are worded as there.
package jni;

import static support.Report.attempt;
import static support.Report.show;

import support.Library;

public class Leniency {
    Leniency next = this;

    static native int walk(Leniency list, int steps);
    static native int walkInFrames(Leniency list, int steps);
    static native int leaveFrames();
    static native void carryOn();
    static native void provoke(int which);
    static native long useNewerFunctions(Object thread, String text);
    static native float spill(int a, long b, int c, Object d, byte e, float f, short g, String h, char i);
    static native void unbound(int[] numbers, String text);

    public static void main(String[] args) throws Exception {
        Library.load("programs");
        // These make more references than a thread has room for, unless the deleted ones are used again.
        show("walk", walk(new Leniency(), 5_000_000), walkInFrames(new Leniency(), 5_000_000));
        show("frames left open", leaveFrames(), leaveFrames());
        attempt("carrying on", () -> carryOn());
        for (int i = 0; i < 12; i++) {
            int which = i;
            attempt("error " + i, () -> provoke(which));
        }
        attempt("unbound", () -> unbound(null, null));
        show("on the stack", spill(1, 2, 3, null, (byte) -5, 6.5f, (short) -7, "eight", '\u9000'));
        show("platform thread", useNewerFunctions(Thread.currentThread(), "caf\u00e9\u0800"));
        if (Runtime.version().feature() < 21) return;
        Object virtual =
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, new Thread());
        show("virtual thread", useNewerFunctions(virtual, ""));
    }
}
