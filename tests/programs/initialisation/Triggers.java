// A class is initialised once, after its parents, by exactly the uses that JVMS 5.5 lists.
// Across: dispatch translation
package initialisation;

import static support.Report.show;

public class Triggers {
    static int note(String event) {
        System.out.println("  " + event);
        return event.length();
    }

    interface Plain { int PLAIN = note("Plain"); }
    interface Deep { int DEEP = note("Deep"); default void deep() {} }
    interface Between extends Deep { int BETWEEN = note("Between"); }
    interface Defaulted { int DEFAULTED = note("Defaulted"); default void run() {} }
    interface Child extends Defaulted { int CHILD = note("Child"); static void call() {} }

    static class Parent {
        static int inherited = note("Parent");
        static void inheritedCall() {}
    }

    static class First extends Parent implements Plain, Between, Defaulted {
        static final String CONSTANT = "constant";
        static { note("First"); }
        First(int ignored) {}
    }

    static class Second extends Parent {
        static int written = note("Second");
    }

    static class Reflected { static int value = note("Reflected"); }
    static class Named { static { note("Named"); } }

    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }
    static class Outer { static final Object INNER = new Inner(); }
    static class Inner extends Outer { static int value = 5; final int seen = value; }

    public static void main(String[] args) throws Exception {
        Object nothing = args;
        show("passive uses", First.CONSTANT, First.class.getName(), new First[1].length,
                nothing instanceof First, First.class.getDeclaredMethods().length);
        show("an inherited field", First.inherited);
        First.inheritedCall();
        Child.call();
        show("new comes before its arguments", new First(note("argument")).getClass());
        show("an interface's field", First.PLAIN);
        Second.written = note("right side");
        show("written after the initialiser", Second.written);
        java.lang.reflect.Field field = Reflected.class.getDeclaredField("value");
        show("found", field.getName());
        show("read", field.get(null));
        show("loaded", Class.forName(Named.class.getName(), false, Triggers.class.getClassLoader()));
        show("array", Class.forName(Named[].class.getName()));
        show("initialised", Class.forName(Named.class.getName()));
        show("a cycle sees zero", Ping.value, Pong.value);
        show("a parent sees its child unfinished", Inner.value, ((Inner) Outer.INNER).seen);
    }
}
