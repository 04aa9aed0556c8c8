// Conversions saturate, turn NaN into zero, and round only once.
// Across: dispatch translation
package bytecode;

import support.Edges;
import support.Row;

public class Conversions {
    public static void main(String[] args) {
        for (int i : Edges.INTS) {
            Row row = new Row("int").add(i).add((byte) i).add((char) i).add((short) i);
            row.add((float) i).add((double) i).add((char) (byte) i).print();
        }
        for (long l : Edges.LONGS) new Row("long").add(l).add((int) l).add((float) l).add((double) l).print();
        for (float f : Edges.FLOATS) {
            for (float near : new float[] {f, -f, Math.nextDown(f), Math.nextUp(f)}) from(near);
        }
        for (double d : Edges.DOUBLES) {
            for (double near : new double[] {d, -d, Math.nextDown(d), Math.nextUp(d)}) from(near);
        }
        int payload = Float.floatToRawIntBits(Float.intBitsToFloat(0x7fc12345));
        long widePayload = Double.doubleToRawLongBits(Double.longBitsToDouble(0xfff8000000012345L));
        new Row("a NaN keeps its payload when moved").add(payload).add(widePayload).print();
    }

    static void from(float f) {
        new Row("float").add(f).add((int) f).add((long) f).add((double) f).add((byte) f).add((char) f)
                .print();
    }

    static void from(double d) {
        new Row("double").add(d).add((int) d).add((long) d).add((float) d).add((short) d).print();
    }
}
