// The flags that libraries read are there, and the server can read every attribute of the platform's beans.
package management;

import static support.Report.attempt;
import static support.Report.outcome;
import static support.Report.show;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

public class FlagsAndServer {
    public static void main(String[] args) throws Exception {
        HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : new String[] {"UseCompressedOops", "ObjectAlignmentInBytes", "MaxHeapSize",
                "UseZGC", "NoSuchFlag"}) {
            attempt(name, () -> flags.getVMOption(name).getValue());
        }
        show("origin", flags.getVMOption("MaxHeapSize").getOrigin(), flags.getVMOption("UseZGC").getOrigin());
        attempt("changing one", () -> flags.setVMOption("MaxHeapSize", "1"));

        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        int read = 0;
        for (ObjectName name : server.queryNames(new ObjectName("java.*:*"), null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                Object value = outcome(() -> server.getAttribute(name, attribute.getName()));
                if (!(value instanceof Throwable thrown)) {
                    read++;
                } else if (!(thrown.getCause() instanceof UnsupportedOperationException)) {
                    show(name + " " + attribute.getName(), thrown);
                }
            }
        }
        show("attributes read", read > 100);
    }
}
