// Classes whose static fields add up to many times the heap can be loaded one after another.
// Tags: heavy
// Across: gc
package gc;

import static support.Report.show;

import support.ClassBuilder;
import support.Loader;

public class LoadersDoNotLeak {
    public static void main(String[] args) throws Throwable {
        ClassBuilder heavy = new ClassBuilder("public Heavy").field("static data:[B")
                .method("public static run()I", """
                        ldc class=Heavy, dup, monitorenter
                        dup, invokevirtual java/lang/Object.hashCode()I, pop, monitorexit
                        ldc 400000, newarray byte, dup, putstatic Heavy.data:[B, arraylength, ireturn""");
        long total = 0;
        for (int i = 0; i < 400; i++) total += (int) new Loader(heavy).call("Heavy", "run");
        show("bytes", total);
    }
}
