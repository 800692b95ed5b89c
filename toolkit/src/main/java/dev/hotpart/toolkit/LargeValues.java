package dev.hotpart.toolkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Attributes whose values are in S3. The item holds a pointer: the string {@code s3://bucket/object}. This class alone
 * needs {@code software.amazon.awssdk:s3}.
 *
 * <pre>{@code
 * LargeValues files = LargeValues.of(OptimisticWrites.of(dynamo, "Documents"), s3, "my-bucket", "documents/");
 * files.put(item, "body", RequestBody.fromFile(path));
 * }</pre>
 *
 * <p>A value goes to a new object before the pointer is written, and an old object is deleted only once no pointer
 * names it. A crash at any step can leave an object that nothing points to, but never a pointer to nothing.
 *
 * <p>Each object belongs to one item, whose key is hashed into its name. A pointer to anything else, such as one that
 * was copied from another item or sent by a user, is neither followed nor deleted.
 */
public final class LargeValues {
    private static final System.Logger LOG = System.getLogger(LargeValues.class.getName());
    private static final int OWNER_BYTES = 16;

    private final OptimisticWrites items;
    private final S3Client s3;
    private final String bucket;
    private final String prefix;

    private LargeValues(OptimisticWrites items, S3Client s3, String bucket, String prefix) {
        this.items = items;
        this.s3 = s3;
        this.bucket = bucket;
        this.prefix = prefix;
    }

    /**
     * Values of one table's items.
     *
     * @param prefix what the names of the objects start with; give each table its own
     */
    public static LargeValues of(OptimisticWrites items, S3Client s3, String bucket, String prefix) {
        return new LargeValues(
                requireNonNull(items), requireNonNull(s3), requireNonNull(bucket), requireNonNull(prefix));
    }

    /**
     * Stores a value, and deletes the one that it replaces. The item is created if it is absent.
     *
     * @param item the key, and any other attributes to set in the same write as the pointer; its own pointers are
     *     ignored
     * @return the item as stored
     */
    public Map<String, AttributeValue> put(Map<String, AttributeValue> item, String attribute, RequestBody value) {
        Map<String, AttributeValue> key = items.keyOf(item);
        String folder = folderOf(key);
        String object = folder + UUID.randomUUID();
        s3.putObject(request -> request.bucket(bucket).key(object), value);
        try {
            return change(key, true, stored -> {
                // The caller's copy of the item may hold a pointer that has been replaced since it was read.
                item.forEach((name, given) -> {
                    if (objectOf(given, folder).isEmpty()) {
                        stored.put(name, given);
                    }
                });
                stored.put(attribute, AttributeValue.fromS(uriOf(object)));
            });
        } catch (ContentionException e) {
            // After any other failure the pointer may have been written, so the object stays.
            discard(object);
            throw e;
        }
    }

    /**
     * Opens a value. Close the stream when done.
     *
     * @return empty if there is no such item or attribute
     * @throws IllegalStateException if the attribute is not a pointer that {@link #put} wrote for this item
     */
    public Optional<ResponseInputStream<GetObjectResponse>> get(Map<String, AttributeValue> key, String attribute) {
        AttributeValue pointer = items.read(key).get(attribute);
        while (pointer != null) {
            String object = objectOf(pointer, folderOf(key))
                    .orElseThrow(() -> new IllegalStateException("The attribute '" + attribute
                            + "' does not point to an object under " + uriOf(folderOf(key))));
            try {
                return Optional.of(
                        s3.getObject(request -> request.bucket(bucket).key(object)));
            } catch (S3Exception e) {
                // Without s3:ListBucket, S3 answers 403 for an object that is missing.
                if (!(e instanceof NoSuchKeyException) && e.statusCode() != HttpStatusCode.FORBIDDEN) {
                    throw e;
                }
                // A writer may have replaced the value since the item was read.
                AttributeValue latest = items.read(key).get(attribute);
                if (pointer.equals(latest)) {
                    throw e;
                }
                pointer = latest;
            }
        }
        return Optional.empty();
    }

    /** Removes an attribute from its item, and then its object. */
    public void remove(Map<String, AttributeValue> key, String attribute) {
        change(key, false, stored -> stored.remove(attribute));
    }

    /** Deletes an item, and then the objects of all its large values. */
    public void deleteItem(Map<String, AttributeValue> key) {
        items.delete(key, item -> true).ifPresent(item -> objectsOf(item).forEach(this::discard));
    }

    private Map<String, AttributeValue> change(
            Map<String, AttributeValue> key, boolean creates, Consumer<Map<String, AttributeValue>> edit) {
        Set<String> released = new HashSet<>();
        Map<String, AttributeValue> result = items.modify(key, creates, stored -> {
            released.clear();
            released.addAll(objectsOf(stored));
            edit.accept(stored);
            released.removeAll(objectsOf(stored));
        });
        released.forEach(this::discard);
        return result;
    }

    private Set<String> objectsOf(Map<String, AttributeValue> item) {
        String folder = folderOf(item);
        return item.values().stream()
                .flatMap(value -> objectOf(value, folder).stream())
                .collect(toSet());
    }

    private Optional<String> objectOf(AttributeValue pointer, String folder) {
        return Optional.ofNullable(pointer.s())
                .filter(uri -> uri.matches(Pattern.quote(uriOf(folder)) + "[0-9a-f-]{36}"))
                .map(uri -> uri.substring(uriOf("").length()));
    }

    /** The write that released the object has succeeded, so a failure here is logged and not thrown. */
    private void discard(String object) {
        try {
            s3.deleteObject(request -> request.bucket(bucket).key(object));
        } catch (SdkException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Nothing points to " + uriOf(object) + ", but it could not be deleted",
                    e);
        }
    }

    private String folderOf(Map<String, AttributeValue> item) {
        return prefix
                + HexFormat.of()
                        .formatHex(Sha256.of(Key.of(item, items.keyNames()).encode()), 0, OWNER_BYTES) + "/";
    }

    private String uriOf(String object) {
        return "s3://" + bucket + "/" + object;
    }
}
