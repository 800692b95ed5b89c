package dev.hotpart.embedded;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Tells a test's own calls from the application's. Anything uncertain is the application's. */
final class TestCalls {
    private final boolean areSpared;
    private final Set<String> testClasses = ConcurrentHashMap.newKeySet();
    private final Set<Thread> directThreads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger runningHooks = new AtomicInteger();

    TestCalls(boolean areSpared) {
        this.areSpared = areSpared;
    }

    boolean areSpared() {
        return areSpared;
    }

    /** None unless the test's calls are told apart, since finding one on a stack takes time. */
    Set<String> testClasses() {
        return areSpared ? testClasses : Set.of();
    }

    void addTestClass(Class<?> type) {
        if (testClasses.add(type.getName())) {
            if (type.getSuperclass() != null) {
                addTestClass(type.getSuperclass());
            }
            for (Class<?> implemented : type.getInterfaces()) {
                addTestClass(implemented);
            }
        }
    }

    /** Takes this thread's calls for the test's own, until the result is run. */
    Runnable claimThisThread() {
        Thread thread = Thread.currentThread();
        boolean isOutermost = directThreads.add(thread);
        return () -> {
            if (isOutermost) {
                directThreads.remove(thread);
            }
        };
    }

    /** Takes every thread's calls for the test's own, until the result is run. */
    Runnable claimEveryThread() {
        runningHooks.incrementAndGet();
        return runningHooks::decrementAndGet;
    }

    boolean include(Thread thread, CallStack stack) {
        if (!areSpared) {
            return false;
        }
        StackTraceElement frame = stack.frame();
        return runningHooks.get() > 0
                || directThreads.contains(thread)
                || (frame != null
                        && stack.route() == CallStack.Route.SDK_ALONE
                        && testClasses.contains(frame.getClassName()));
    }
}
