package cupper.suite.ecj;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.Size;
import cupper.suite.harness.Workers;
import cupper.suite.harness.Workload;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.JavaProject.Source;
import cupper.suite.inputs.JavaProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

/** Compiles generated projects in memory with the Eclipse compiler. Each project is one task. */
public final class EcjWorkload implements Workload {
    private static final Map<String, String> SETTINGS = Map.of(
        CompilerOptions.OPTION_Compliance, CompilerOptions.VERSION_17,
        CompilerOptions.OPTION_Source, CompilerOptions.VERSION_17,
        CompilerOptions.OPTION_TargetPlatform, CompilerOptions.VERSION_17,
        CompilerOptions.OPTION_LocalVariableAttribute, CompilerOptions.GENERATE);

    private final List<List<Source>> projects = new ArrayList<>();
    private final int threads;

    public EcjWorkload(Size size, int threads) {
        this.threads = threads;
        for (int i = 0; i < size.pick(1, 1, 4); i++)
            projects.add(JavaProject.generate(size.pick(2, 50, 130), i));
    }

    @Override
    public void iterate(Outcome outcome) throws InterruptedException {
        Workers.run(threads, projects.size(), outcome, (index, part) -> compile(projects.get(index), part));
    }

    private static void compile(List<Source> sources, Outcome outcome) {
        CompilationUnit[] units = new CompilationUnit[sources.size()];
        for (int i = 0; i < units.length; i++) {
            units[i] =
                new CompilationUnit(sources.get(i).text().toCharArray(), sources.get(i).path(), "UTF-8");
        }

        // The compiler emits a file's classes in hash order, so they are sorted before they are digested.
        Map<String, byte[]> classes = new TreeMap<>();
        new Compiler(new RunningLibrary(), DefaultErrorHandlingPolicies.proceedWithAllProblems(),
                     new CompilerOptions(SETTINGS), result -> collect(result, classes),
                     new DefaultProblemFactory(Locale.US))
            .compile(units);

        outcome.count("source files", units.length);
        outcome.count("classes", classes.size());
        for (byte[] bytes : classes.values()) {
            outcome.count("bytes", bytes.length);
            outcome.digest().add(bytes);
        }
    }

    private static void collect(CompilationResult result, Map<String, byte[]> classes) {
        if (result.hasErrors()) {
            throw new WrongOutput(new String(result.getFileName()) + ": " + result.getErrors()[0]);
        }
        for (ClassFile file : result.getClassFiles())
            classes.put(new String(file.fileName()), file.getBytes());
    }
}
