// Rarely used parts of the JNI specification work as on HotSpot.
// Tags: collects
package jni;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import support.ClassBuilder;
import support.Library;
import support.Loader;

public class Corners {
    interface Task extends Runnable {
        int VALUE = Integer.parseInt("1");

        static void helper() {}
    }

    abstract static class Unfinished implements Task {}

    @SuppressWarnings("serial")
    static class Silent extends RuntimeException {}

    static class Phoenix {
        static final CountDownLatch finalized = new CountDownLatch(1);
        static volatile Phoenix risen;

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            risen = this;
            finalized.countDown();
        }
    }

    synchronized native void deleteReceiver();
    static native int typeOfOwnClass();
    static native Class<?> define(String name, ClassLoader loader, byte[] file);
    static native void findOddClasses();
    static native void inspect(Class<?> type);
    static native void throwNew(Class<?> type);
    static native void callAbstract(Runnable task);
    static native Object newArray(int length, Class<?> component, Object initial);
    static native int refillGaps();
    static native void watch(Object object);
    static native Object watched();
    static native ByteBuffer newBuffer(long capacity);
    static native void askForRoom(int capacity);

    static void defineClasses() {
        byte[] prohibited = new ClassBuilder("java/lang/Extra").toBytes();
        attemptKind("in java.lang", () -> define("java/lang/Extra", new Loader(), prohibited));
        attemptKind("in java.lang, unnamed", () -> define(null, new Loader(), prohibited));
        byte[] plain = new ClassBuilder("p/Plain").toBytes();
        attemptKind("misnamed", () -> define("p/Other", new Loader(), plain));
        attemptKind("named with dots", () -> define("p.Plain", new Loader(), plain));
        attemptKind("empty", () -> define(null, new Loader(), new byte[0]));
        attemptKind("by the boot loader", () -> define(null, null, plain).getClassLoader());
        attemptKind("twice", () -> define(null, null, plain));
    }

    public static void main(String[] args) throws Exception {
        Library.load("programs");
        Corners locked = new Corners();
        attempt("a synchronized method deletes its receiver", () -> locked.deleteReceiver());
        show("still locked", Thread.holdsLock(locked));
        show("type of the class argument", typeOfOwnClass());
        defineClasses();
        findOddClasses();
        for (Class<?> type : new Class<?>[] {int[].class, Task.class, Unfinished.class}) {
            show("inspecting", type);
            inspect(type);
        }
        attemptKind("no constructor for a message", () -> throwNew(Silent.class));
        attemptKind("an abstract method", () -> callAbstract(new Thread()));
        attempt("negative length", () -> newArray(-1, String.class, null));
        attempt("arrays of arrays", () -> newArray(2, int[].class, new int[] {1}));
        for (long capacity : new long[] {0, -1, 1L << 31}) attemptKind("buffer", () -> newBuffer(capacity).capacity());
        for (int capacity : new int[] {0, -1, Integer.MAX_VALUE}) attemptKind("room", () -> askForRoom(capacity));
        show("wrong references", refillGaps());

        watch(new Phoenix());
        do System.gc(); while (!Phoenix.finalized.await(10, TimeUnit.MILLISECONDS));
        show("a weak reference outlasts finalization", watched() == Phoenix.risen);
    }
}
