// Threads that load through parallel-capable loaders at once agree on each class and do not deadlock.
package loading;

import static support.Report.show;

import java.util.Arrays;
import java.util.HashSet;
import java.util.concurrent.atomic.AtomicInteger;
import support.ClassBuilder;
import support.Threads;

public class ParallelLoading {
    static final int DEPTH = 20;
    static final AtomicInteger DEFINED = new AtomicInteger();

    /** Defines every other link of a chain of subclasses, and asks its partner for the rest. */
    static class Half extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        Half partner;
        int parity;

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            int link = Integer.parseInt(name.substring(1));
            ClassBuilder builder = new ClassBuilder("public " + name);
            byte[] bytes = (link == 0 ? builder : builder.extending("C" + (link - 1))).toBytes();
            DEFINED.incrementAndGet();
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            boolean foreign = name.startsWith("C") && Integer.parseInt(name.substring(1)) % 2 != parity;
            return foreign ? partner.loadClass(name) : super.loadClass(name, resolve);
        }
    }

    public static void main(String[] args) throws Exception {
        Half[] halves = {new Half(), new Half()};
        halves[0].partner = halves[1];
        halves[1].partner = halves[0];
        halves[1].parity = 1;
        Class<?>[] found = new Class<?>[6];
        Threads.inParallel(found.length, i -> {
            Class.forName("C" + (DEPTH - i), true, halves[i % 2]);
            found[i] = Class.forName("C" + DEPTH, true, halves[i % 2]);
        });
        show("one class each", new HashSet<>(Arrays.asList(found)), DEFINED);
    }
}
