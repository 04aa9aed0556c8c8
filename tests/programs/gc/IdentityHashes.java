// An identity hash stays the same when its object is locked, waited on or moved, and a clone gets its own.
// Across: gc
package gc;

import static support.Report.show;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;

public class IdentityHashes {
    static Object make(int i) {
        return switch (i % 4) {
            case 0 -> new Object();
            case 1 -> new byte[i % 17];
            case 2 -> new StringBuilder();
            default -> new Object[i == 3 ? 50_000 : 1];
        };
    }

    public static void main(String[] args) throws Exception {
        Object[] objects = new Object[1000];
        int[] hashes = new int[objects.length];
        Map<Object, Integer> positions = new IdentityHashMap<>();
        for (int i = 0; i < objects.length; i++) {
            make(i);
            Object object = objects[i] = make(i);
            if (i % 3 == 0) object.hashCode();
            synchronized (object) {
                if (i % 200 == 1) object.wait(1);
                hashes[i] = object.hashCode();
            }
            positions.put(object, i);
        }
        for (int round = 0; round < 3; round++) {
            System.gc();
            int stable = 0;
            for (int i = 0; i < objects.length; i++) {
                if (System.identityHashCode(objects[i]) == hashes[i] && positions.get(objects[i]) == i) {
                    stable++;
                }
            }
            show("stable", stable);
        }
        int shared = 0;
        for (int i = 1; i < objects.length; i += 4) {
            synchronized (objects[i]) {
                Object clone = ((byte[]) objects[i]).clone();
                if (clone.hashCode() == hashes[i] || Thread.holdsLock(clone)) shared++;
            }
        }
        show("clones are new objects", shared < 3);
        show("spread out", Arrays.stream(hashes).distinct().count() > 990, System.identityHashCode(null));
    }
}
