package support;

/** Code that may throw anything and has a result. */
public interface Computation {
    Object run() throws Throwable;
}
