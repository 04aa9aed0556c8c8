package cupper.heavy;

/** A generator that is cheap enough for an interpreter to spend its time on allocation. */
final class Dice {
    private long state = 1;

    /** A number from 0 up to the bound. */
    int roll(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 32) * bound >>> 32);
    }
}
