import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Shapes of heap for assignment 4, each meant for -Xmx16m. */
public class Heaps {
    /** Takes 32 bytes. */
    static final class Item {
        final Item next;
        long a;
        long b;
        int place;

        Item(Item next) {
            this.next = next;
        }
    }

    static Item garbage;

    /** A list of this length, with some garbage after each item. */
    static Item scatter(int length, int gap) {
        Item list = null;
        for (int i = 0; i < length; i++) {
            list = new Item(list);
            for (int j = 0; j < gap; j++) {
                garbage = new Item(null);
            }
        }
        return list;
    }

    static int length(Item list) {
        int length = 0;
        for (; list != null; list = list.next) {
            length++;
        }
        return length;
    }

    /** The percentage of a list that a collection moves. Unsafe reads each reference as a number. */
    static int moved(Item list) throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, Item.class.getDeclaredField("next"));
        Method read = type.getMethod("getInt", Object.class, long.class);
        for (Item item = list; item != null; item = item.next) {
            item.place = (Integer) read.invoke(unsafe, item, offset);
        }
        System.gc();
        int moved = 0;
        for (Item item = list; item != null; item = item.next) {
            moved += item.place == (Integer) read.invoke(unsafe, item, offset) ? 0 : 1;
        }
        return 100 * moved / length(list);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        switch (args[0]) {
            case "sparse" -> System.out.println(length(scatter(80_000, 39)));
            case "full" -> {
                Item list = scatter(330_000, 0);
                scatter(1, 1_000_000);
                System.out.println(length(list));
            }
            case "move-sparse" -> System.out.println(moved(scatter(10_000, 9)));
            case "move-dense" -> System.out.println(moved(scatter(30_000, 0)));
            default -> {
                try {
                    scatter(Integer.MAX_VALUE, 1);
                } catch (OutOfMemoryError e) {
                    System.out.println(length(scatter(100_000, 3)));
                }
            }
        }
    }
}
