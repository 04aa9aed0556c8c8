// Long arithmetic keeps all 64 bits, for variables and constants alike.
package bytecode;

import support.Edges;
import support.Row;

public class LongArithmetic {
    public static void main(String[] args) {
        for (long a : Edges.LONGS) {
            for (long b : Edges.LONGS) withVariables(a, b);
            withConstants(a);
        }
    }

    static void withVariables(long a, long b) {
        Row row = new Row(a + " " + b).add(a + b).add(a - b).add(a * b).add(a & b).add(a | b).add(a ^ b);
        row.add(a << b).add(a >> b).add(a >>> b);
        row.add(a == b).add(a != b).add(a < b).add(a <= b).add(a > b).add(a >= b);
        if (b != 0) row.add(a / b).add(a % b);
        row.print();
    }

    static void withConstants(long a) {
        Row row = new Row(a + " and constants").add(-a).add(~a).add(a + 1).add(1 - a).add(a + 0x80000000L);
        row.add(a - Integer.MIN_VALUE).add(a * 0x100000001L).add(a & 0xffffffffL).add(a & -256).add(a | -2);
        row.add(a / -1).add(a % -1).add(a / 8).add(a % 8).add(a / Long.MIN_VALUE).add(a % Long.MIN_VALUE);
        row.add(a << 32).add(a << 65).add(a >> -1).add(a >>> 64).add(1L << a).add(-8L >>> a);
        row.add(a == 0).add(a < 0).add(0 < a).add(a == 1L << 32).add(a >= Long.MAX_VALUE).print();
    }
}
