/** Small methods to trace, list, record and profile. The first argument chooses which run. */
public class Traced {
    static final class Node {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static final class Broken {
        static int value = 1 / divide(0, 1);
    }

    static Node kept;
    static volatile long sink;

    static int f(int a, int b) {
        return a * b + 1;
    }

    static double wide(long a, double b, float c) {
        long[] cells = {a};
        long copy = cells[0]++;
        return copy + b / c;
    }

    static int divide(int a, int b) {
        return a / b;
    }

    static int guarded(int a) {
        try {
            return divide(a, 0);
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    static synchronized Node build(int count) {
        Node head = null;
        for (int i = 0; i < count; i++) {
            head = new Node(i, head);
        }
        return head;
    }

    static int survive() {
        Node node = new Node(7, null);
        System.gc();
        return node.value;
    }

    static void spin(int rounds) {
        for (int i = 0; i < rounds; i++) {
            sink = sink * 31 + i;
        }
    }

    static void light(int rounds) {
        spin(rounds);
    }

    static void heavy(int rounds) {
        spin(3 * rounds);
    }

    /** A second of CPU time gives enough samples on any machine, and uneven turns cannot keep step with them. */
    static void takeTurns() {
        java.util.Random random = new java.util.Random(1);
        while (ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() < 1000) {
            int rounds = 100_000 + random.nextInt(200_000);
            light(rounds);
            heavy(rounds);
        }
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "f" -> System.out.println(f(6, 7));
            case "wide" -> System.out.println(wide(1L << 40, 0.1, 0));
            case "throw" -> System.out.println(guarded(5));
            case "survive" -> System.out.println(survive());
            case "list" -> System.out.println("</script><b>\u00e9\n" + build(3).value);
            case "broken" -> System.out.println(Broken.value);
            case "hot" -> {
                for (int i = 0; i < 3000; i++) {
                    sink += f(i, Math.min(i, 2));
                }
            }
            case "churn" -> {
                for (int i = 0; i < 3000; i++) {
                    kept = new Node(i, kept);
                    for (int j = 0; j < 60; j++) {
                        sink += build(1).value;
                    }
                }
            }
            default -> takeTurns();
        }
    }
}
