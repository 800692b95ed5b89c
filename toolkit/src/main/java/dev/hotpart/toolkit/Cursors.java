package dev.hotpart.toolkit;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/**
 * Encrypts bookmarks with AES-GCM. Signing them would not be enough: a position can be the key of an item that the
 * filter hid.
 *
 * <p>A cursor is a format byte, a nonce and the sealed, deflated keys, in URL-safe Base64. The query is the associated
 * data.
 */
final class Cursors {
    private static final byte FORMAT = 1;
    private static final int LEAST_SECRET_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = 1 + NONCE_BYTES;
    private static final int TAG_BYTES = 16;
    private static final Pattern PLACEHOLDER = Pattern.compile("[:#]\\w+");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;

    Cursors(byte[] secret) {
        if (secret.length < LEAST_SECRET_BYTES) {
            throw new IllegalArgumentException(
                    "The secret needs at least " + LEAST_SECRET_BYTES + " bytes, but has " + secret.length);
        }
        key = new SecretKeySpec(Sha256.of(secret), "AES");
    }

    static List<String> placeholdersOf(QueryRequest request) {
        return PLACEHOLDER
                .matcher(request.keyConditionExpression())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    String seal(Bookmark bookmark, QueryRequest request) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        plain.writeBytes(bookmark.lastSortKey().encode());
        bookmark.positions().forEach(position -> plain.writeBytes(position.encode()));
        byte[] header = new byte[HEADER_BYTES];
        RANDOM.nextBytes(header);
        header[0] = FORMAT;
        try (InputStream deflated = new DeflaterInputStream(new ByteArrayInputStream(plain.toByteArray()))) {
            byte[] sealed = cipher(
                            Cipher.ENCRYPT_MODE,
                            header,
                            request,
                            bookmark.positions().size())
                    .doFinal(deflated.readAllBytes());
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(ByteBuffer.allocate(HEADER_BYTES + sealed.length)
                            .put(header)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("Could not seal a cursor", e);
        }
    }

    Bookmark open(String cursor, QueryRequest request, int shards) {
        byte[] bytes = decode(cursor);
        try (InputStream inflated =
                new InflaterInputStream(new ByteArrayInputStream(cipher(Cipher.DECRYPT_MODE, bytes, request, shards)
                        .doFinal(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES)))) {
            ByteBuffer plain = ByteBuffer.wrap(inflated.readAllBytes());
            return new Bookmark(
                    Key.decode(plain),
                    Stream.generate(() -> Key.decode(plain)).limit(shards).toList());
        } catch (AEADBadTagException e) {
            throw new InvalidCursorException();
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("Could not open a cursor", e);
        }
    }

    private static byte[] decode(String cursor) {
        byte[] bytes;
        try {
            bytes = Base64.getUrlDecoder().decode(cursor);
        } catch (IllegalArgumentException e) {
            throw new InvalidCursorException();
        }
        if (bytes.length < HEADER_BYTES + TAG_BYTES || bytes[0] != FORMAT) {
            throw new InvalidCursorException();
        }
        return bytes;
    }

    private Cipher cipher(int mode, byte[] header, QueryRequest request, int shards) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, header, 1, NONCE_BYTES));
        cipher.updateAAD(identityOf(request, shards));
        return cipher;
    }

    private static byte[] identityOf(QueryRequest request, int shards) {
        Map<String, AttributeValue> meanings = new HashMap<>(request.expressionAttributeValues());
        request.expressionAttributeNames()
                .forEach((placeholder, name) -> meanings.put(placeholder, AttributeValue.fromS(name)));
        Stream<AttributeValue> source = Stream.of(
                        request.tableName(),
                        requireNonNullElse(request.indexName(), ""),
                        request.keyConditionExpression(),
                        requireNonNullElse(request.scanIndexForward(), true).toString(),
                        Integer.toString(shards))
                .map(AttributeValue::fromS);
        return new Key(Stream.concat(source, Key.of(meanings, placeholdersOf(request)).values().stream())
                        .toList())
                .encode();
    }
}
