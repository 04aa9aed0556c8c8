// Objects survive and stay the same object when held only by a local, an operand, a static or a lock.
package gc;

import static support.Report.show;

import support.Tree;

public class Roots {
    static Tree global;

    static class Initialising {
        static final Tree BEFORE = new Tree(2, 1);
        static final long PAUSE = collect();
    }

    static class HalfBuilt {
        final Tree first = new Tree(2, 2);
        final long pause = collect();
        final Tree second;

        HalfBuilt(Tree argument, long ignored) {
            second = argument;
        }
    }

    /** Allocates afterwards, so that a stale reference finds something else in its place. */
    static long collect() {
        System.gc();
        return new Tree(6, -1).checksum();
    }

    static long inFrames(int depth, long before, Tree tree, double after) {
        Tree own = new Tree(1, depth);
        long below = depth == 0 ? collect() : inFrames(depth - 1, ~before, own, -after);
        return below + before + tree.checksum() + own.checksum() + (long) after;
    }

    /** The two blocks share a slot, which holds a reference in one and a plausible address in the other. */
    static long reusedSlot(boolean reference) {
        long sum = 0;
        if (reference) {
            Tree tree = new Tree(1, 3);
            sum = collect() + tree.checksum();
        } else {
            int lookalike = 0x1238;
            sum = collect() + lookalike;
        }
        return sum + collect();
    }

    public static void main(String[] args) {
        global = new Tree(3, 4);
        Tree alias = global;
        show("operands", new Tree(2, 5), collect(), global, alias == global);
        show("frames", inFrames(200, 1L << 40, new Tree(0, 6), 2));
        show("slots", reusedSlot(true), reusedSlot(false));
        HalfBuilt built = new HalfBuilt(new Tree(2, 7), collect());
        show("under construction", built.first, built.second, Initialising.BEFORE);
        synchronized (new Tree(0, 8)) {
            show("locked", collect());
        }
        try {
            try {
                throw new IllegalStateException(new Tree(1, 9).toString());
            } finally {
                collect();
            }
        } catch (IllegalStateException e) {
            show("in flight", e, e.getStackTrace());
        }
    }
}
