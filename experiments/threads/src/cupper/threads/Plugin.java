package cupper.threads;

import java.util.function.IntSupplier;

/** The soak defines this class anew, over and over. It runs long enough to be optimised. */
public final class Plugin implements IntSupplier {
    static final int SUM = 3000;
    private static final int[] STEPS = {1, 2, 3};
    private static int initializations;

    static {
        Thread.yield();
        initializations++;
    }

    /** For reflection. */
    public Plugin() {}

    private static synchronized int step(int index) {
        return STEPS[index % STEPS.length];
    }

    @Override
    public int getAsInt() {
        int sum = 0;
        for (int i = 0; i < SUM / 2; i++) sum += step(i);
        return sum * initializations;
    }
}
