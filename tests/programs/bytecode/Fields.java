// Fields of every type start at zero, keep their values and do not overlap, across a class hierarchy.
package bytecode;

import static support.Report.show;

public class Fields {
    static class Base {
        static byte staticByte;
        static long staticLong;
        byte b;
        long j;
        char c;
        String hidden = "base";
    }

    static class Middle extends Base {
        boolean z;
        volatile double d;
        short s;
        String hidden = "middle";
    }

    static class Leaf extends Middle {
        static boolean staticBoolean;
        static char staticChar;
        static short staticShort;
        static volatile int staticInt;
        static float staticFloat;
        static double staticDouble;
        static Object staticObject;
        volatile byte last;
        float f;
        int i;
        volatile Object o;

        void print(String label) {
            show(label, b, j, c, z, d, s, last, f, i, o, hidden, ((Base) this).hidden);
            show(label, staticByte, staticLong, staticBoolean, staticChar, staticShort, staticInt,
                    staticFloat, staticDouble, staticObject);
        }

        void fill(long bits) {
            staticByte = b = (byte) bits;
            staticLong = j = bits;
            staticChar = c = (char) bits;
            staticBoolean = z = bits < 0;
            staticDouble = d = bits;
            staticShort = s = (short) bits;
            last = (byte) ~bits;
            staticFloat = f = bits;
            staticInt = i = (int) bits;
            staticObject = o = Long.toHexString(bits);
        }
    }

    public static void main(String[] args) {
        Leaf leaf = new Leaf();
        leaf.print("fresh");
        for (long bits : new long[] {-1, 0x0102030405060708L, 0x8000000080008080L, 0}) {
            leaf.fill(bits);
            leaf.print("filled");
        }
        Leaf.staticLong = 42;
        show("an inherited static is one variable", Base.staticLong);
    }
}
