// Soft referents survive while there is room, even behind other soft references, and go before the
// heap fails.
// Tags: heavy
// Across: gc
package gc;

import static support.Report.show;

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import support.Garbage;
import support.Tree;

public class SoftReferences {
    static Object follow(Object link) {
        while (link instanceof SoftReference<?> soft) link = soft.get();
        return link;
    }

    public static void main(String[] args) {
        Object chain = new Tree(3, 1);
        WeakReference<Object> weak = new WeakReference<>(chain);
        for (int i = 0; i < 50; i++) chain = new SoftReference<>(chain);
        System.gc();
        Garbage.churn(40);
        show("with room", follow(chain), weak.get());

        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 400; i++) cache.add(new SoftReference<>(new byte[250_000]));
        show("a cache of three times the heap", cache.size());

        Tree strong = new Tree(1, 2);
        SoftReference<Tree> alsoStrong = new SoftReference<>(strong);
        Garbage.exhaust(100_000);
        show("after exhaustion", follow(chain), weak.get(), alsoStrong.get() == strong);
    }
}
