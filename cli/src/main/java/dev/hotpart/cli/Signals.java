package dev.hotpart.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.EnumMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Takes over the signals that would stop this process, until it is closed. A shutdown hook cannot tell which signal
 * came, and only {@code sun.misc.Signal} can. It is reached by reflection, since javac's warning on it cannot be
 * suppressed.
 */
final class Signals implements AutoCloseable {
    enum Signal {
        HUP(1),
        INT(2),
        TERM(15);

        /** As a shell reports a process that this signal ended. */
        final int exitStatus;

        Signal(int number) {
            exitStatus = 128 + number;
        }
    }

    private final Queue<Signal> received = new ConcurrentLinkedQueue<>();
    private final Map<Signal, Object> usualHandlers = new EnumMap<>(Signal.class);

    Signals(Set<Signal> signals) {
        try {
            MethodHandle add = MethodHandles.publicLookup()
                    .findVirtual(Queue.class, "add", MethodType.methodType(boolean.class, Object.class));
            for (Signal signal : signals) {
                MethodHandle receive = MethodHandles.dropArguments(
                        MethodHandles.insertArguments(add, 0, received, signal), 0, Object.class);
                usualHandlers.put(
                        signal,
                        handle(
                                signal,
                                MethodHandleProxies.asInterfaceInstance(
                                        Class.forName("sun.misc.SignalHandler"), receive)));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This JVM cannot handle signals", e);
        }
    }

    /** Null if no more have come. */
    @Nullable
    Signal next() {
        return received.poll();
    }

    void clear() {
        received.clear();
    }

    @Override
    public void close() {
        try {
            for (Map.Entry<Signal, Object> usual : usualHandlers.entrySet()) {
                handle(usual.getKey(), usual.getValue());
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This JVM cannot handle signals", e);
        }
    }

    private static Object handle(Signal signal, Object handler) throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Signal");
        return type.getMethod("handle", type, Class.forName("sun.misc.SignalHandler"))
                .invoke(null, type.getConstructor(String.class).newInstance(signal.name()), handler);
    }
}
