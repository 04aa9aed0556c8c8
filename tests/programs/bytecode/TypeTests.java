// instanceof, checkcast and their reflective twins agree on classes, interfaces and arrays.
package bytecode;

import static support.Report.show;

import java.io.Serializable;
import support.Row;

public class TypeTests {
    interface Top {}
    interface Side extends Top {}
    static class C1 {}
    static class C2 extends C1 {}
    static class C3 extends C2 implements Side {}
    static class C4 extends C3 {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 {}
    static class C8 extends C7 {}
    static class C9 extends C8 {}
    // These lie deeper than the table of ancestors that a VM usually keeps.
    static class C10 extends C9 {}
    static class Cousin extends C9 {}

    static final Object[] VALUES = {
        null, new Object(), "text", new C2(), new C3(), new C9(), new C10(), new Cousin(), new int[0],
        new byte[0], new boolean[0], new int[0][], new Object[0], new Object[0][], new C10[0], new Side[0],
        new Cousin[0][], new Cloneable[0],
    };

    static boolean casts(Object value) {
        try {
            return (Top[]) value == value;
        } catch (ClassCastException expected) {
            return false;
        }
    }

    public static void main(String[] args) {
        for (Object v : VALUES) {
            Row row = new Row(v == null ? "null" : v.getClass().getName());
            row.add(v instanceof Object).add(v instanceof C3).add(v instanceof C9).add(v instanceof C10);
            row.add(v instanceof Top).add(v instanceof Cloneable).add(v instanceof Serializable);
            row.add(v instanceof int[]).add(v instanceof byte[]).add(v instanceof Object[]);
            row.add(v instanceof Object[][]).add(v instanceof C9[]).add(v instanceof Top[][]);
            row.add(v instanceof Cloneable[]).add(casts(v));
            for (int i = 1; i < VALUES.length; i++) {
                Class<?> type = VALUES[i].getClass();
                row.add(type.isInstance(v)).add(v != null && v.getClass().isAssignableFrom(type));
            }
            row.print();
        }
        show("primitives", int.class.isAssignableFrom(int.class), long.class.isAssignableFrom(int.class),
                Object.class.isAssignableFrom(int.class), Object.class.isAssignableFrom(Top.class));
    }
}
