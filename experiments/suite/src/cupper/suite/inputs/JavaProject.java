package cupper.suite.inputs;

import cupper.suite.harness.Resources;
import java.util.ArrayList;
import java.util.List;

/**
 * Generates a valid Java 17 project. Each package is an instance of package.template, which supplies the
 * declarations, generics and lambdas; it imports an earlier package, and has random methods of its own.
 */
public final class JavaProject {
    /** One file, with a path such as shop/p3/Item3.java. */
    public record Source(String path, String text) {}

    private static final String FILE_MARK = "=== ";

    private JavaProject() {}

    public static List<Source> generate(int packages, long seed) {
        String[] files = Resources.text(JavaProject.class, "package.template").split(FILE_MARK);
        Dice dice = new Dice(seed);
        List<Source> sources = new ArrayList<>();
        for (int number = 0; number < packages; number++) {
            int imported = number == 0 ? 0 : dice.below(number);
            // What comes before the first mark is the template's own description.
            for (int i = 1; i < files.length; i++) {
                String file = expand(files[i], number, imported, dice);
                int endOfName = file.indexOf('\n');
                sources.add(new Source("shop/p" + number + "/" + file.substring(0, endOfName),
                                       "package shop.p" + number + ";\n" + file.substring(endOfName)));
            }
        }
        return sources;
    }

    private static String expand(String template, int number, int imported, Dice dice) {
        JavaMethods methods = new JavaMethods(dice);
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (int at = template.indexOf('#'); at >= 0; at = template.indexOf('#', done)) {
            text.append(template.substring(done, at));
            switch (template.charAt(at + 1)) {
                case 'N' -> text.append(number);
                case 'I' -> text.append(imported);
                case 'K' -> text.append(dice.between(2, 999));
                case 'E' -> text.append(methods.expression(3));
                case 'M' -> text.append(methods.methods(dice.between(4, 8)));
                default -> throw new IllegalArgumentException("package.template has an unknown hole");
            }
            done = at + 2;
        }
        return text.append(template.substring(done)).toString();
    }
}
