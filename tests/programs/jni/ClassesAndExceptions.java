// C code finds, defines and inspects classes, converts to and from reflection, and throws and catches.
package jni;

import static support.Report.attempt;
import static support.Report.show;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import support.ClassBuilder;
import support.Library;
import support.Loader;
import support.Report;

public class ClassesAndExceptions {
    static int count = 7;

    static class Lazy {
        static int value;

        static {
            show("Lazy is initialised");
        }
    }

    static int fail() {
        throw new IllegalStateException("from Java");
    }

    static native void inspectClasses(Class<?> lazy);
    static native Class<?> define(ClassLoader loader, byte[] bytes, int length);
    static native void reflect(Method method, Field field);
    static native void catchFromJava();
    static native long raise(Throwable thrown);

    public static void main(String[] args) throws Exception {
        Library.load("programs");
        inspectClasses(Lazy.class);
        byte[] bytes = new ClassBuilder("public p/Defined").toBytes();
        Loader loader = new Loader();
        Report.attemptKind("truncated", () -> define(loader, bytes, 20));
        show("defined", define(loader, bytes, bytes.length) == loader.loadClass("p.Defined"));
        reflect(Loader.method(ClassesAndExceptions.class, "fail"),
                ClassesAndExceptions.class.getDeclaredField("count"));
        System.setErr(System.out);
        catchFromJava();
        attempt("Throw", () -> raise(new java.io.IOException("checked")));
        attempt("ThrowNew", () -> raise(null));
    }
}
