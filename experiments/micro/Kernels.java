/**
 * Loops for the engines to run. Each takes its number of rounds. They name no class, field or method, so they
 * run without a class library.
 */
final class Kernels {
    private Kernels() {}

    /** Nothing but the loop: an addition and a branch that polls. */
    static int empty(int rounds) {
        int round = 0;
        while (round < rounds) round++;
        return round;
    }

    /** Straight-line arithmetic in which some instructions recur, each time with a different successor. */
    static int arithmetic(int rounds) {
        int a = 1;
        int b = 2;
        int c = 3;
        for (int round = 0; round < rounds; round++) {
            a += round;
            b ^= round << 3;
            c += round & 255;
            a -= round >>> 2;
            b += round * 31;
            c ^= round | 7;
        }
        return a + b + c;
    }

    /** A switch on pseudo-random bits, whose next instruction no branch predictor can learn. */
    static int unpredictable(int rounds) {
        int random = 1;
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            random = random * 1664525 + 1013904223;
            switch (random >>> 30) {
                case 0 -> sum += round;
                case 1 -> sum ^= round;
                case 2 -> sum -= round;
                default -> sum *= 3;
            }
        }
        return sum;
    }
}
