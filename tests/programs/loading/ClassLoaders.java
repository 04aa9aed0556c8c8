// A class is a name and a loader; the VM asks a loader once for each name and records the answer.
package loading;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.util.ArrayList;
import java.util.List;
import support.ClassBuilder;
import support.Loader;

public class ClassLoaders {
    static class Recording extends Loader {
        final List<String> asked = new ArrayList<>();

        Recording(ClassLoader parent, ClassBuilder... classes) {
            super(parent, classes);
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.startsWith("java.")) asked.add(name);
            return switch (name) {
                case "Null" -> null;
                case "Wrong" -> String.class;
                case "Throws" -> throw new IllegalStateException("from the loader");
                default -> super.loadClass(name);
            };
        }

        boolean initiated(String name) {
            return findLoadedClass(name) != null;
        }
    }

    public static void main(String[] args) throws Throwable {
        ClassBuilder twin = new ClassBuilder("public q/Twin").field("public static count:I");
        Class<?> first = new Loader(twin).loadClass("q.Twin");
        Class<?> second = new Loader(twin).loadClass("q.Twin");
        first.getField("count").set(null, 5);
        show("twins", first == second, first.isAssignableFrom(second), second.getField("count").get(null),
                first.arrayType().getClassLoader() == first.getClassLoader(), first.getPackageName(),
                first.getModule() == first.getClassLoader().getUnnamedModule());

        Recording child = new Recording(first.getClassLoader(), Loader.main("ldc class=q/Twin, areturn"));
        show("before use", child.initiated("q.Twin"));
        show("delegated", child.call("p.Main", "run") == first, child.initiated("q.Twin"),
                Class.forName("[[Lq.Twin;", false, child), child.asked);
        for (String name : new String[] {"Null", "Wrong", "Throws"}) {
            attemptKind(name, () -> Class.forName(name, false, child));
        }
        for (String name : new String[] {"int", "[I", "[V", "[Lgone.Gone;", "[Ljava.lang.String", "",
                "java/lang/String", "java.util.Map$Entry", "java.sql.Date"}) {
            attemptKind("forName " + name, () -> Class.forName(name));
            attemptKind("  in the boot loader", () -> Class.forName(name, false, null));
        }
        attempt("reserved package",
                () -> child.define("java.lang.C", new ClassBuilder("java/lang/C").toBytes()));
        attemptKind("reserved and unnamed",
                () -> child.define(null, new ClassBuilder("java/lang/C").toBytes()));
        show("built-in loaders", String.class.getClassLoader(),
                java.sql.Date.class.getClassLoader().getName(),
                ClassLoaders.class.getClassLoader().getName());
    }
}
