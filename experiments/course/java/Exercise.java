import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.TreeMap;

/** A little of everything that a VM does. Its output is the same on every correct one. */
public class Exercise {
    static final class Node {
        final int value;
        Node left;
        Node right;

        Node(int depth) {
            value = depth;
            if (depth > 0) {
                left = new Node(depth - 1);
                right = new Node(depth - 1);
            }
        }

        int sum() {
            return value + (left == null ? 0 : left.sum() + right.sum());
        }
    }

    static final class Late {
        static int touches;

        static {
            // While the class is being initialised, the instructions that use it cannot be rewritten.
            for (int i = 0; i < 3; i++) {
                touch();
            }
        }
    }

    static final class Worker extends Thread {
        private final Node shared;
        int sum;

        Worker(Node shared) {
            this.shared = shared;
        }

        @Override
        public void run() {
            for (int i = 0; i < 40; i++) {
                Node fresh = new Node(6);
                synchronized (shared) {
                    shared.left = fresh;
                    sum += shared.sum();
                }
            }
        }
    }

    static void touch() {
        Late.touches++;
    }

    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    static void failures() {
        int[] numbers = {4, 0, -1};
        Object[] texts = new String[1];
        for (int i = 0; i < 5; i++) {
            try {
                System.out.println(Integer.MIN_VALUE / numbers[i]);
                texts[0] = i == 2 ? numbers : "text";
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
        try {
            descend(0);
        } catch (StackOverflowError e) {
            System.out.println("overflow");
        }
    }

    static void objects() {
        Node tree = new Node(9);
        Node[] large = new Node[5000];
        TreeMap<String, Node> names = new TreeMap<>();
        WeakReference<Node> weak = new WeakReference<>(new Node(1));
        int hash = System.identityHashCode(tree);
        for (int i = 0; i < 1500; i++) {
            tree.left.right = new Node(i % 5);
            large[i * 7 % large.length] = new Node(1);
            names.put("n" + i % 97, new Node(i % 3));
            System.arraycopy(new Node[] {new Node(0), new Node(2)}, 0, large, i * 11 % 4000, 2);
        }
        System.gc();
        long sum = tree.sum();
        for (Node node : Arrays.copyOf(large, large.length)) {
            sum = sum * 3 + (node == null ? 1 : node.sum());
        }
        System.out.println(sum + " " + names.get("n5").sum() + " " + Math.sqrt(names.size()));
        System.out.println((weak.get() == null) + " " + (hash == System.identityHashCode(tree)));
    }

    public static void main(String[] args) throws InterruptedException {
        touch();
        System.out.println(Late.touches);
        failures();
        objects();
        Node shared = new Node(2);
        Worker[] workers = {new Worker(shared), new Worker(shared), new Worker(shared)};
        for (Worker worker : workers) {
            worker.start();
        }
        for (Worker worker : workers) {
            worker.join();
            System.out.println(worker.sum);
        }
    }
}
