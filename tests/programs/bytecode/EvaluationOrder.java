// A value on the operand stack is a copy: changing the variable that it came from does not change it.
package bytecode;

import static support.Report.show;

public class EvaluationOrder {
    static int shared;
    long wide;
    EvaluationOrder next;

    static int bump() {
        return ++shared;
    }

    static void locals(int i, long l, double d, boolean yes) {
        show("increments", i + i++ + i, i++ - ++i, i * (i += 1000) - i, i);
        i = i++;
        show("assigned its old value", i);
        show("stores", i - (i = 7), l - (l = 9) + l++, d / (d = 4) + d--, i, l, d);
        show("across a branch", i + (yes ? i = 100 : i++) + i, l + (yes ? l++ : (l = 3)) + l);
        int j = 5;
        j = i + 0 * (i = j);
        show("exchanged", i, j);
        String text = "old";
        show("references", text.concat(text = "new"), text);
    }

    static void arrays() {
        int[] a = {0, 1, 2, 3};
        int[] original = a;
        int i = 1;
        a[i] = i = 3;
        a[i--] += a[i--]++;
        a[0] = (a = new int[] {7})[0];
        long[] longs = {1L << 40};
        byte[] bytes = {127};
        show("arrays", original, a, i, longs[0]++ + longs[0], bytes[0]++, bytes[0] >>>= 1);
    }

    static void fields() {
        show("statics", shared + bump() + shared, shared += bump(), shared);
        EvaluationOrder first = new EvaluationOrder();
        EvaluationOrder cursor = first;
        cursor.next = cursor = new EvaluationOrder();
        show("fields", first.next == cursor, cursor.next, first.wide++ + (first.wide = 50) + first.wide--);
    }

    public static void main(String[] args) {
        locals(1, 1L << 33, 2, true);
        locals(Integer.MAX_VALUE, -1, -0.0, false);
        arrays();
        fields();
    }
}
