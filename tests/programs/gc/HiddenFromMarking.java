// Objects survive a program that keeps moving them behind the back of a collector that marks beside it.
// Tags: heavy
// Across: gc
package gc;

import static support.Report.show;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import support.ClassBuilder;
import support.Garbage;
import support.Loader;
import support.Tree;

public class HiddenFromMarking {
    private static final int COUNT = 64;

    static Object ballast = new Tree(14, 1);

    static boolean isIntact(Object object, int number) {
        return object instanceof int[] numbers && numbers.length == 1 && numbers[0] == number;
    }

    /** Each route takes an object from a place that may not have been scanned, to one that never will be. */
    public static void main(String[] args) throws Exception {
        ClassBuilder shelf = new ClassBuilder("public Shelf").field("public static item:Ljava/lang/Object;");
        Field[] statics = new Field[COUNT];
        Object[] elements = new Object[COUNT];
        WeakReference<?>[] weak = new WeakReference<?>[COUNT];
        for (int i = 0; i < COUNT; i++) {
            statics[i] = new Loader(shelf).loadClass("Shelf").getField("item");
            statics[i].set(null, new int[] {i});
            elements[i] = new int[] {i};
        }
        Object[][] held = new Object[COUNT][];
        int damaged = 0;
        for (int round = 0; round < 1500; round++) {
            int i = round % COUNT;
            String name = "name " + i;
            if (held[i] == null) {
                held[i] = new Object[] {statics[i].get(null), null, weak[i] == null ? null : weak[i].get(),
                    name.intern()};
                System.arraycopy(elements, i, held[i], 1, 1);
                System.arraycopy(new Object[1], 0, elements, i, 1);
                statics[i].set(null, null);
            } else {
                Object[] items = held[i];
                boolean intact = isIntact(items[0], i) && isIntact(items[1], i) && items[3] == name.intern();
                if (!intact || (items[2] != null && !isIntact(items[2], i))) damaged++;
                statics[i].set(null, items[0]);
                elements[i] = items[1];
                weak[i] = new WeakReference<>(new int[] {i});
                held[i] = null;
            }
            if (round % 8 == 0) Garbage.churn(1);
        }
        show("damaged", damaged);
    }
}
