// Classes of every version that the JDK knows run, and only its own release may use preview features.
// Options: --enable-preview
package classfile;

import static support.Report.attempt;
import static support.Report.attemptKind;

import support.Child;
import support.ClassBuilder;
import support.Loader;

public class Versions {
    static final int NEWEST = Runtime.version().feature() + 44;
    static final int PREVIEW = 0xffff;

    static Object run(int major, int minor, ClassBuilder builder) throws Throwable {
        byte[] bytes = builder.version(major).toBytes();
        bytes[4] = (byte) (minor >> 8);
        bytes[5] = (byte) minor;
        return Loader.invoke(Loader.method(new Loader().define(null, bytes), "run"));
    }

    static Object run(int major, int minor) throws Throwable {
        return run(major, minor, Loader.main("ldc 'ran', areturn"));
    }

    public static void main(String[] args) throws Exception {
        attempt("preview", () -> run(NEWEST, PREVIEW));
        if (args.length > 0) return;
        Child.show("without the flag", Child.builder(Versions.class.getName(), "child"));
        attempt("an older preview", () -> run(NEWEST - 1, PREVIEW));
        attemptKind("any minor version, before there were previews", () -> run(55, PREVIEW));
        attemptKind("too old", () -> run(44, 0));
        for (int version = 45; version <= NEWEST; version++) {
            int major = version;
            attemptKind("version " + major, () -> run(major, major == 45 ? 3 : 0));
            for (String code : new String[] {"ldc class=java/lang/Long", "ldc type=()V",
                    "jsr next, next: pop, aconst_null", "iconst_0, ifeq next, next: aconst_null",
                    "invokestatic java/util/List.of()Ljava/util/List; interface"}) {
                attemptKind("  " + code, () -> run(major, 0, Loader.main(code + ", areturn")));
            }
        }
    }
}
