// Concatenation through invokedynamic, as javac compiles it by default, formats every type.
package invoke;

import static support.Report.attempt;

import support.ClassBuilder;
import support.Loader;

public class StringConcatenation {
    static final String FACTORY = "java/lang/invoke/StringConcatFactory.makeConcatWithConstants("
            + "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
            + "Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";

    /** In the recipe, a question mark stands for an argument and an exclamation mark for a constant. */
    static void join(String recipe, String parameters, String loads, Object... arguments) {
        String descriptor = "(" + parameters + ")Ljava/lang/String;";
        ClassBuilder joiner = new ClassBuilder("public Joiner")
                .bootstrap(FACTORY, "'" + recipe.replace('?', '\1').replace('!', '\2') + "'", "42L")
                .method("public static run" + descriptor,
                        loads + ", invokedynamic 0 join" + descriptor + ", areturn");
        attempt(recipe, () -> ((String) new Loader(joiner).call("Joiner", "run", arguments)).toCharArray());
    }

    public static void main(String[] args) {
        String object = "Ljava/lang/Object;";
        Object nameless = new Object() {
            @Override
            public String toString() {
                return null;
            }
        };
        join("??!", object + object, "aload_0, aload_1", null, nameless);
        join("<?|?|?|!>", "JCD", "lload_0, iload_2, dload_3", Long.MIN_VALUE, '\u20ac', -0.0);
        join("!????", "ZBFI", "iload_0, iload_1, fload_2, iload_3", true, (byte) -1, Float.NaN, 7);
    }
}
