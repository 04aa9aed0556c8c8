// Overriding respects packages and privacy, and super calls and interface calls select as JVMS 5.4.6 says.
package linking;

import static support.Loader.instanceOf;
import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class MethodSelection {
    static final String WHO = ".who()Ljava/lang/String;";

    /** Declares "who" with these modifiers, or not at all for a dash, and a static method that calls it. */
    static ClassBuilder link(String name, String parent, String modifiers) {
        ClassBuilder link = new ClassBuilder("public " + name).extending(parent).constructor();
        link.method("public static call(L" + name + ";)Ljava/lang/String;",
                "aload_0, invokevirtual " + name + WHO + ", areturn");
        return modifiers.equals("-") ? link : link.namingMethod((modifiers + " who").trim());
    }

    static void overriding(String inA, String inB, String inC) {
        for (String caller : new String[] {"p/A", "q/B"}) {
            attemptKind("[" + inA + "|" + inB + "|" + inC + "] from " + caller, () -> Loader.run(
                    instanceOf("r/D") + "invokestatic " + caller + ".call(L" + caller
                    + ";)Ljava/lang/String;, areturn",
                    link("p/A", "java/lang/Object", inA), link("q/B", "p/A", inB), link("p/C", "q/B", inC),
                    link("r/D", "p/C", inC.equals("public") ? "public" : "-")));
        }
    }

    static void throughInterface(String label, ClassBuilder receiver, ClassBuilder... others) {
        Loader loader = new Loader(others).add(receiver.constructor())
                .add(new ClassBuilder("public interface I").namingMethod("public who"))
                .add(Loader.main(instanceOf("C") + "invokeinterface I" + WHO + " 1, areturn"));
        attemptKind(label, () -> loader.call("p.Main", "run"));
    }

    static ClassBuilder implementing(String... names) {
        return new ClassBuilder("public C").implementing(names);
    }

    public static void main(String[] args) {
        for (String inA : new String[] {"", "protected", "private"}) {
            for (String inB : new String[] {"", "public", "private"}) {
                for (String inC : new String[] {"-", "", "public", "static"}) overriding(inA, inB, inC);
            }
        }
        for (int version : new int[] {50, 51}) {
            attemptKind("past a package-private method, in version " + version, () -> Loader.run(
                    instanceOf("q/C") + "invokevirtual p/A" + WHO + ", areturn",
                    link("p/A", "java/lang/Object", "public"), link("p/B", "p/A", ""),
                    link("q/C", "p/B", "public").version(version)));
        }
        ClassBuilder abstractJ = new ClassBuilder("public interface J")
                .method("public abstract who()Ljava/lang/String;");
        throughInterface("a default beside an abstract method", implementing("J", "I"), abstractJ);
        throughInterface("a default made abstract again", implementing("J"), abstractJ.implementing("I"));
        throughInterface("not implemented", implementing().namingMethod("public who"));
        throughInterface("a private method is passed over", implementing("I").namingMethod("private who"));
        throughInterface("a static method is passed over",
                implementing("I").namingMethod("public static who"));
        throughInterface("not public", implementing("I").namingMethod("who"));
        attemptKind("two defaults", () -> Loader.run(instanceOf("C") + "invokevirtual C" + WHO + ", areturn",
                implementing("I", "J").constructor(),
                new ClassBuilder("public interface I").namingMethod("public who"),
                new ClassBuilder("public interface J").namingMethod("public who")));
        attemptKind("a super call that names the grandparent", () -> Loader.run(
                instanceOf("C") + "invokevirtual C.up()Ljava/lang/String;, areturn",
                link("A", "java/lang/Object", "public"), link("B", "A", "public"), link("C", "B", "public")
                        .method("public up()Ljava/lang/String;",
                                "aload_0, invokespecial A" + WHO + ", areturn")));
    }
}
