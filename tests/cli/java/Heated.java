import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes some methods hot, and then breaks what the optimiser has assumed about them. */
public class Heated {
    static class Shape {
        int sides() { return 3; }
    }

    static class Square extends Shape {
        @Override
        int sides() { return 4; }
    }

    static int twice(Shape shape) { return 2 * shape.sides(); }

    static long loop(Shape shape, int times) {
        long sum = 0;
        for (int i = 0; i < times; i++) sum += twice(shape) + (i == times - 2 ? 1 : 0);
        return sum;
    }

    static int product(int a, int b) { return a * b + 1; }

    public static void main(String[] args) throws Exception {
        if (args.length > 0 && args[0].equals("products")) {
            for (int i = Integer.parseInt(args[1]); i > 0; i--) product(i, i);
            return;
        }
        Shape first = new Shape();
        long sum = loop(first, 100_000);
        sum += loop((Shape) Class.forName("Heated$Square").getDeclaredConstructor().newInstance(), 100_000);
        System.out.println(sum);
        if (args.length > 0 && args[0].equals("threads")) {
            for (String id : new File("/proc/self/task").list()) {
                System.out.print(Files.readString(Path.of("/proc/self/task", id, "comm")));
            }
        } else if (args.length > 0) {
            System.out.print(Files.readString(Path.of("/proc/self/maps")));
        }
    }
}
