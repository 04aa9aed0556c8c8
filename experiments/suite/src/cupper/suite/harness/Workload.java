package cupper.suite.harness;

/**
 * A real program and the inputs that drive it. The constructor generates the inputs, outside the iteration
 * marks.
 */
public interface Workload {
    /**
     * Does the whole job once and leaves no thread running. What it adds to the outcome depends on the size
     * alone: not on the iteration, the thread count, identity hashes or the JDK's release.
     */
    void iterate(Outcome outcome) throws Exception;
}
