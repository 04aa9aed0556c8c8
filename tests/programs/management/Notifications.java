// Listeners hear of collections and of thresholds, and a collector describes its last collection.
// Tags: collects
package management;

import static support.Report.show;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class Notifications {
    static byte[] ballast;

    static long used(Map<String, MemoryUsage> usages) {
        return usages.values().stream().mapToLong(MemoryUsage::getUsed).sum();
    }

    static void hearOfCollection() throws InterruptedException {
        BlockingQueue<GarbageCollectionNotificationInfo> heard = new LinkedBlockingQueue<>();
        var collectors = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
        for (GarbageCollectorMXBean bean : collectors) {
            ((NotificationEmitter) bean).addNotificationListener((notification, unused) -> {
                var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
                if (info.getGcCause().equals("System.gc()")) heard.add(info);
            }, null, null);
        }
        System.gc();
        GarbageCollectionNotificationInfo event = heard.take();
        GcInfo info = event.getGcInfo();
        show("heard", event.getGcAction(), info.getId() > 0, info.getDuration() >= 0,
                used(info.getMemoryUsageAfterGc()) > 0);
        for (GarbageCollectorMXBean bean : collectors) {
            if (!bean.getName().equals(event.getGcName())) continue;
            GcInfo last = bean.getLastGcInfo();
            show("last", last.getId() >= info.getId(), last.getStartTime() >= info.getStartTime(),
                    last.getMemoryUsageBeforeGc().size() == ManagementFactory.getMemoryPoolMXBeans().size());
        }
    }

    static void hearOfThresholds() throws InterruptedException {
        MemoryPoolMXBean pool = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(it -> it.getType() == MemoryType.HEAP && it.isUsageThresholdSupported())
                .findFirst().orElseThrow();
        Set<String> heard = new ConcurrentSkipListSet<>();
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
                .addNotificationListener((notification, unused) -> heard.add(notification.getType()),
                        null, null);
        pool.setUsageThreshold(6 << 20);
        pool.setCollectionUsageThreshold(6 << 20);
        ballast = new byte[6 << 20];
        System.gc();
        while (heard.size() < 2) Thread.sleep(1);
        show("crossed", heard, pool.getUsageThresholdCount() > 0,
                pool.getCollectionUsage().getUsed() > 6 << 20);
        ballast = null;
        System.gc();
        while (pool.isUsageThresholdExceeded()) Thread.sleep(1);
        show("the peak", pool.getPeakUsage().getUsed() > 6 << 20);
        pool.resetPeakUsage();
        show("once reset", pool.getPeakUsage().getUsed() > 6 << 20);
    }

    public static void main(String[] args) throws InterruptedException {
        hearOfThresholds();
        hearOfCollection();
    }
}
