package support;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines built classes on demand, in preference to its parent's, and calls their static methods. */
public class Loader extends ClassLoader {
    private final Map<String, ClassBuilder> builders = new ConcurrentHashMap<>();

    public Loader(ClassBuilder... classes) {
        this(Loader.class.getClassLoader(), classes);
    }

    public Loader(ClassLoader parent, ClassBuilder... classes) {
        super("built", parent);
        for (ClassBuilder builder : classes) builders.put(builder.name(), builder);
    }

    /** Runs code that returns a reference, as a method of a class p/Main defined beside the others. */
    public static Object run(String code, ClassBuilder... classes) throws Throwable {
        return new Loader(classes).add(main(code)).call("p.Main", "run");
    }

    /** Returns a class p/Main whose static method "run" is this code. */
    public static ClassBuilder main(String code) {
        return new ClassBuilder("public p/Main").method("public static run()Ljava/lang/Object;", code);
    }

    /** Returns code that pushes a new instance of the class. */
    public static String instanceOf(String name) {
        return "new " + name + ", dup, invokespecial " + name + ".<init>()V, ";
    }

    /** Finds a method by name alone. */
    public static Method method(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) return method;
        }
        throw new IllegalArgumentException("no method named " + name);
    }

    public final Loader add(ClassBuilder builder) {
        builders.put(builder.name(), builder);
        return this;
    }

    public final Class<?> define(String name, byte[] bytes) {
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Calls a static method, and throws whatever it throws. */
    public final Object call(String className, String name, Object... arguments) throws Throwable {
        return invoke(method(loadClass(className), name), arguments);
    }

    public static Object invoke(Method method, Object... arguments) throws Throwable {
        return invokeOn(null, method, arguments);
    }

    public static Object invokeOn(Object receiver, Method method, Object... arguments) throws Throwable {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        ClassBuilder builder = builders.get(name);
        return builder == null ? super.loadClass(name, resolve) : define(name, builder.toBytes());
    }
}
