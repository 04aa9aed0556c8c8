// Every field and array function reads and writes the right bytes, and checks its bounds.
package jni;

import static support.Report.show;

import support.Library;

public class FieldsAndArrays {
    static class Base {
        boolean ownBoolean;
        byte ownByte = 1;
        char ownChar = 2;
        short ownShort = 3;
        int ownInt = 4;
        long ownLong = 5;
        float ownFloat = 6;
        double ownDouble = 7;
        Object ownObject = "own";

        static boolean staticBoolean;
        static byte staticByte = 11;
        static char staticChar = 12;
        static short staticShort = 13;
        static int staticInt = 14;
        static long staticLong = 15;
        static float staticFloat = 16;
        static double staticDouble = 17;
        static Object staticObject = "static";
    }

    static class Derived extends Base {}

    static native void exchangeFields(Base holder);
    static native void useArrays();

    public static void main(String[] args) {
        Library.load("programs");
        Base it = new Derived();
        exchangeFields(it);
        show("own", it.ownBoolean, it.ownByte, it.ownChar, it.ownShort, it.ownInt, it.ownLong, it.ownFloat,
                it.ownDouble, it.ownObject);
        show("static", Base.staticBoolean, Base.staticByte, Base.staticChar, Base.staticShort, Base.staticInt,
                Base.staticLong, Base.staticFloat, Base.staticDouble, Base.staticObject);
        useArrays();
    }
}
