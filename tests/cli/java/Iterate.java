import cupper.probe.Iteration;

/** Marks two iterations. The first allocates 8 MB, and the second asks for a collection. */
public final class Iterate {
    private static volatile byte[] newest;

    private Iterate() {}

    public static void main(String[] arguments) {
        Iteration.begin();
        for (int i = 0; i < 8 * 1024; i++) newest = new byte[1024];
        Iteration.end();

        Iteration.begin();
        System.gc();
        Iteration.end();
    }
}
