// Every Call and NewObject function, in its three forms, passes its arguments and picks the right method.
package jni;

import static support.Report.attemptKind;
import static support.Report.show;

import support.Library;

public class CallsIntoJava {
    static class Base {
        boolean instance(boolean value) { return !value; }
        byte instance(byte value) { return ++value; }
        char instance(char value) { return ++value; }
        short instance(short value) { return ++value; }
        int instance(int value) { return ++value; }
        long instance(long value) { return ++value; }
        float instance(float value) { return ++value; }
        double instance(double value) { return ++value; }
        Object instance(Object value) { return "base " + value; }
        void instance() { show("base"); }

        static boolean fixed(boolean value) { return value; }
        static byte fixed(byte value) { return value; }
        static char fixed(char value) { return value; }
        static short fixed(short value) { return value; }
        static int fixed(int value) { return value; }
        static long fixed(long value) { return value; }
        static float fixed(float value) { return value; }
        static double fixed(double value) { return value; }
        static Object fixed(Object value) { return value; }
        static void fixed() { show("static"); }
    }

    static class Derived extends Base implements Runnable {
        Derived(byte b, float f, long j, Object o, double d, char c, boolean z) {
            show("constructed", b, f, j, o, d, c, z);
        }

        int instance(int value) { return 0; }
        Object instance(Object value) { return "derived " + value; }
        void instance() { show("derived"); }
        public void run() { show("through an interface"); }
    }

    static native void callEverything(Class<?> base, Class<?> derived);
    static native int descend(int depth);

    static int descendInJava(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public static void main(String[] args) {
        Library.load("programs");
        callEverything(Base.class, Derived.class);
        show("back and forth", descend(100));
        attemptKind("without end", () -> descend(-1));
    }
}
