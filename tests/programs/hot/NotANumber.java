// The optimiser keeps the meaning of NaN, the infinities and -0.0, in constants and in values that come late.
// Across: dispatch translation
package hot;

import static support.Report.show;

import support.Edges;
import support.Hot;
import support.Row;

public class NotANumber {
    /** Each test is a branch of its own, which the optimiser may invert, merge or leave out. */
    static int compare(double a, double b) {
        int bits = 0;
        if (a < b) bits |= 1;
        if (a >= b) bits |= 2;
        if (!(a > b)) bits |= 4;
        if (a == a) bits |= 8;
        if ((float) a <= (float) b) bits |= 16;
        if (!((float) a >= (float) b)) bits |= 32;
        if (a != b) bits |= 64;
        return bits;
    }

    static long cast(double value) {
        return (int) value + 3 * (long) value + 5L * (int) (float) value + 7 * (long) (float) value;
    }

    /** These would be identities for integers. */
    static Row simplify(double value) {
        return new Row("simplify").add(value - value).add(value * 0).add(value / value).add(value + 0)
                .add(0 - value).add(Math.min(value, 0.0)).add(Math.max(-0.0, value));
    }

    /** A loop's test is moved to its end, and so inverted. */
    static int countUpTo(double limit) {
        int rounds = 0;
        for (double at = 0; at < limit && rounds < 5; at++) rounds++;
        for (float at = 0; !(at >= limit) && rounds < 9; at++) rounds++;
        return rounds;
    }

    /** javac leaves these alone, and the optimiser sees constants once it has inlined the calls. */
    static long[] ofConstants() {
        return new long[] {compare(Double.NaN, 1), compare(1, Double.NaN), compare(0.0, -0.0), cast(Double.NaN),
            cast(Double.POSITIVE_INFINITY), cast(Double.NEGATIVE_INFINITY), cast(0x1p31), cast(0x1p63)};
    }

    static void heat(double[] values) {
        for (int turn = 0; turn < Hot.TIMES; turn++) {
            double value = values[turn % values.length];
            compare(value, values[turn / values.length % values.length]);
            cast(value);
            countUpTo(value);
            if (turn % 16 == 0) simplify(value);
        }
    }

    static void showEdges() {
        for (double a : Edges.DOUBLES) {
            Row row = simplify(a).add(cast(a)).add(countUpTo(a));
            for (double b : Edges.DOUBLES) row.add(compare(a, b));
            row.print();
        }
    }

    public static void main(String[] args) throws Throwable {
        heat(new double[] {1, 2.5, 7});
        showEdges();
        heat(Edges.DOUBLES);
        showEdges();
        show("constants", Hot.repeat(NotANumber::ofConstants));
    }
}
