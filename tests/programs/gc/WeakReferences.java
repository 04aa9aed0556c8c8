// Weak and phantom references follow a live referent, and are cleared and enqueued once when it dies.
// Tags: collects
package gc;

import static support.Report.show;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import support.Garbage;
import support.Tree;

public class WeakReferences {
    static class Tagged extends WeakReference<Object> {
        final Tree tag;

        Tagged(Object referent, ReferenceQueue<Object> queue, int tag) {
            super(referent, queue);
            this.tag = new Tree(1, tag);
        }
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Tree[] strong = {new Tree(2, 1)};
        Reference<Tree> weak = new WeakReference<>(strong[0]);
        Reference<Tree> child = new WeakReference<>(strong[0].left);
        Reference<Tree> phantom = new PhantomReference<>(strong[0], queue);
        Reference<Tree> cleared = new PhantomReference<>(strong[0], queue);
        cleared.clear();
        System.gc();
        show("alive", weak.get(), weak.refersTo(strong[0]), phantom.refersTo(strong[0]), phantom.get(),
                queue.poll());
        strong[0] = null;
        System.gc();
        show("dead", weak.get(), child.get(), phantom.refersTo(null), queue.remove() == phantom,
                phantom.enqueue());

        Tagged[] many = new Tagged[500];
        Object[] kept = new Object[many.length];
        for (int i = 0; i < many.length; i++) many[i] = new Tagged(kept[i] = new Object(), queue, i);
        for (int i = 0; i < many.length; i += 2) kept[i] = null;
        System.gc();
        long tags = 0;
        for (int i = 0; i < many.length / 2; i++) tags += ((Tagged) queue.remove()).tag.checksum();
        int matching = 0;
        for (int i = 0; i < many.length; i++) matching += many[i].get() == kept[i] ? 1 : 0;
        show("half of many", tags, matching, queue.poll());
        Reference.reachabilityFence(cleared);

        Map<Object, String> map = new WeakHashMap<>();
        map.put(kept, "kept");
        map.put(new Object(), "dropped");
        show("a weak map", Garbage.collectUntil(() -> map.size() == 1), map.get(kept));
    }
}
