// Int arithmetic wraps, masks shift counts and divides towards zero, for variables and constants alike.
package bytecode;

import support.Edges;
import support.Row;

public class IntArithmetic {
    public static void main(String[] args) {
        for (int a : Edges.INTS) {
            for (int b : Edges.INTS) withVariables(a, b);
            withConstants(a);
        }
    }

    static void withVariables(int a, int b) {
        Row row = new Row(a + " " + b).add(a + b).add(a - b).add(a * b).add(a & b).add(a | b).add(a ^ b);
        row.add(a << b).add(a >> b).add(a >>> b);
        row.add(a == b).add(a != b).add(a < b).add(a <= b).add(a > b).add(a >= b);
        if (b != 0) row.add(a / b).add(a % b);
        row.print();
    }

    static void withConstants(int a) {
        Row row = new Row(a + " and constants").add(-a).add(~a).add(a + 1).add(1 - a).add(a - -32768);
        row.add(a - Integer.MIN_VALUE).add(a * -1).add(a * 65537).add(a & 0xff).add(a | -256).add(a ^ 40000);
        row.add(a / -1).add(a % -1).add(a / 1).add(a / 8).add(a % 8).add(a / -7).add(a % -7);
        row.add(a / Integer.MIN_VALUE).add(a % Integer.MIN_VALUE);
        row.add(a << 33).add(a >> -1).add(a >>> 32).add(1 << a).add(-8 >> a).add(-8 >>> a);
        row.add(a == 0).add(a != 0).add(a < 0).add(a <= 0).add(a > 0).add(a >= 0);
        row.add(32 < a).add(32 <= a).add(a < 32).add(a >= 65535).add(a > Integer.MIN_VALUE).print();
    }
}
