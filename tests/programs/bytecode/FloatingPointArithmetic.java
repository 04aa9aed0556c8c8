// Floating-point arithmetic follows IEEE 754, and every comparison with NaN but != is false.
// Across: dispatch translation
package bytecode;

import support.Edges;
import support.Row;

public class FloatingPointArithmetic {
    public static void main(String[] args) {
        for (float a : Edges.FLOATS) {
            for (float b : Edges.FLOATS) floats(a, b);
            new Row("float and constants").add(-a).add(0 - a).add(a + 0).add(a * 0).add(a * 2).print();
        }
        for (double a : Edges.DOUBLES) {
            for (double b : Edges.DOUBLES) doubles(a, b);
            new Row("double and constants").add(-a).add(0 - a).add(a + 0).add(a * 0).add(1 / a).print();
        }
        // A fused multiply-add would keep the low bits that two separate roundings lose.
        double x = 1 + 0x1p-30;
        float y = 1 + 0x1p-13f;
        new Row("not fused").add(x * x - 1).add(Math.fma(x, x, -1)).add(y * y - 1).print();
    }

    // A negated comparison makes javac choose the other of fcmpl and fcmpg with the same branch.
    static void floats(float a, float b) {
        Row row = new Row("float").add(a).add(b).add(a + b).add(a - b).add(a * b).add(a / b).add(a % b);
        row.add(a == b).add(a != b).add(a < b).add(a <= b).add(a > b).add(a >= b);
        row.add(!(a < b)).add(!(a <= b)).add(!(a > b)).add(!(a >= b)).print();
    }

    static void doubles(double a, double b) {
        Row row = new Row("double").add(a).add(b).add(a + b).add(a - b).add(a * b).add(a / b).add(a % b);
        row.add(a == b).add(a != b).add(a < b).add(a <= b).add(a > b).add(a >= b);
        row.add(!(a < b)).add(!(a <= b)).add(!(a > b)).add(!(a >= b)).print();
    }
}
