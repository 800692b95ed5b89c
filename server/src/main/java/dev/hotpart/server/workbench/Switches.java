package dev.hotpart.server.workbench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.hotpart.core.engine.Engine;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Shape;
import java.util.Map;
import java.util.stream.Stream;

/** Turns a hazard on or off, and pauses or resumes the clock. */
final class Switches {
    private static final Map<String, Hazard> HAZARDS =
            Stream.of(Hazard.values()).collect(toMap(Hazard::key, hazard -> hazard));
    private static final Shape REQUEST = Shape.structure("Switches")
            .with("hazard", Shape.string().oneOf(HAZARDS.keySet().toArray(String[]::new)))
            .with("on", Shape.bool())
            .with("clockRuns", Shape.bool());

    private Switches() {}

    /** Synchronized, so that two hazards switched at once both take effect. */
    static synchronized void flip(Engine engine, ServerKind serverKind, byte[] body) {
        if (serverKind.isProxy()) {
            throw ApiException.validation("A proxy has no hazards, and cannot pause its upstream's clock");
        }
        Input request = REQUEST.readStrictly(body);
        if (request.has("hazard")) {
            Hazard hazard = requireNonNull(HAZARDS.get(request.string("hazard")));
            engine.inject(Stream.of(Hazard.values())
                    .filter(each -> each == hazard
                            ? request.flag("on", true)
                            : engine.injected().contains(each))
                    .collect(toSet()));
        }
        if (request.has("clockRuns")) {
            engine.topology().checkSingle("Moves of the clock");
            if (request.flag("clockRuns", true)) {
                engine.timeline().resume();
            } else {
                engine.timeline().pause();
            }
        }
    }
}
