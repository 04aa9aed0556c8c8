package support;

/** Loads native libraries in one place, since newer compilers warn about each call that does. */
public final class Library {
    private Library() {}

    @SuppressWarnings("restricted")
    public static void load(String name) {
        System.loadLibrary(name);
    }
}
