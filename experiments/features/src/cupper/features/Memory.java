package cupper.features;

import static cupper.features.Main.feature;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Objects, arrays, references, memory outside the heap, and files. */
final class Memory implements Cloneable {
    private long number = 1;

    private Memory() {}

    private static int kept(Object object) {
        Main.sink = object;
        return 1;
    }

    static void register() throws IOException {
        Memory object = new Memory();
        int[] ints = new int[1000];
        String[] strings = new String[1000];
        Object[] objects = new Object[1000];
        Arrays.fill(strings, "text");
        Arrays.fill(objects, "text");
        String[] few = Arrays.copyOf(strings, 8);
        feature("new-object", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += kept(new Object());
            return sum;
        });
        feature("new-array-4k", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += kept(new byte[4096]);
            return sum;
        });
        feature("new-matrix", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += kept(new int[4][4]);
            return sum;
        });
        feature("clone-object", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += ((Memory) object.clone()).number;
            return sum;
        });
        feature("clone-array", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += kept(few.clone());
            return sum;
        });
        feature("copy-of-objects", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += kept(Arrays.copyOf(few, 12));
            return sum;
        });
        feature("arraycopy-8", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                System.arraycopy(ints, 0, ints, 100, 8);
                sum += ints[100];
            }
            return sum;
        });
        feature("arraycopy-900", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                System.arraycopy(ints, 0, ints, 100, 900);
                sum += ints[100];
            }
            return sum;
        });
        feature("arraycopy-objects-8", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                System.arraycopy(strings, 0, objects, 100, 8);
                sum++;
            }
            return sum;
        });
        feature("arraycopy-objects-900", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                System.arraycopy(strings, 0, objects, 100, 900);
                sum++;
            }
            return sum;
        });
        feature("arraycopy-checked-900", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                System.arraycopy(objects, 0, strings, 100, 900);
                sum++;
            }
            return sum;
        });
        feature("identity-hash-first", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new Object().hashCode() == -1 ? 0 : 1;
            return sum;
        });
        feature("identity-hash-again", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += System.identityHashCode(object) == -1 ? 0 : 1;
            return sum;
        });
        feature("intern", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new String("a name of some length").intern().length();
            return sum;
        });

        WeakReference<Memory> weak = new WeakReference<>(object);
        feature("reference-new", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += kept(new WeakReference<>(object));
            return sum;
        });
        feature("reference-get", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += weak.refersTo(object) ? weak.get().number : 0;
            return sum;
        });

        ByteBuffer direct = ByteBuffer.allocateDirect(4096);
        ByteBuffer heap = ByteBuffer.allocate(4096);
        feature("buffer-heap", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += heap.putLong(i & 255, i).getInt(i & 255);
            return sum;
        });
        feature("buffer-direct", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += direct.putLong(i & 255, i).getInt(i & 255);
            return sum;
        });
        feature("buffer-bulk", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += direct.put(0, heap.array(), 0, 1024).get(0);
            return sum;
        });
        feature("buffer-allocate", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += ByteBuffer.allocateDirect(64).capacity();
            return sum;
        });

        Path path = Files.createTempFile("features", null);
        path.toFile().deleteOnExit();
        Files.write(path, new byte[4096]);
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "r");
        feature("file-read", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                file.seek(0);
                sum += file.read(heap.array());
            }
            return sum;
        });
        feature("file-channel", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += file.getChannel().read(direct.clear(), 0);
            return sum;
        });
        feature("file-open", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Files.readAllBytes(path).length;
            return sum;
        });
        feature("file-exists", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += path.toFile().exists() ? 1 : 0;
            return sum;
        });
    }
}
