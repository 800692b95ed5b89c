package dev.hotpart.core.operation.control;

import static dev.hotpart.core.wire.Shape.structure;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.model.Model;
import dev.hotpart.core.model.Setting;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;

final class DescribeLimits implements Operation {
    @Override
    public Shape input() {
        return structure("DescribeLimitsInput");
    }

    @Override
    public Traits traits() {
        return Traits.READS_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        Model model = exchange.engine().behaviour().model();
        return Output.of("AccountMaxReadCapacityUnits", model.whole(Setting.ACCOUNT_QUOTA_UNITS))
                .put("AccountMaxWriteCapacityUnits", model.whole(Setting.ACCOUNT_QUOTA_UNITS))
                .put("TableMaxReadCapacityUnits", model.whole(Setting.TABLE_QUOTA_UNITS))
                .put("TableMaxWriteCapacityUnits", model.whole(Setting.TABLE_QUOTA_UNITS));
    }
}
