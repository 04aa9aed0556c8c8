package support;

import java.util.function.BooleanSupplier;

/** Provokes collections without knowing which collector runs. */
public final class Garbage {
    private static final int PIECE = 4096;
    private static volatile Object sink;

    private Garbage() {}

    /** Allocates garbage of all ones, so that an object freed by mistake is soon overwritten. */
    public static void churn(int megabytes) {
        byte[] ones = new byte[PIECE];
        java.util.Arrays.fill(ones, (byte) -1);
        for (int i = 0; i < megabytes * (1 << 20) / PIECE; i++) sink = ones.clone();
    }

    /** Collects until the condition holds. The bound only turns a hang into a wrong answer. */
    public static boolean collectUntil(BooleanSupplier condition) throws InterruptedException {
        for (int round = 0; round < 100 && !condition.getAsBoolean(); round++) {
            System.gc();
            Thread.sleep(round);
        }
        return condition.getAsBoolean();
    }

    /** Fills the heap with arrays of this length, drops them, and returns how many fitted. */
    public static int exhaust(int length) {
        int count = 0;
        Object[] chain = null;
        try {
            for (;; count++) chain = new Object[] {chain, new byte[length]};
        } catch (OutOfMemoryError expected) {
            return count;
        }
    }
}
