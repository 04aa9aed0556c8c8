// Young objects stay intact while references to others are being cleared and enqueued around them.
// Tags: heavy
// Across: gc barrier
package gc;

import static support.Report.show;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import support.Garbage;
import support.Tree;

public class ReferencesUnderLoad {
    static class Entry extends WeakReference<Tree> {
        final long expected;
        Tree attachment;

        Entry(Tree referent, ReferenceQueue<Tree> queue) {
            super(referent, queue);
            expected = referent.checksum();
        }
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Tree> queue = new ReferenceQueue<>();
        Entry[] entries = new Entry[3000];
        Tree[] rescued = new Tree[64];
        int corrupt = 0;
        for (int i = 0; i < entries.length; i++) {
            entries[i] = new Entry(new Tree(1, i), queue);
            // Older entries, which may be waiting in the queue by now, are given young objects to hold.
            entries[i / 2].attachment = new Tree(1, i / 2);
            Entry earlier = entries[i - i % 97];
            Tree revived = rescued[i % rescued.length] = earlier.get();
            if (i % 30 == 0) Garbage.churn(1);
            if (i % 1000 == 999) System.gc();
            if (revived != null && revived.checksum() != earlier.expected) corrupt++;
        }
        rescued = null;
        System.gc();
        long sum = 0;
        for (int i = 0; i < entries.length; i++) {
            Entry entry = (Entry) queue.remove();
            sum += entry.expected;
            if (entry.attachment != null && entry.attachment.checksum() != entry.expected) corrupt++;
        }
        show("enqueued", sum, corrupt, queue.poll());
        java.lang.ref.Reference.reachabilityFence(entries);
    }
}
