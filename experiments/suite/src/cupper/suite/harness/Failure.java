package cupper.suite.harness;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Ends the process when any thread fails. A search for the minimum heap must be able to tell a full heap from
 * other failures, so an OutOfMemoryError is reported as such however it is wrapped, and without allocating.
 */
public final class Failure implements Thread.UncaughtExceptionHandler {
    public static final int ERROR_STATUS = 1;
    public static final int USAGE_STATUS = 2;
    public static final int WRONG_OUTPUT_STATUS = 3;

    /** Causes can form a cycle, so the search through them is bounded. */
    private static final int MAX_CAUSES = 32;

    private static final FileOutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final byte[] OUT_OF_MEMORY =
        "suite: java.lang.OutOfMemoryError; raise -Xmx or choose a smaller --size\n"
            .getBytes(StandardCharsets.US_ASCII);

    private static volatile Runnable cleanUp;

    private Failure() {}

    /** Takes over uncaught exceptions, and loads now what a thread could not load in a full heap. */
    public static void install() {
        Thread.setDefaultUncaughtExceptionHandler(new Failure());
        isOutOfMemory(new Error());
        try {
            STDERR.write(OUT_OF_MEMORY, 0, 0);
        } catch (IOException e) {
            // With stderr closed, the exit status still tells of a failure.
        }
        // Asking to remove a hook loads the library's shutdown machinery and changes nothing.
        Thread hook = new Thread("unused");
        Runtime.getRuntime().removeShutdownHook(hook);
    }

    /** Sets the action that removes a workload's files if the process fails, or clears it with null. */
    public static void onExit(Runnable action) {
        cleanUp = action;
    }

    public static boolean isOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) return true;
        }
        return false;
    }

    /** Reports the failure and does not return. The lock leaves the report to the first thread that fails. */
    public static synchronized void exit(Throwable failure) {
        int status = ERROR_STATUS;
        try {
            status = report(failure);
            if (cleanUp != null) cleanUp.run();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    private static int report(Throwable failure) {
        if (isOutOfMemory(failure)) return reportOutOfMemory();
        try {
            if (failure instanceof WrongOutput) {
                System.err.println("suite: wrong output: " + failure.getMessage());
                return WRONG_OUTPUT_STATUS;
            }
            failure.printStackTrace();
            return ERROR_STATUS;
        } catch (OutOfMemoryError e) {
            return reportOutOfMemory();
        }
    }

    private static int reportOutOfMemory() {
        try {
            STDERR.write(OUT_OF_MEMORY, 0, OUT_OF_MEMORY.length);
        } catch (IOException e) {
            // With stderr closed, the exit status still tells of the failure.
        }
        return ERROR_STATUS;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        exit(failure);
    }
}
