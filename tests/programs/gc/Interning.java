// Interned strings are unique across classes, threads and collections, and unused ones are collected.
// Tags: collects
// Across: gc
package gc;

import static support.Report.show;

import java.lang.ref.WeakReference;
import support.Garbage;
import support.Loader;
import support.Threads;

public class Interning {
    static String copy(String text) {
        return new String(text.toCharArray());
    }

    public static void main(String[] args) throws Throwable {
        for (String literal
                : new String[] {"", "plain", "caf\u00e9", "nul\0", "\u20ac", "\ud83d\ude00", "\ud800"}) {
            show("literal", literal.toCharArray(), copy(literal) == literal,
                    copy(literal).intern() == literal);
        }
        String first = "made at ".concat("run time");
        show("the first copy is kept", first.intern() == first,
                Loader.run("ldc 'plain', areturn") == "plain");
        String[][] interned = new String[3][1500];
        Threads.inParallel(interned.length, index -> {
            for (int i = 0; i < interned[index].length; i++) interned[index][i] = ("key" + i).intern();
        });
        System.gc();
        int unique = 0;
        for (int i = 0; i < interned[0].length; i++) {
            String again = ("key" + i).intern();
            if (again == interned[0][i] && again == interned[1][i] && again == interned[2][i]) unique++;
        }
        show("unique", unique);
        WeakReference<String> unused = new WeakReference<>("un".concat("used").intern());
        show("the table is weak", Garbage.collectUntil(() -> unused.refersTo(null)));
    }
}
