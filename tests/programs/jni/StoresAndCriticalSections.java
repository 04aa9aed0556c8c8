// Stores from C pass the barrier, and critical sections neither lose writes nor starve other
// threads of memory.
// Tags: heavy
// Across: gc barrier
package jni;

import static support.Report.attempt;
import static support.Report.show;

import support.Garbage;
import support.Library;
import support.Threads;
import support.Tree;

public class StoresAndCriticalSections {
    static Object global;
    static volatile boolean churned;
    Object field;

    native void store(Object inField, Object inStatic, Object[] array, Object inArray);
    static native void addInCriticalSection(int[] from, int[] to);

    public static void main(String[] args) throws Exception {
        Library.load("programs");
        StoresAndCriticalSections old = new StoresAndCriticalSections();
        Object[] oldArray = new Object[40_000];
        for (int i = 0; i < 3; i++) System.gc();
        old.store(new Tree(2, 1), new Tree(2, 2), oldArray, new Tree(2, 3));
        int[] wrong = new int[1];
        Threads.inParallel(2, index -> {
            if (index == 0) {
                attempt("allocating meanwhile", () -> Garbage.churn(100));
                churned = true;
            }
            while (!churned) {
                int[] from = new int[500];
                int[] to = new int[from.length];
                from[499] = 3;
                for (int i = 0; i < 20; i++) addInCriticalSection(from, to);
                if (to[499] != 60) wrong[0]++;
            }
        });
        show("lost writes", wrong[0]);
        show("stored", old.field, global, oldArray[oldArray.length - 1]);
    }
}
