// Strings cross to C and back in UTF-16 and modified UTF-8, and direct buffers share C's memory.
package jni;

import static support.Report.show;

import java.nio.ByteBuffer;
import support.Library;

public class StringsAndBuffers {
    static native String[] roundTrips(String text);
    static native ByteBuffer wrap();
    static native void describe(Object buffer);

    public static void main(String[] args) {
        Library.load("programs");
        for (String text : new String[] {"", "plain", "caf\u00e9", "a\0b", "\u07ff\u0800", "\ud83d\ude00",
                "x\udc00"}) {
            // Equality also fails if a Latin-1 string comes back stored as UTF-16.
            for (String copy : roundTrips(text)) show("  equal", copy.equals(text));
        }
        ByteBuffer wrapped = wrap();
        show("wrapped", wrapped.isDirect(), wrapped.capacity(), wrapped.get(1));
        describe(wrapped.put(2, (byte) 42).slice(2, 3));
        describe(ByteBuffer.allocate(4));
        describe("not a buffer");
    }
}
