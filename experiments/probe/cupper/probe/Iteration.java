package cupper.probe;

/**
 * Marks the timed part of a program. Cupper intercepts both methods and reports each pair of marks in its
 * stats file. The bodies are empty so that the same program runs unchanged on any other VM.
 */
public final class Iteration {
    private Iteration() {}

    /** Starts an iteration. */
    public static void begin() {}

    /** Ends the iteration that the last call of {@link #begin} started. */
    public static void end() {}
}
