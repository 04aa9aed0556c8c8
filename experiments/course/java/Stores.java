/** Patterns of stores for assignment 5. An object is old once it has survived a collection. */
public class Stores {
    static final class Box {
        Box content;
    }

    static Box[] boxes(int count) {
        Box[] boxes = new Box[count];
        for (int i = 0; i < count; i++) {
            boxes[i] = new Box();
        }
        return boxes;
    }

    static void fill(Box[] boxes, Box content) {
        for (Box box : boxes) {
            box.content = content;
        }
    }

    public static void main(String[] args) {
        Box[] old = boxes(100);
        Box[] others = boxes(100);
        int hash = old[0].hashCode();
        System.gc();
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 50; i++) {
                switch (args[0]) {
                    case "old-to-young" -> fill(old, new Box());
                    case "young-to-young" -> fill(boxes(10), new Box());
                    case "old-to-old" -> {
                        fill(old, i % 2 == 0 ? others[i] : null);
                        System.arraycopy(old, 0, others, 0, 50);
                    }
                    default -> System.arraycopy(new Box[] {null, old[i], new Box()}, 0, others, i, 3);
                }
            }
            System.gc();
        }
        System.out.println(hash == old[0].hashCode() ? "same hash" : "the identity hash has changed");
    }
}
