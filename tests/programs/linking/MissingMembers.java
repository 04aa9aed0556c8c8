// A missing class, method or field fails when it is used, each time, with a message that names it.
package linking;

import static support.Loader.instanceOf;
import static support.Report.attempt;
import static support.Report.attemptKind;

import support.ClassBuilder;
import support.Loader;

public class MissingMembers {
    static final ClassBuilder PRESENT = new ClassBuilder("public p/Present").constructor()
            .field("static x:I");
    static final ClassBuilder ORPHAN = new ClassBuilder("public p/Orphan").extending("p/Gone");

    static void twice(String code) {
        Loader loader = new Loader(PRESENT, ORPHAN, Loader.main(code + ", ldc 'completed', areturn"));
        attempt(code, () -> loader.call("p.Main", "run"));
        attemptKind("again", () -> loader.call("p.Main", "run"));
    }

    public static void main(String[] args) {
        twice("new p/Gone");
        twice("ldc class=[[Lp/Gone;");
        twice("iconst_0, anewarray p/Gone");
        twice("ldc 'x', instanceof p/Gone");
        twice("aconst_null, instanceof p/Gone, aconst_null, checkcast p/Gone");
        twice("getstatic p/Gone.x:I");
        twice("new p/Orphan");
        twice("getstatic p/Present.y:I");
        twice("getstatic p/Present.x:J");
        twice("aconst_null, getfield p/Present.y:[Ljava/lang/String;");
        twice("iconst_0, aconst_null, invokestatic p/Present.gone(I[[Ljava/lang/String;)J");
        twice(instanceOf("p/Present") + "invokevirtual p/Present.gone()V");
        twice("new p/Present, iconst_0, invokespecial p/Present.<init>(Z)V");
        twice("aconst_null, invokeinterface java/util/List.gone()Lp/Gone; 1");
        attempt("never reached", () -> new Loader(Loader.main("""
                iconst_1, ifne skip, invokestatic p/Gone.run()V, skip: ldc 'completed', areturn
                """).version(ClassBuilder.BEFORE_STACK_MAPS)).call("p.Main", "run"));
        Loader late = new Loader(Loader.main("ldc class=p/Late, areturn"));
        attemptKind("before it exists", () -> late.call("p.Main", "run"));
        late.add(new ClassBuilder("public p/Late"));
        attempt("now it loads", () -> late.loadClass("p.Late"));
        attemptKind("but the failure is remembered", () -> late.call("p.Main", "run"));
    }
}
