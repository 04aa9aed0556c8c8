package cupper.suite.harness;

/** How much work an iteration does. */
public enum Size {
    SMALL,
    DEFAULT,
    LARGE;

    /** Returns the one of the three values that belongs to this size. */
    public int pick(int small, int standard, int large) {
        return this == SMALL ? small : this == DEFAULT ? standard : large;
    }
}
