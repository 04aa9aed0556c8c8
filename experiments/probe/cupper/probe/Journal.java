package cupper.probe;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Marks iterations as {@link Iteration} does, and also reports them and their requests to cupper-lab, on any
 * VM. The lab names a folder in CUPPER_JOURNAL; without it nothing is written. One thread sets the marks.
 */
public final class Journal {
    /** The requests that one thread makes, one after another, in the present iteration. */
    public static final class Requests {
        private final long[] times;
        private int filled;

        private Requests(int most) {
            times = new long[2 * most];
        }

        public void start() {
            times[filled] = System.nanoTime();
        }

        public void finish() {
            times[filled + 1] = System.nanoTime();
            filled += 2;
        }
    }

    private static final int BUFFERED_CHARACTERS = 8192;
    private static final String FOLDER = System.getenv("CUPPER_JOURNAL");
    private static final List<Requests> requests = new ArrayList<>();
    private static long began;

    private Journal() {}

    /** Starts an iteration. */
    public static void begin() {
        awaitSnapshot();
        Iteration.begin();
        began = System.nanoTime();
    }

    /** Makes room for at most this many requests. Their thread must have finished before {@link #end}. */
    public static synchronized Requests requests(int most) {
        Requests made = new Requests(most);
        requests.add(made);
        return made;
    }

    /** Ends the iteration. What is written is written after the marks. */
    public static synchronized void end() {
        long ended = System.nanoTime();
        Iteration.end();
        awaitSnapshot();
        if (FOLDER != null) write(ended - began);
        requests.clear();
    }

    /** Waits while the lab reads this process's CPU time, RSS and counters. */
    private static void awaitSnapshot() {
        if (FOLDER == null || !new File(FOLDER, "marks").exists()) return;
        try (FileOutputStream marks = new FileOutputStream(new File(FOLDER, "marks"));
             FileInputStream replies = new FileInputStream(new File(FOLDER, "replies"))) {
            // The kernel adds up a running thread's time only at a tick, or when the thread gives way.
            Thread.yield();
            marks.write('\n');
            replies.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(long duration) {
        try (FileOutputStream out = new FileOutputStream(new File(FOLDER, "journal"), true)) {
            StringBuilder lines = new StringBuilder("iteration 0 ").append(duration).append('\n');
            for (Requests made : requests) {
                for (int i = 0; i < made.filled; i += 2) {
                    lines.append("request ").append(made.times[i] - began);
                    lines.append(' ').append(made.times[i + 1] - began).append('\n');
                    if (lines.length() > BUFFERED_CHARACTERS) flush(lines, out);
                }
            }
            flush(lines, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void flush(StringBuilder lines, FileOutputStream out) throws IOException {
        out.write(lines.toString().getBytes(StandardCharsets.ISO_8859_1));
        lines.setLength(0);
    }
}
