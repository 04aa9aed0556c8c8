package cupper.scale;

import static cupper.scale.Bodies.each;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import support.ClassBuilder;

/**
 * Generate SHAPE COUNT FOLDER writes big.jar, whose main class is Big, and that class again as Big.class. A shape
 * that ends in "-49" has that class file version, and so is verified by inference.
 */
public final class Generate {
    private static final int CALLS = 8;

    private final ClassBuilder big = new ClassBuilder("public Big");
    private final List<ClassBuilder> classes = new ArrayList<>(List.of(big));

    private Generate() {}

    public static void main(String[] args) throws IOException {
        Generate program = new Generate();
        if (args[0].endsWith("-49")) program.big.version(ClassBuilder.BEFORE_STACK_MAPS);
        program.big.method("static run(I)I", program.build(args[0].replace("-49", ""), Integer.parseInt(args[1])));
        program.big.method("public static main([Ljava/lang/String;)V",
                each(CALLS, i -> "bipush " + i + ", invokestatic Big.run(I)I, pop, ") + "return");
        program.write(Path.of(args[2]));
    }

    /** Adds the members and classes of a shape, and returns the code that uses them. */
    private String build(String shape, int count) {
        String end = "iload_0, ireturn";
        switch (shape) {
            case "classes" -> {
                for (int i = 0; i < count; i++) add("C" + i).constructor();
                return load(count) + end;
            }
            case "methods" -> {
                for (int i = 0; i < count; i++) big.method("static m" + i + "()V", "return");
                return each(count, i -> "invokestatic Big.m" + i + "()V, ") + end;
            }
            case "fields" -> {
                for (int i = 0; i < count; i++) big.field("static f" + i + ":I");
                return each(count, i -> "iload_0, putstatic Big.f" + i + ":I, ") + end;
            }
            case "overrides", "interface-methods" -> {
                boolean isInterface = shape.equals("interface-methods");
                ClassBuilder parent = add(isInterface ? "interface Parent" : "Parent");
                ClassBuilder child = isInterface ? add("C0").implementing("Parent") : add("C0").extending("Parent");
                for (int i = 0; i < count; i++) {
                    parent.method("public m" + i + "()V", "return");
                    child.method("public m" + i + "()V", "return");
                }
                return load(1) + end;
            }
            case "superclasses" -> {
                for (int i = 0; i < count; i++) {
                    add("C" + i).extending(i == 0 ? "java/lang/Object" : "C" + (i - 1)).method("m" + i + "()V", "return");
                }
                return load(count) + end;
            }
            case "superinterfaces" -> {
                // Each extends the two before it, so the paths to the first are exponentially many.
                for (int i = 0; i < count; i++) {
                    add("interface C" + i).implementing(names(Math.max(i - 2, 0), i)).method("public m" + i + "()V", "return");
                }
                add("C" + count).implementing("C" + (count - 1));
                return load(count + 1) + end;
            }
            case "interfaces" -> {
                for (int i = 0; i < count; i++) add("interface C" + i).method("public m" + i + "()V", "return");
                add("C" + count).implementing(names(0, count));
                return load(count + 1) + end;
            }
            default -> {
                return Bodies.of(shape, count);
            }
        }
    }

    private ClassBuilder add(String declaration) {
        classes.add(new ClassBuilder(declaration));
        return classes.get(classes.size() - 1);
    }

    private static String[] names(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "C" + i).toArray(String[]::new);
    }

    private static String load(int count) {
        return "ldc " + count + ", invokestatic cupper/scale/Loads.classes(I)V, ";
    }

    private void write(Path folder) throws IOException {
        Files.write(folder.resolve("Big.class"), big.toBytes());
        try (var jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve("big.jar"))))) {
            for (ClassBuilder builder : classes) {
                jar.putNextEntry(new ZipEntry(builder.name() + ".class"));
                jar.write(builder.toBytes());
            }
        }
    }
}
