// Long copies, fills and clones go in steps, and come out right although collections run between the steps.
package threads;

import static support.Report.show;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import support.Threads;

public class LongCopies {
    static final int LENGTH = 100_003;
    static volatile boolean done;

    static void copyNumbers(int shift) {
        int[] numbers = IntStream.range(0, LENGTH).toArray();
        System.arraycopy(numbers, 0, numbers, shift, LENGTH - shift);
        show("up by " + shift, Arrays.hashCode(numbers.clone()));
        System.arraycopy(numbers, shift, numbers, 0, LENGTH - shift);
        show("down by " + shift, Arrays.hashCode(numbers));
    }

    static void copyReferences() {
        Object[] objects = new Object[LENGTH];
        for (int i = 0; i < LENGTH; i += 97) objects[i] = "element " + i;
        System.arraycopy(objects, 0, objects, 1, LENGTH - 1);
        show("references", Arrays.hashCode(objects.clone()));
        String[] strings = new String[LENGTH];
        objects[LENGTH - 1000] = 1;
        try {
            System.arraycopy(objects, 0, strings, 0, LENGTH);
        } catch (ArrayStoreException misfit) {
            show("checked", misfit);
        }
        show("copied before the misfit", Arrays.hashCode(strings));
    }

    static void copyOutsideHeap(ByteOrder order) {
        int[] numbers = IntStream.range(0, LENGTH).toArray();
        ByteBuffer direct = ByteBuffer.allocateDirect(4 * LENGTH).order(order);
        direct.asIntBuffer().put(numbers, 0, LENGTH - 7);
        byte[] bytes = new byte[4 * LENGTH];
        direct.get(bytes);
        show(order.toString(), Arrays.hashCode(bytes));
    }

    public static void main(String[] args) throws Exception {
        Thread collector = Threads.start("collector", () -> {
            for (int i = 0; i < 40 && !done; i++) {
                System.gc();
                Thread.sleep(1);
            }
        });
        for (int shift : new int[] {1, 32_768, 40_000}) copyNumbers(shift);
        copyReferences();
        copyOutsideHeap(ByteOrder.BIG_ENDIAN);
        copyOutsideHeap(ByteOrder.LITTLE_ENDIAN);
        done = true;
        collector.join();
    }
}
