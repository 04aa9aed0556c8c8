// Access is checked by class, run-time package, nest and module (JVMS 5.4.4).
package linking;

import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class AccessChecks {
    static final String DONE = ", ldc 'allowed', areturn";

    static ClassBuilder owner(String name, String modifier) {
        return new ClassBuilder("public " + name).field((modifier + " static x:I").trim())
                .method((modifier + " static run()V").trim(), "return");
    }

    static void members(String name, String modifier) {
        for (String use : new String[] {"getstatic " + name + ".x:I", "invokestatic " + name + ".run()V"}) {
            ClassBuilder owner = owner(name, modifier);
            attemptKind(modifier + " " + use, () -> Loader.run(use + DONE, owner));
            attemptKind("  from a subclass",
                    () -> new Loader(owner, Loader.main(use + DONE).extending(name)).call("p.Main", "run"));
            attemptKind("  from another loader",
                    () -> new Loader(new Loader(owner), Loader.main(use + DONE)).call("p.Main", "run"));
        }
    }

    static void nest(String label, String claimedHost, String listedMember) {
        ClassBuilder host = owner("p/Host", "private").listing("NestMembers", listedMember);
        Loader loader = new Loader(host, Loader.main("getstatic p/Host.x:I" + DONE).nestHost(claimedHost));
        attemptKind(label, () -> loader.call("p.Main", "run"));
        attemptKind("  its host", () -> loader.loadClass("p.Main").getNestHost());
    }

    public static void main(String[] args) {
        for (String modifier : new String[] {"public", "protected", "", "private"}) {
            members("p/Owner", modifier);
            members("q/Owner", modifier);
        }
        for (String code : new String[] {
            "new q/Secret", "ldc class=[Lq/Secret;", "new p/Heir", "new p/Implementor",
            "iconst_0, putstatic p/Frozen.x:I", "invokestatic p/Frozen.thaw()V",
            "ldc type=(Lq/Secret;)V", "ldc type=()[Ljdk/internal/misc/Unsafe;",
            "ldc class=jdk/internal/misc/Unsafe", "ldc class=sun/misc/Unsafe",
            "iconst_0, newarray int, invokevirtual [I.clone()Ljava/lang/Object;",
        }) {
            attemptKind(code, () -> Loader.run(code + DONE, new ClassBuilder("q/Secret"),
                    new ClassBuilder("interface q/Hidden"), new ClassBuilder("p/Heir").extending("q/Secret"),
                    new ClassBuilder("p/Implementor").implementing("q/Hidden"),
                    new ClassBuilder("p/Frozen").field("public static final x:I")
                            .method("static thaw()V", "iconst_0, putstatic p/Frozen.x:I, return")));
        }
        nest("a nestmate", "p/Host", "p/Main");
        nest("not listed by the host", "p/Host", "p/Other");
        nest("a missing host", "p/Gone", "p/Main");
    }
}
