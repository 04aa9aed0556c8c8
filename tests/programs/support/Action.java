package support;

/** Code that may throw anything and has no result. */
public interface Action {
    void run() throws Throwable;
}
