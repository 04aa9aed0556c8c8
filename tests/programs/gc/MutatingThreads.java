// Threads that keep replacing and exchanging parts of long-lived trees lose nothing to the collector.
// Tags: heavy
package gc;

import static support.Report.show;

import java.util.SplittableRandom;
import support.Garbage;
import support.Threads;
import support.Tree;

public class MutatingThreads {
    static final int DEPTH = 11, SUBTREE = 3;

    static Tree parentOfSubtree(Tree tree, int path) {
        for (int level = DEPTH; level > SUBTREE + 1; level--, path >>= 1) {
            tree = (path & 1) == 0 ? tree.left : tree.right;
        }
        return tree;
    }

    public static void main(String[] args) throws Exception {
        Tree[] trees = new Tree[3];
        Threads.inParallel(trees.length, index -> {
            SplittableRandom random = new SplittableRandom(index);
            Tree tree = trees[index] = new Tree(DEPTH, index);
            for (int step = 0; step < 3000; step++) {
                Tree one = parentOfSubtree(tree, random.nextInt());
                Tree other = parentOfSubtree(tree, random.nextInt());
                // For a moment only this local holds the subtree, which a concurrent marker must not miss.
                Tree moved = one.left;
                one.left = new Tree(SUBTREE, step);
                if (step % 100 == 0) Garbage.churn(1);
                other.right = moved;
            }
        });
        show("trees", (Object[]) trees);
    }
}
