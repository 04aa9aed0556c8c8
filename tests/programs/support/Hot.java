package support;

/** Runs code often enough for any VM to optimise it. */
public final class Hot {
    public static final int TIMES = 30_000;

    private Hot() {}

    /** Returns the last result. */
    public static Object repeat(Computation computation) throws Throwable {
        Object result = null;
        for (int i = 0; i < TIMES; i++) result = computation.run();
        return result;
    }
}
