package dev.hotpart.core.operation.control;

import static dev.hotpart.core.error.ApiException.validation;
import static dev.hotpart.core.wire.Shape.listOf;

import dev.hotpart.core.call.Traits;
import dev.hotpart.core.engine.Exchange;
import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.error.ErrorType;
import dev.hotpart.core.operation.Operation;
import dev.hotpart.core.table.TableArn;
import dev.hotpart.core.table.TableIdentity;
import dev.hotpart.core.wire.Input;
import dev.hotpart.core.wire.Output;
import dev.hotpart.core.wire.Shape;
import java.util.HashMap;
import java.util.Map;

final class UntagResource implements Operation {
    private static final Shape INPUT =
            Resource.MEMBER.with("TagKeys", listOf(Tags.KEY).required());

    @Override
    public Shape input() {
        return INPUT;
    }

    @Override
    public Traits traits() {
        return Traits.CHANGES_DEFINITIONS;
    }

    @Override
    public Output run(Input request, Exchange exchange) {
        TableArn arn = Resource.checkArn(request);
        if (request.strings("TagKeys").isEmpty()) {
            throw validation("Atleast one Tag Key needs to be provided as Input.");
        }
        if (exchange.findTable(arn.table()) == null && arn.account().equals(TableIdentity.ACCOUNT)) {
            throw new ApiException(ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found");
        }
        exchange.engine().lifecycle().change(Resource.table(request, exchange), table -> {
            Map<String, String> rest = new HashMap<>(table.options().tags());
            request.strings("TagKeys").forEach(rest::remove);
            return table.withOptions(table.options().withTags(rest));
        });
        return Output.noBody();
    }
}
