package cupper.suite.inputs;

/**
 * Seeded random choices from a 64-bit linear congruential generator. Unlike java.util.Random it needs no
 * atomic update, which would be much of the cost of generating inputs on an interpreter.
 */
public final class Dice {
    private long state;

    public Dice(long seed) {
        // Tasks use neighbouring seeds, which would give related sequences without this scrambling.
        long spread = (seed + 1) * 0x9e3779b97f4a7c15L;
        state = spread ^ (spread >>> 31);
    }

    /** Returns a number from 0 to bound - 1, taken from the high bits, which are the good ones. */
    public int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 32) * bound >>> 32);
    }

    /** Returns a number from low to high, both included. */
    public int between(int low, int high) {
        return low + below(high - low + 1);
    }

    /** Returns a number from 0 to bound - 1 in which small ones are common, as ranks of popularity are. */
    public int skewed(int bound) {
        return below(1 + below(1 + below(bound)));
    }

    public boolean percent(int chance) {
        return below(100) < chance;
    }

    /** Returns a number that is at least 0 and less than 1. */
    public float fraction() {
        return below(1 << 24) / (float) (1 << 24);
    }

    public String pick(String... choices) {
        return choices[below(choices.length)];
    }
}
