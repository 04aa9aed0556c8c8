// The memory and collector beans give figures that agree with one another and with what the program does.
// Tags: collects
package management;

import static support.Report.show;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

public class MemoryBeans {
    static byte[] ballast;

    static long collections() {
        long count = 0;
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            count += bean.getCollectionCount();
        }
        return count;
    }

    public static void main(String[] args) {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        long before = collections();
        memory.gc();
        long empty = memory.getHeapMemoryUsage().getUsed();
        ballast = new byte[6 << 20];
        memory.gc();
        MemoryUsage full = memory.getHeapMemoryUsage();
        ballast = null;
        memory.gc();
        show("collections", collections() - before >= 3);
        show("heap", empty > 0, full.getUsed() - empty > 4 << 20,
                full.getMax() == Runtime.getRuntime().maxMemory(),
                full.getUsed() - memory.getHeapMemoryUsage().getUsed() > 4 << 20);
        show("outside the heap", memory.getNonHeapMemoryUsage().getUsed() > 0);

        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        List<String> names = pools.stream().map(MemoryPoolMXBean::getName).toList();
        long peak = 0;
        for (MemoryPoolMXBean pool : pools) {
            if (pool.getType() == MemoryType.HEAP) peak += pool.getPeakUsage().getUsed();
        }
        show("pools", peak >= 6 << 20, pools.equals(ManagementFactory.getMemoryPoolMXBeans()),
                pools.stream().allMatch(pool -> pool.getMemoryManagerNames().length > 0));
        show("collectors", ManagementFactory.getGarbageCollectorMXBeans().stream().allMatch(
                bean -> bean.getCollectionTime() >= 0
                && names.containsAll(List.of(bean.getMemoryPoolNames()))));
    }
}
