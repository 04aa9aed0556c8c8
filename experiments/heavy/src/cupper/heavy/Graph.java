package cupper.heavy;

/** A random graph that is changed in place: edges are redirected, and old nodes are given new labels. */
final class Graph implements Program {
    private static final int NODE_BYTES = 60;

    private static final class Label {
        long weight;
    }

    private static final class Node {
        Node north;
        Node east;
        Node south;
        Label label;
    }

    private final Dice dice = new Dice();
    private final Node[] nodes;
    private long sum;

    Graph(int megabytes) {
        nodes = new Node[(int) (((long) megabytes << 20) / NODE_BYTES)];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = new Node();
            nodes[i].label = new Label();
        }
        for (Node node : nodes) {
            node.north = any();
            node.east = any();
            node.south = any();
        }
    }

    private Node any() {
        return nodes[dice.roll(nodes.length)];
    }

    @Override
    public void round() {
        for (int i = 0; i < 40_000; i++) {
            Node node = any();
            long[] scratch = new long[26];
            scratch[i % scratch.length] = node.label.weight + i;
            node.label = new Label();
            node.label.weight = scratch[0] + 1;
            node.east = node.north.south;
            sum += node.label.weight;
        }
    }

    @Override
    public long checksum() {
        return sum;
    }
}
