package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.string;
import static dev.hotpart.core.wire.Shape.structure;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpart.core.json.Json;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.AlarmState;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceError;
import dev.hotpart.services.api.ServiceOperation;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

final class SetAlarmState implements ServiceOperation {
    private static final Shape INPUT = structure("SetAlarmStateInput")
            .with("AlarmName", MetricShapes.NAME.required())
            .with("StateValue", AlarmShapes.STATE.required())
            .with("StateReason", string().required().length(0, 1023))
            .with("StateReasonData", string().length(0, 4000));

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public boolean writes() {
        return true;
    }

    @Override
    public Output run(Input request, Context context) {
        String name = request.string("AlarmName");
        if (context.alarms().find(context.namespace(), name) == null) {
            throw ServiceError.Type.NO_SUCH_ALARM.saying("There is no alarm named " + name + ".");
        }
        String data = request.optionalString("StateReasonData");
        if (data != null) {
            checkJson(data);
        }
        context.alarms()
                .setState(
                        context.namespace(),
                        name,
                        AlarmState.valueOf(request.string("StateValue")),
                        request.string("StateReason"),
                        data);
        return new Output();
    }

    private static void checkJson(String data) {
        try (JsonParser parser = Json.parser(data.getBytes(UTF_8), 0)) {
            parser.skipChildren();
        } catch (JacksonException e) {
            throw ServiceError.Type.INVALID_FORMAT.saying("StateReasonData is not valid JSON.");
        }
    }
}
