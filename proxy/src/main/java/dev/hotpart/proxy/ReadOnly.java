package dev.hotpart.proxy;

import dev.hotpart.core.call.Traits;
import java.util.List;
import java.util.regex.Pattern;

/** Says whether a call is certain to change nothing. Whatever it is unsure of counts as a write. */
final class ReadOnly {

    private static final Pattern SELECT = Pattern.compile("\\s*+SELECT\\b[^;]*+;?\\s*", Pattern.CASE_INSENSITIVE);
    private static final Pattern QUOTED = Pattern.compile("'[^']*+'|\"[^\"]*+\"");

    private ReadOnly() {}

    static boolean allows(Traits traits, byte[] body) {
        return traits.effect() == Traits.Effect.READS || (traits.isPartiQl() && onlySelects(body));
    }

    /** Checks every Statement member, repeats included, because the upstream might run any of them. */
    private static boolean onlySelects(byte[] body) {
        List<String> statements = JsonMembers.stringsAnywhere(body, "Statement");
        return statements != null && statements.stream().allMatch(ReadOnly::isOneSelect);
    }

    private static boolean isOneSelect(String statement) {
        return SELECT.matcher(QUOTED.matcher(statement).replaceAll("?")).matches();
    }
}
