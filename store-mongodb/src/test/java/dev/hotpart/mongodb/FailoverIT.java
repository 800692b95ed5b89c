package dev.hotpart.mongodb;

import static dev.hotpart.testkit.TableSpec.TABLE;
import static dev.hotpart.testkit.TableSpec.addGsi;
import static dev.hotpart.testkit.TableSpec.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpart.testkit.Things;
import dev.hotpart.testkit.Threads;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.InternalServerErrorException;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** Works through both servers while a shard's primary, and then a server, is killed. It leaves them dead. */
class FailoverIT {
    /** Rounds of every workload that each thread completes before a kill, and again after it. */
    private static final int ROUNDS = 4;

    private static final int THREADS_PER_SERVER = 2;

    private final LiveCluster cluster = LiveCluster.orSkip();
    private final List<Things> servers = IntStream.range(0, 2)
            .mapToObj(i -> new Things(cluster.client(DynamoDbClient.builder(), i)))
            .toList();
    private final List<DynamoDbStreamsClient> streams = IntStream.range(0, 2)
            .mapToObj(i -> cluster.client(DynamoDbStreamsClient.builder(), i))
            .toList();
    private final AtomicInteger failures = new AtomicInteger();
    private volatile int serversAlive = 2;

    @Test
    @Timeout(600)
    void nothingIsLostRepeatedOrMissed() {
        Things survivor = servers.get(0);
        String arn = servers.get(1)
                .client()
                .createTable(table().stream(StreamViewType.NEW_AND_OLD_IMAGES).request())
                .tableDescription()
                .latestStreamArn();
        Workloads workloads = new Workloads(survivor);
        StreamReplica replica = new StreamReplica(streams.get(0), arn);

        work(workloads, replica, () -> servers.get(1).client().updateTable(addGsi("BySk", "sk", "ALL")));
        assertThat(failures).hasValue(0);
        work(workloads, replica, () -> cluster.killPrimaryOf("shard2"));
        work(workloads, replica, () -> {
            cluster.killServer(1);
            serversAlive = 1;
        });

        workloads.verify(survivor);
        while (replica.poll(streams.get(0))) {
            // Until it has caught up.
        }
        List<Map<String, AttributeValue>> items = survivor.all(null);
        assertThat(replica.items()).containsExactlyInAnyOrderElementsOf(items);
        assertThat(survivor.all("BySk")).containsExactlyInAnyOrderElementsOf(items);
        survivor.client().deleteTable(delete -> delete.tableName(TABLE));
        assertThat(survivor.client().listTables().tableNames()).doesNotContain(TABLE);
    }

    /** The upset comes once the threads are under way, and they go on for as long again after it. */
    private void work(Workloads workloads, StreamReplica replica, Runnable upset) {
        int workers = 2 * THREADS_PER_SERVER;
        Semaphore underWay = new Semaphore(0);
        AtomicBoolean isOver = new AtomicBoolean();
        Threads.together(workers + 1, thread -> {
            try {
                if (thread == workers) {
                    underWay.acquireUninterruptibly(workers);
                    upset.run();
                    return;
                }
                for (int done = 0, after = 0; after < ROUNDS; done++) {
                    after += round(workloads, thread < 2 ? replica : null, thread % serversAlive) && isOver.get()
                            ? 1
                            : 0;
                    underWay.release(done == ROUNDS ? 1 : 0);
                }
            } finally {
                underWay.release(workers);
                isOver.set(true);
            }
        });
    }

    /** Returns false if a server failed a call, which may then have been applied or not. */
    private boolean round(Workloads workloads, StreamReplica replica, int server) {
        Things things = servers.get(server);
        try {
            workloads.count(things);
            workloads.add(things);
            workloads.transfer(things);
            workloads.skew(things);
            if (replica != null) {
                replica.poll(streams.get(server));
            }
            return true;
        } catch (InternalServerErrorException | SdkClientException unanswered) {
            failures.incrementAndGet();
            return false;
        }
    }
}
