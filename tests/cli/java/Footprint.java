import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Says whether the process gives back the memory of dead objects, or of dead class loaders; or strains the heap. */
public class Footprint {
    static final int SMALL = 200;
    static Object[] hoard;

    public static class Guest {
        static final int[] TABLE = new int[8];

        @Override
        public String toString() {
            return String.valueOf(TABLE.length);
        }
    }

    static class Host extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static long residentMegabytes() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmRSS:")) return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
        }
        throw new IOException("no VmRSS");
    }

    static void heap() throws IOException {
        Runtime runtime = Runtime.getRuntime();
        long first = runtime.totalMemory();
        hoard = new Object[100_000];
        for (int i = 0; i < hoard.length; i++) hoard[i] = new byte[2000];
        long largest = runtime.totalMemory();
        long resident = residentMegabytes();
        hoard = null;
        System.gc();
        System.out.println("grew " + (largest > 2 * first) + ", shrank " + (runtime.totalMemory() < largest / 2)
                + ", gave memory back " + (residentMegabytes() < resident - 80));
    }

    /** The peak over the second half must be no higher than that over the first, but for what malloc caches. */
    static void loaders(int count) throws Exception {
        byte[] bytes = Footprint.class.getResourceAsStream("Footprint$Guest.class").readAllBytes();
        long[] peaks = new long[2];
        for (int i = 0; i < count; i++) {
            new Host().define(bytes).getConstructor().newInstance().toString();
            if (i % 1000 == 0) peaks[2 * i / count] = Math.max(peaks[2 * i / count], residentMegabytes());
        }
        System.err.println("peak RSS " + peaks[0] + " MB, then " + peaks[1] + " MB");
        System.out.println("flat " + (peaks[1] < peaks[0] + 40));
    }

    /** Every collection frees something, so only giving up ends this in good time. */
    static void leak() {
        try {
            for (;;) hoard = new Object[] {hoard, new byte[1000].clone().length};
        } catch (OutOfMemoryError expected) {
            hoard = null;
            System.out.println("caught");
        }
    }

    /** Fills the heap, keeps every sixteenth object, and asks for half of the room again, in pieces of this length. */
    static void fragments(int length) {
        Object[] small = new Object[(int) (Runtime.getRuntime().maxMemory() / SMALL)];
        int count = 0;
        try {
            for (;; count++) small[count] = new byte[SMALL];
        } catch (OutOfMemoryError expected) {
            for (int i = 0; i < count; i++) if (i % 16 != 0) small[i] = null;
        }
        for (int bytes = 0; bytes < count * SMALL / 2; bytes += length) hoard = new Object[] {hoard, new byte[length]};
        boolean kept = small[0] != null;
        // Printing may need a large array, for which a collector that moves nothing has no whole block left.
        small = hoard = null;
        System.out.println("fitted " + kept);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "heap" -> heap();
            case "garbage" -> {
                for (int i = 0; i < 500_000; i++) hoard = new Object[250];
            }
            case "leak" -> leak();
            case "fragments" -> fragments(Integer.parseInt(args[1]));
            default -> loaders(Integer.parseInt(args[1]));
        }
    }
}
