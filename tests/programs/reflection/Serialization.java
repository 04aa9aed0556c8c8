// Serialization round-trips cycles, enums, records and lambdas, and runs only the constructor it should.
package reflection;

import static support.Report.attempt;
import static support.Report.show;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.function.IntSupplier;

@SuppressWarnings("serial")
public class Serialization {
    static class Plain {
        int fromConstructor = 1;
    }

    static class Node extends Plain implements Serializable {
        private final long wide;
        private final float[] floats = {1.5f};
        transient int skipped = 9;
        Node next = this;

        private Node(long wide) {
            this.wide = wide;
            fromConstructor = 2;
        }
    }

    // The default serial version depends on whether the class itself has a static initialiser.
    static class WithInitialiser implements Serializable { static Object value = new Object(); }
    static class InheritsInitialiser extends WithInitialiser {}

    record Point(int x, String name) implements Serializable {}

    static Object roundTrip(Object value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node node = (Node) roundTrip(new Node(1L << 40));
        show("node", node.wide, node.floats, node.skipped, node.next == node, node.fromConstructor);
        show("enum", roundTrip(Thread.State.NEW) == Thread.State.NEW);
        show("record", ((Point) roundTrip(new Point(3, "p"))).x());
        int captured = 40 + args.length;
        show("lambda", ((IntSupplier) roundTrip((IntSupplier & Serializable) () -> captured + 2)).getAsInt());
        show("versions", ObjectStreamClass.lookup(WithInitialiser.class).getSerialVersionUID(),
                ObjectStreamClass.lookup(InheritsInitialiser.class).getSerialVersionUID());
        attempt("not serializable", () -> roundTrip(new Plain()));
    }
}
