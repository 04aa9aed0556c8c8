// Reflection lists members with their signatures, and the fields that a VM adds or reads stay as declared.
package reflection;

import static support.Report.show;
import static support.Report.sorted;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import support.Loader;

public class Members {
    static class Sample<T extends Comparable<T>> implements Supplier<String> {
        public static final int FIRST = Integer.parseInt("1");
        private transient volatile Map<String, ? super T>[] second;
        protected byte third;
        long fourth;

        Sample() throws IOException, InterruptedException {}
        private Sample(T value, int... more) {}
        public String get() { return ""; }
        static synchronized native <E extends Exception> void generic(final List<E> list, long n) throws E;
        protected final double named(final int first, String... rest) { return 0; }
    }

    public static void main(String[] args) {
        // Serialization libraries rely on fields coming in the order of their declarations.
        for (Field field : Sample.class.getDeclaredFields()) show("field", field.toGenericString());
        show("methods", (Object[]) sorted(Sample.class.getDeclaredMethods()));
        show("public methods", (Object[]) sorted(Sample.class.getMethods()));
        show("public fields", (Object[]) Sample.class.getFields());
        show("constructors", (Object[]) sorted(Sample.class.getDeclaredConstructors()));
        for (String name : new String[] {"generic", "named"}) {
            Method method = Loader.method(Sample.class, name);
            show(method.toGenericString(), method.getModifiers(), method.isVarArgs(), method.getParameters(),
                    method.getExceptionTypes());
        }
        show("arrays", int[].class.getDeclaredMethods(), int[].class.getFields(),
                int[].class.getMethods().length);
        // These classes change from one JDK to the next, which breaks a VM that assumes their layout.
        for (Class<?> known : new Class<?>[] {Class.class, String.class, Thread.class, Throwable.class,
                ClassLoader.class, Module.class, java.lang.ref.Reference.class, StackTraceElement.class}) {
            StringBuilder names = new StringBuilder();
            for (Field field : known.getDeclaredFields()) names.append(field.getName()).append(' ');
            show(known.getName(), names);
        }
    }
}
