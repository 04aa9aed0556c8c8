package cupper.heavy;

/** One linked list, which grows at its tail and shrinks at its head. It leaves workers nothing to share. */
final class Queue implements Program {
    private static final int NODE_BYTES = 24;

    private static final class Node {
        Node next;
        long value;
    }

    private Node head = new Node();
    private Node tail = head;

    Queue(int megabytes) {
        for (long i = 0; i < ((long) megabytes << 20) / NODE_BYTES; i++) append(i);
    }

    private void append(long value) {
        tail = tail.next = new Node();
        tail.value = value;
    }

    @Override
    public void round() {
        for (int i = 0; i < 400_000; i++) {
            append(head.value + 1);
            Node first = head;
            head = first.next;
            first.next = null;
        }
    }

    @Override
    public long checksum() {
        long sum = 0;
        for (Node node = head; node != null; node = node.next) sum += node.value;
        return sum;
    }
}
