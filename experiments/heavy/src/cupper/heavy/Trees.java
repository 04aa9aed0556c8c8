package cupper.heavy;

/** A forest of binary trees that is slowly replaced, among short-lived trees of several depths. */
final class Trees implements Program {
    private static final int DEPTH = 14;
    private static final int TREE_BYTES = 24 << DEPTH + 1;

    private static final class Node {
        Node left;
        Node right;
        int value;
    }

    private final Dice dice = new Dice();
    private final Node[] forest;
    private long sum;

    Trees(int megabytes) {
        forest = new Node[(int) (((long) megabytes << 20) / TREE_BYTES)];
        for (int i = 0; i < forest.length; i++) forest[i] = grow(DEPTH, i);
    }

    private static Node grow(int depth, int value) {
        Node node = new Node();
        node.value = value;
        if (depth > 0) {
            node.left = grow(depth - 1, value + 1);
            node.right = grow(depth - 1, value + depth);
        }
        return node;
    }

    private int descend(Node node) {
        while (node.left != null) node = dice.roll(2) == 0 ? node.left : node.right;
        return node.value;
    }

    @Override
    public void round() {
        for (int depth = 4; depth <= 16; depth += 6) {
            for (int i = 0; i < 1 << 16 - depth; i++) sum += descend(grow(depth, i));
        }
        forest[dice.roll(forest.length)] = grow(DEPTH, (int) sum);
    }

    @Override
    public long checksum() {
        for (Node tree : forest) sum += descend(tree);
        return sum;
    }
}
