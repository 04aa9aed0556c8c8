// The runtime, class-loading and system beans describe this process, directly and through the MBean server.
// Options: -Dmarker=present
package management;

import static support.Report.show;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import javax.management.ObjectName;
import support.ClassBuilder;
import support.Loader;

public class RuntimeBeans {
    public static void main(String[] args) throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        show("runtime", runtime.getInputArguments().contains("-Dmarker=present"), runtime.getUptime() >= 0,
                runtime.getStartTime() > 0, runtime.getPid() == ProcessHandle.current().pid(),
                runtime.getSpecVersion(), runtime.getVmName().equals(System.getProperty("java.vm.name")));
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long before = classes.getTotalLoadedClassCount();
        for (int i = 0; i < 50; i++) new Loader(new ClassBuilder("public C")).loadClass("C");
        show("classes", before > 300, classes.getTotalLoadedClassCount() - before >= 50,
                classes.getLoadedClassCount() <= classes.getTotalLoadedClassCount());
        show("system", ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors()
                == Runtime.getRuntime().availableProcessors());
        show("through the server", ManagementFactory.getPlatformMBeanServer()
                .getAttribute(new ObjectName(ManagementFactory.RUNTIME_MXBEAN_NAME), "SpecName"));
    }
}
