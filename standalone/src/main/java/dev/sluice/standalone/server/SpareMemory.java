package dev.sluice.standalone.server;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands back the memory that a busy spell took. The serial collector shrinks the heap only in a full collection, which a
 * quiet server never needs. One pauses the JVM, so it is asked for once after the heap has grown, at a quiet time.
 */
final class SpareMemory {
    private static final Logger log = LoggerFactory.getLogger(SpareMemory.class);
    private static final long QUIET_SECONDS = 30;
    private static final String LEAST_FREE = "MinHeapFreeRatio";
    private static final String MOST_FREE = "MaxHeapFreeRatio";

    private long collections = collections();
    private long smallHeap =
            ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getInit();

    static void releaseWhenQuiet() {
        var timer = Executors.newSingleThreadScheduledExecutor(BasicThreadFactory.builder()
                .namingPattern("spare-memory")
                .daemon(true)
                .build());
        var unused =
                timer.scheduleWithFixedDelay(new SpareMemory()::check, QUIET_SECONDS, QUIET_SECONDS, TimeUnit.SECONDS);
    }

    /** It has been quiet if too little was allocated since the last check to need a collection. */
    void check() {
        if (collections() == collections && heap() > smallHeap) {
            shrinkHeap();
            smallHeap = heap();
        }
        trimNativeHeap();
        collections = collections();
    }

    /** The usual room is put back, or a heap that has to grow again would do so by many small collections. */
    private static void shrinkHeap() {
        var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String least = jvm.getVMOption(LEAST_FREE).getValue();
        String most = jvm.getVMOption(MOST_FREE).getValue();
        jvm.setVMOption(LEAST_FREE, "0");
        jvm.setVMOption(MOST_FREE, "10");
        ManagementFactory.getMemoryMXBean().gc();
        jvm.setVMOption(MOST_FREE, most);
        jvm.setVMOption(LEAST_FREE, least);
    }

    /** The C library keeps what is freed. This pauses nothing, so a server that is never quiet gets it too. */
    private static void trimNativeHeap() {
        try {
            var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            ManagementFactory.getPlatformMBeanServer().invoke(commands, "systemTrimNativeHeap", null, null);
        } catch (JMException e) {
            log.debug("This JVM cannot trim its native heap", e);
        }
    }

    private static long heap() {
        return Runtime.getRuntime().totalMemory();
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
