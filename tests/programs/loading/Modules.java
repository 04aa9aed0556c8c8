// Classes belong to the right modules, and exports and opens from the command line take effect.
// Options: --add-opens java.base/java.util=ALL-UNNAMED --add-exports java.base/sun.security.util=ALL-UNNAMED
package loading;

import static support.Report.attempt;
import static support.Report.attemptKind;
import static support.Report.show;

import java.util.ArrayList;
import support.ClassBuilder;

public class Modules {
    public static void main(String[] args) throws Exception {
        for (Class<?> type
                : new Class<?>[] {Object.class, int.class, void.class, int[].class, String[][].class,
                Class.class, java.sql.Date.class, java.util.logging.Level[].class, Modules.class}) {
            show(type.getName(), type.getModule().getName(), type.getPackage());
        }
        Module base = Object.class.getModule();
        Module mine = Modules.class.getModule();
        show("relations", base.isExported("java.lang"), base.isOpen("java.util", mine),
                base.isExported("jdk.internal.misc", mine), base.getLayer() == ModuleLayer.boot());
        attempt("opened", () -> ArrayList.class.getDeclaredField("size").trySetAccessible());
        attemptKind("closed", () -> String.class.getDeclaredField("value").setAccessible(true));
        attempt("exported to us", () -> {
            byte[] user = new ClassBuilder("loading/User")
                    .method("static <clinit>()V", "ldc class=sun/security/util/BitArray, return").toBytes();
            return Class.forName(java.lang.invoke.MethodHandles.lookup().defineClass(user).getName());
        });
        attempt("a resource in the image",
                () -> Object.class.getResourceAsStream("Object.class").readNBytes(4));
        attempt("by module", () -> Class.forName(base, "java.util.BitSet"));
        attempt("not in that module", () -> Class.forName(base, "java.sql.Date"));
    }
}
