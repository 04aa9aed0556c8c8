// Library methods that a VM is likely to replace with its own code keep their edge cases.
package library;

import static support.Report.attempt;
import static support.Report.show;

import java.util.Arrays;
import support.Edges;
import support.Row;

public class Intrinsics {
    static void numbers() {
        for (int i : Edges.INTS) {
            Row row = new Row("int").add(Math.abs(i)).add(Math.min(i, 32)).add(Math.max(i, -1))
                    .add(Integer.bitCount(i));
            row.add(Integer.numberOfLeadingZeros(i)).add(Integer.numberOfTrailingZeros(i));
            row.add(Integer.reverseBytes(i)).add(Integer.rotateLeft(i, i)).add(Float.intBitsToFloat(i))
                    .print();
        }
        for (long l : Edges.LONGS) {
            Row row = new Row("long").add(Math.abs(l)).add(Long.bitCount(l))
                    .add(Long.numberOfLeadingZeros(l));
            row.add(Long.numberOfTrailingZeros(l)).add(Long.reverseBytes(l)).add(Math.multiplyHigh(l, -l))
                    .print();
        }
        // Math's sin, log and the like may differ in the last bit between VMs, so StrictMath's stand in.
        for (double d : Edges.DOUBLES) {
            Row row = new Row("double").add(Math.abs(d)).add(Math.sqrt(d)).add(Math.floor(d))
                    .add(Math.ceil(d));
            row.add(Math.rint(d)).add(Math.round(d)).add(Math.min(d, 0.0)).add(Math.max(-0.0, d));
            row.add(Math.min((float) d, -0f)).add(Math.abs((float) d)).add(StrictMath.sin(d));
            row.add(StrictMath.log(d)).add(StrictMath.pow(d, -1.5)).add(Math.pow(d, 0)).print();
        }
        show("special values", Math.pow(1, Double.NaN), Math.pow(-1, Double.POSITIVE_INFINITY), Math.log(-1),
                Math.log10(1000), Math.sin(-0.0), Math.exp(Double.NEGATIVE_INFINITY));
        attempt("exact", () -> Math.multiplyExact(Long.MIN_VALUE, -1L));
    }

    static void strings() {
        String[] texts = {"", "a", "abcdefgh", "abcdefghi", "abcdefgh\u00e9", "abcdefgh\u20ac",
                "\u0161bcdefgh"};
        for (String text : texts) {
            Row row = new Row("text").add(text.hashCode()).add(text.indexOf('a'))
                    .add(text.indexOf('\u20ac', -1));
            for (String other : texts) {
                row.add(text.equals(other)).add(text.compareTo(other)).add(text.indexOf(other));
            }
            row.add(Arrays.hashCode(text.getBytes(java.nio.charset.StandardCharsets.UTF_8))).print();
            attempt("charAt", () -> text.charAt(8));
        }
    }

    static void arrays() {
        Row row = new Row("mismatch");
        for (int at = 0; at < 19; at++) {
            byte[] bytes = new byte[19];
            long[] longs = new long[19];
            Arrays.fill(bytes, at, 19, (byte) -1);
            longs[at] = Long.MIN_VALUE;
            row.add(Arrays.mismatch(bytes, new byte[18])).add(Arrays.compare(longs, new long[19]));
        }
        row.print();
        show("NaN equals itself",
                Arrays.equals(new float[] {0, Float.NaN}, new float[] {0, Float.intBitsToFloat(-1)}));
    }

    public static void main(String[] args) {
        numbers();
        strings();
        arrays();
    }
}
