// A ClassCastException names both classes with their modules and loaders.
package exceptions;

import static support.Report.attempt;

import java.util.List;
import support.ClassBuilder;
import support.Loader;

public class ClassCastMessages {
    static class Mine {}

    public static void main(String[] args) throws Throwable {
        Object built = Loader.run(Loader.instanceOf("p/Built") + "areturn",
                new ClassBuilder("public p/Built").constructor());
        for (Object value : new Object[] {"text", new Mine(), new int[0], new Mine[0][], built,
                new java.sql.SQLException()}) {
            attempt("to Integer", () -> (Integer) value);
            attempt("to an interface", () -> (List<?>) value);
            attempt("to an own class", () -> (ClassCastMessages) value);
            attempt("to an array", () -> (long[]) value);
            attempt("by reflection", () -> Thread.class.cast(value));
        }
    }
}
