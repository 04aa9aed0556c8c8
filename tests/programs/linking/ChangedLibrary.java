// The VM finds the library's fields by name, so a JDK update may add fields to the classes that it knows.
package linking;

import static support.Report.show;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import support.Child;
import support.Threads;

public class ChangedLibrary {
    static final List<String> CHANGED = List.of("Class", "ClassLoader", "Module", "StackTraceElement",
            "Thread", "Throwable", "invoke/MemberName", "invoke/MethodHandle", "reflect/Field",
            "reflect/Method");
    static final String NAME = "addedByAnUpdate";

    /** Moves past a constant, and returns how many indexes it takes (JVMS 4.4). */
    static int skipConstant(ByteBuffer file) {
        int tag = file.get();
        int length = switch (tag) {
            case 1 -> file.getChar();
            case 5, 6 -> 8;
            case 7, 8, 16, 19, 20 -> 2;
            case 15 -> 3;
            default -> 4;
        };
        file.position(file.position() + length);
        return tag == 5 || tag == 6 ? 2 : 1;
    }

    /** Declares a long before all other fields. */
    static byte[] withAddedField(byte[] original) {
        ByteBuffer in = ByteBuffer.wrap(original).position(8);
        int count = in.getChar();
        for (int index = 1; index < count;) index += skipConstant(in);
        int poolEnd = in.position();
        int fieldsAt = poolEnd + 8 + 2 * in.getChar(poolEnd + 6);
        ByteBuffer out = ByteBuffer.allocate(original.length + NAME.length() + 15);
        out.put(original, 0, poolEnd).putChar(8, (char) (count + 2));
        for (String text : List.of(NAME, "J")) {
            out.put((byte) 1).putChar((char) text.length()).put(text.getBytes());
        }
        out.put(original, poolEnd, fieldsAt - poolEnd).putChar((char) (in.getChar(fieldsAt) + 1));
        out.putChar((char) 0).putChar((char) count).putChar((char) (count + 1)).putChar((char) 0);
        return out.put(original, fieldsAt + 2, original.length - fieldsAt - 2).array();
    }

    static void writeChanged(Path folder, String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (InputStream original = Object.class.getResourceAsStream("/" + name)) {
            Files.write(file, withAddedField(original.readAllBytes()));
        }
    }

    static void child() throws Exception {
        show("changed", Thread.class.getDeclaredField(NAME).getType());
        WeakReference<Class<?>> array = new WeakReference<>(ChangedLibrary[].class);
        System.gc();
        show("class", array.get().getComponentType(), array.get().getClassLoader().getName(),
                int.class.getModule());
        Threads.start("worker", () -> show("trace", new Error().getStackTrace()[0])).join();
        show("reflection", String.class.getMethod("length").invoke("four"));
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            child();
            return;
        }
        Path folder = Files.createTempDirectory("changed");
        for (String name : CHANGED) writeChanged(folder, "java/lang/" + name + ".class");
        Child.show("child",
                Child.builder("--patch-module=java.base=" + folder, ChangedLibrary.class.getName(), "child"));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }
}
