import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Says whether the process gives back the memory of dead objects, or of dead class loaders; or leaks. */
public class Footprint {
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

    public static void main(String[] args) throws Exception {
        if (args[0].equals("heap")) {
            heap();
        } else if (args[0].equals("leak")) {
            leak();
        } else {
            loaders(Integer.parseInt(args[1]));
        }
    }
}
