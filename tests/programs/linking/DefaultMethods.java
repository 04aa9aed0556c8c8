// The most specific default method is chosen, a class's method beats it, and lambdas work inside one.
// Across: dispatch translation
package linking;

import static support.Report.show;

import java.util.function.Supplier;

public class DefaultMethods {
    interface Top {
        default String who() { return "Top"; }
        default String viaLambda() {
            Supplier<String> supplier = () -> who() + secret();
            return supplier.get();
        }
        private String secret() { return "+private"; }
        static String helper() { return "static"; }
    }

    interface Left extends Top { default String who() { return "Left"; } }
    interface Right extends Top {}
    interface Other extends Top { default String who() { return "Other>" + Top.super.who(); } }
    interface Reabstracted extends Left { String who(); }

    static class OnlyRight implements Right {}
    static class Diamond implements Right, Left {}
    static class Reversed implements Left, Right, Top {}
    static class RefinedLater extends OnlyRight implements Left {}
    static class NotWeakenedLater extends Diamond implements Top {}
    static class Unrelated { public String who() { return "Unrelated"; } }
    static class ClassWins extends Unrelated implements Left {}
    static class Both implements Left, Other {
        public String who() { return Left.super.who() + "&" + Other.super.who(); }
        public String secret() { return "+wrong"; }
    }
    static class SuperToDefault extends RefinedLater { public String who() { return "Sub>" + super.who(); } }
    abstract static class Miranda implements Reabstracted {}
    static class Concrete extends Miranda { public String who() { return "Concrete"; } }

    public static void main(String[] args) {
        for (Top top : new Top[] {new OnlyRight(), new Diamond(), new Reversed(), new RefinedLater(),
                new NotWeakenedLater(), new ClassWins(), new Both(), new SuperToDefault(), new Concrete()}) {
            show(top.getClass().getSimpleName(), top.who(), top.viaLambda(),
                    top instanceof OnlyRight asClass ? asClass.who() : "-",
                    top instanceof Right asInterface ? asInterface.who() : "-",
                    top instanceof Miranda asAbstract ? asAbstract.who() : "-");
        }
        show("static", Top.helper());
    }
}
