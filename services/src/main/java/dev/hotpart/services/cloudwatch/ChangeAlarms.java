package dev.hotpart.services.cloudwatch;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import dev.hotpart.insight.alarm.Alarms;
import dev.hotpart.services.api.Context;
import dev.hotpart.services.api.ServiceOperation;

/** DeleteAlarms, EnableAlarmActions and DisableAlarmActions. Like CloudWatch's, they ignore unknown names. */
record ChangeAlarms(AlarmEdit edit) implements ServiceOperation {
    private static final Shape INPUT = structure("AlarmNames").with("AlarmNames", AlarmShapes.NAMES.required());

    interface AlarmEdit {
        void apply(Alarms alarms, String namespace, String name);
    }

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
        request.strings("AlarmNames").forEach(name -> edit.apply(context.alarms(), context.namespace(), name));
        return new Output();
    }
}
