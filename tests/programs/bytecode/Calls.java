// Each kind of call passes mixed arguments in order and reaches the right method.
package bytecode;

import static support.Report.show;

public class Calls {
    interface Shape {
        long mix(byte b, long j, float f, Object o, double d, char c);
    }

    interface Named {
        String name();
    }

    abstract static class Base implements Shape, Named {
        public long mix(byte b, long j, float f, Object o, double d, char c) {
            show(name() + " " + secret(), b, j, f, o, d, c);
            return j - b;
        }

        private String secret() {
            return "base secret";
        }

        Object covariant() {
            return "object";
        }
    }

    static class Square extends Base {
        public String name() {
            return "square";
        }

        String secret() {
            return "square secret";
        }
    }

    static final class Tile extends Square {
        public String name() {
            return "tile of " + super.name();
        }

        public long mix(byte b, long j, float f, Object o, double d, char c) {
            return super.mix((byte) -b, ~j, -f, null, -d, c) + 1;
        }

        String covariant() {
            return "string";
        }
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static long rotate(int depth, long a, int b, double c) {
        return depth == 0 ? a + b + (long) c : a + rotate(depth - 1, b, (int) c, a) * 3 + b;
    }

    public static void main(String[] args) {
        // The receivers alternate, so that a site which remembers one class must notice the other.
        for (Base base : new Base[] {new Square(), new Tile(), new Square()}) {
            Shape shape = base;
            show("virtual", base.mix((byte) -5, 1L << 40, 1.5f, "text", -0.0, '\uffff'), base.covariant());
            show("interface", shape.mix((byte) 1, -1, 0f, 7, 1e300, 'a'), ((Named) shape).name());
            show("Object's method through an interface", shape.equals(base));
        }
        show("recursion", fibonacci(20), rotate(30, 1, 2, 3));
    }
}
