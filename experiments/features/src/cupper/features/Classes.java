package cupper.features;

import static cupper.features.Main.feature;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** Loading classes, and asking about them. */
final class Classes {
    private static final Class<?>[] KINDS = {String.class, List.class, int[].class, ArrayList.class};
    private static final Object[] VALUES = {"text", List.of(), new int[3], new ArrayList<>()};

    private Classes() {}

    /** A class to load many times. */
    static final class Sample {
        static int size = describe(List.of("a", "b")).length();

        private Sample() {}

        static String describe(List<String> words) {
            StringBuilder text = new StringBuilder();
            for (String word : words) {
                text.append(word.isEmpty() ? "-" : word);
            }
            return text.toString();
        }
    }

    private static final class OneClassLoader extends ClassLoader {
        Class<?> define(byte[] bytes) throws ClassNotFoundException {
            return Class.forName(defineClass(null, bytes, 0, bytes.length).getName(), true, this);
        }
    }

    private static int isMissing(String name) {
        try {
            return Class.forName(name).getModifiers();
        } catch (ClassNotFoundException expected) {
            return 1;
        }
    }

    static void register() throws IOException {
        byte[] sample;
        try (InputStream in = Classes.class.getResourceAsStream("Classes$Sample.class")) {
            sample = in.readAllBytes();
        }
        feature("class-load", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += new OneClassLoader().define(sample).getModifiers();
            return sum;
        });
        feature("class-load-hidden", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += MethodHandles.lookup().defineHiddenClass(sample, true).lookupModes();
            }
            return sum;
        });
        feature("class-list-members", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += new OneClassLoader().define(sample).getDeclaredMethods().length;
            }
            return sum;
        });
        feature("class-for-name", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Class.forName("java.util.ArrayList").getModifiers();
            return sum;
        });
        feature("class-missing", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += isMissing("cupper.features.Missing");
            return sum;
        });
        feature("class-is-instance", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += KINDS[i & 3].isInstance(VALUES[i >> 2 & 3]) ? 1 : 0;
            return sum;
        });
        feature("class-is-assignable", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += KINDS[i & 3].isAssignableFrom(KINDS[i >> 2 & 3]) ? 1 : 0;
            return sum;
        });
        feature("class-kind", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Class<?> kind = VALUES[i & 3].getClass();
                sum += kind.isArray() || kind.isInterface() || kind.isPrimitive() ? 1 : kind.getModifiers();
            }
            return sum;
        });
        feature("class-supertypes", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += (KINDS[i & 3].getSuperclass() == null ? 0 : 1) + KINDS[i & 3].getInterfaces().length;
            }
            return sum;
        });
        feature("class-enclosing", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Sample.class.getEnclosingClass().getSimpleName().length();
            return sum;
        });
        feature("array-reflect-new", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) sum += Array.getLength(Array.newInstance(KINDS[i & 3], 4));
            return sum;
        });
        feature("array-reflect-element", n -> {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                Array.set(VALUES, 0, Array.get(VALUES, 0));
                sum += Array.getInt(VALUES[2], 1);
            }
            return sum;
        });
    }
}
