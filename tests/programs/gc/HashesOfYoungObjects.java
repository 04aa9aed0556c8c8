// An identity hash survives the collections that allocation causes, and threads that race for it agree.
// Tags: heavy
// Across: gc
package gc;

import static support.Report.show;

import java.util.Arrays;
import support.Garbage;
import support.Threads;

public class HashesOfYoungObjects {
    static final int ROUNDS = 6, EACH_ROUND = 500;

    static int[] hashesOf(Object[] objects) {
        return Arrays.stream(objects).mapToInt(System::identityHashCode).toArray();
    }

    /** So each round's objects are hashed before they first move, and looked at again at every later age. */
    public static void main(String[] args) throws Exception {
        Object[][] objects = new Object[ROUNDS][EACH_ROUND];
        int[][] first = new int[ROUNDS][];
        for (int round = 0; round < ROUNDS; round++) {
            Object[] young = objects[round];
            Arrays.setAll(young, i -> i % 2 == 0 ? new Object() : new byte[i % 40]);
            int[][] seen = new int[3][];
            Threads.inParallel(seen.length, index -> {
                seen[index] = hashesOf(young);
                Garbage.churn(12);
            });
            first[round] = seen[0];
            int changed = 0;
            for (int age = 0; age <= round; age++) {
                if (!Arrays.equals(hashesOf(objects[age]), first[age])) changed++;
            }
            show("agreed, changed", Arrays.equals(seen[0], seen[1]) && Arrays.equals(seen[0], seen[2]), changed);
        }
    }
}
