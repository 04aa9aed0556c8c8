package cupper.suite.harness;

/** Says that a workload ran, but computed something other than it must. */
public final class WrongOutput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WrongOutput(String message) {
        super(message);
    }

    /** Checks an invariant of the output. */
    public static void require(boolean holds, String invariant) {
        if (!holds) throw new WrongOutput("expected that " + invariant);
    }
}
