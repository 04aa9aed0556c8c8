package cupper.suite.ecj;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;

/**
 * Lets the compiler see the running JDK's java.base. The compiler's own reader first indexes every module of
 * the image, which would make the work depend on the release far more than the few classes read here do.
 */
final class RunningLibrary implements INameEnvironment {
    private final Module base = Object.class.getModule();
    private final Set<String> packages = new HashSet<>(base.getPackages());

    RunningLibrary() {
        // The compiler asks about each prefix of a name, and this one holds no classes of its own.
        packages.add("java");
    }

    @Override
    public NameEnvironmentAnswer findType(char[][] compoundName) {
        if (!CharOperation.equals(compoundName[0], "java".toCharArray())) return null;
        String file = new String(CharOperation.concatWith(compoundName, '/')) + ".class";
        try (InputStream in = base.getResourceAsStream(file)) {
            if (in == null) return null;
            return new NameEnvironmentAnswer(new ClassFileReader(in.readAllBytes(), file.toCharArray()),
                                             null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ClassFormatException e) {
            throw new IllegalStateException("the compiler cannot read " + file, e);
        }
    }

    @Override
    public NameEnvironmentAnswer findType(char[] typeName, char[][] packageName) {
        return findType(CharOperation.arrayConcat(packageName, typeName));
    }

    @Override
    public boolean isPackage(char[][] parent, char[] name) {
        return packages.contains(new String(CharOperation.concatWith(parent, name, '.')));
    }

    @Override
    public void cleanup() {
        // Nothing stays open between look-ups.
    }
}
