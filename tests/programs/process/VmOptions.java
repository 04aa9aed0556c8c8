// Options that change what a program sees mean what they mean to HotSpot.
package process;

import static support.Report.outcome;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import support.Child;

public class VmOptions {
    static final String SELF = VmOptions.class.getName();

    static int traceDepth(int calls) {
        return calls == 0 ? new Error().getStackTrace().length : traceDepth(calls - 1);
    }

    static int openMany() throws IOException {
        List<FileInputStream> open = new ArrayList<>();
        while (open.size() < 200) open.add(new FileInputStream("/dev/null"));
        return open.size();
    }

    static Object child(String question) throws IOException {
        return switch (question) {
            case "depth" -> traceDepth(2000);
            case "null" -> outcome(() -> System.getProperty("absent").length());
            case "files" -> openMany();
            case "release" -> System.getProperty("java.vm.specification.version");
            default -> System.getProperty(question);
        };
    }

    static void ask(String option, String question) throws Exception {
        Child.show(option, Child.builder(option, SELF, question));
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            System.out.println(child(args[0]));
            return;
        }
        ask("-XX:MaxJavaStackTraceDepth=7", "depth");
        ask("-XX:MaxJavaStackTraceDepth=0", "depth");
        ask("-XX:-ShowCodeDetailsInExceptionMessages", "null");
        ask("-Djava.vm.specification.version=1", "release");
        ask("-XX:+Espresso", "release");
        Child.show("excused", Child.builder("-XX:+Espresso", "-XX:+IgnoreUnrecognizedVMOptions", SELF,
                "release"));

        ProcessBuilder layered = Child.builder("-Dlayer=command", SELF, "layer");
        layered.environment().put("JAVA_TOOL_OPTIONS", "-Dlayer=first");
        Child.show("the command line beats JAVA_TOOL_OPTIONS", layered);
        layered.environment().put("_JAVA_OPTIONS", "-Dlayer=last");
        Child.show("_JAVA_OPTIONS beats both", layered);

        ProcessBuilder limited = Child.builder(SELF, "files");
        limited.command().addAll(0, List.of("sh", "-c", "ulimit -Sn 64 && exec \"$@\"", "sh"));
        Child.show("the soft limit on open files is lifted", limited);
    }
}
