package dev.hotpart.proxy;

import dev.hotpart.core.item.Bytes;
import dev.hotpart.core.json.Json;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The members of a JSON object as they were written, so that one can be changed and the rest pass byte for byte. */
record JsonMembers(List<Member> members) {
    record Member(String name, Bytes value) {}

    /** Null unless the bytes are one well-formed object. */
    static @Nullable JsonMembers of(byte[] json) {
        List<Member> members = new ArrayList<>();
        try (JsonParser parser = Json.parser(json, 0)) {
            if (!parser.isExpectedStartObjectToken()) {
                return null;
            }
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                int start = (int) parser.currentTokenLocation().getByteOffset();
                parser.skipChildren().finishToken();
                int end = (int) parser.currentLocation().getByteOffset();
                members.add(new Member(name, Bytes.wrap(Arrays.copyOfRange(json, start, end))));
            }
            return parser.nextToken() == null ? new JsonMembers(members) : null;
        } catch (JacksonException malformed) {
            return null;
        }
    }

    /** The strings of every member of this name, in any case and at any depth. Null if the JSON is malformed. */
    static @Nullable List<String> stringsAnywhere(byte[] json, String name) {
        List<String> strings = new ArrayList<>();
        try (JsonParser parser = Json.parser(json, 0)) {
            for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_STRING && name.equalsIgnoreCase(parser.currentName())) {
                    strings.add(parser.getString());
                }
            }
            return strings;
        } catch (JacksonException malformed) {
            return null;
        }
    }

    /** Null unless the member is there, and is an object. */
    @Nullable
    JsonMembers object(String name) {
        JsonMembers object = null;
        for (Member member : members) {
            if (member.name().equals(name)) {
                object = of(member.value().array());
            }
        }
        return object;
    }

    /** The text of a member that is a scalar. Null if it is absent or null. */
    @Nullable
    String text(String name) {
        String text = null;
        for (Member member : members) {
            if (member.name().equals(name)) {
                try (JsonParser parser = Json.parser(member.value().array(), 0)) {
                    text = parser.hasToken(JsonToken.VALUE_NULL) ? null : parser.getString();
                }
            }
        }
        return text;
    }

    JsonMembers without(String name) {
        return new JsonMembers(
                members.stream().filter(member -> !member.name().equals(name)).toList());
    }

    JsonMembers with(String name, Bytes json) {
        return new JsonMembers(Stream.concat(without(name).members.stream(), Stream.of(new Member(name, json)))
                .toList());
    }

    byte[] toJson() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.generator(out)) {
            json.writeStartObject();
            for (Member member : members) {
                json.writeName(member.name()).writeRawValue("").flush();
                out.writeBytes(member.value().array());
            }
            json.writeEndObject();
        }
        return out.toByteArray();
    }
}
