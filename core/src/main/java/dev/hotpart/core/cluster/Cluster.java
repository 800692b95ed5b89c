package dev.hotpart.core.cluster;

import dev.hotpart.core.store.FixedSpace;
import dev.hotpart.core.store.NamedRecords;
import dev.hotpart.core.store.Store;
import dev.hotpart.core.store.StoreFailure;
import dev.hotpart.core.time.Timeline;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Agrees on definitions through the store alone, at no cost to a call on items.
 *
 * <p>Each server renews a row that says which revision it follows, and then reads the latest. That earns it a lease,
 * and it serves only while it has one. Whoever makes a revision waits until each row has reached it, or has stood still
 * for longer than a lease. Everyone times silence on their own clock, so clocks need not agree.
 */
public final class Cluster implements Peers {
    public static final long LEASE_MILLIS = 5_000;

    /** A write that began in the last moment of a lease has ended by then. */
    public static final long GONE_MILLIS = LEASE_MILLIS + Store.SHARED_CALL_MILLIS;

    private static final long RENEW_MILLIS = 1_000;
    private static final long POLL_MILLIS = 50;
    private static final long WAIT_POLL_MILLIS = 20;

    /** @param renewals makes each renewal differ from the last */
    private record Member(String id, long revision, long renewals) {}

    private record Heard(Member member, long time) {}

    private final String id = UUID.randomUUID().toString();
    private final NamedRecords<Member> members;
    private final Timeline clock;
    private final Map<String, Heard> heard = new ConcurrentHashMap<>();
    private volatile long leaseEnd;

    // These belong to the clock's thread.
    private Member self = new Member(id, 0, 0);
    private Set<String> present = Set.of();

    /** @param clock one that users cannot move; it is closed with this */
    public Cluster(Store store, Timeline clock) {
        this.members = new NamedRecords<>(store, FixedSpace.MEMBERS, Member.class);
        this.clock = clock;
    }

    @Override
    public void join(CatalogCopy definitions, Runnable takeOver) {
        renew(definitions, () -> {});
        clock.after(POLL_MILLIS, () -> poll(definitions, takeOver, false));
    }

    @Override
    public void awaitLease() {
        long deadline = clock.now() + Store.SHARED_CALL_MILLIS;
        while (clock.now() >= leaseEnd && clock.now() < deadline) {
            pause();
        }
        checkLease();
    }

    @Override
    public void checkLease() {
        if (clock.now() >= leaseEnd) {
            throw new StoreFailure("This server has lost touch with its store, and waits for it to come back.", null);
        }
    }

    @Override
    public void awaitKnown(long revision) {
        awaitOthers(revision, LEASE_MILLIS);
    }

    @Override
    public void awaitOlderWrites(long revision) {
        awaitOthers(revision, GONE_MILLIS);
    }

    /** Leaves the cluster, so that nobody waits for this server. */
    @Override
    public void close() {
        clock.close();
        leaseEnd = 0;
        try {
            members.remove(id);
        } catch (StoreFailure failure) {
            System.getLogger(Cluster.class.getName())
                    .log(System.Logger.Level.WARNING, "Could not leave the cluster: " + failure.getMessage());
        }
    }

    private void poll(CatalogCopy definitions, Runnable takeOver, boolean wasFailing) {
        StoreFailure failure = null;
        try {
            if (clock.now() >= leaseEnd - LEASE_MILLIS + RENEW_MILLIS || definitions.seemBehind()) {
                renew(definitions, takeOver);
            }
        } catch (StoreFailure e) {
            failure = e;
        } finally {
            boolean isFailing = failure != null;
            clock.after(POLL_MILLIS, () -> poll(definitions, takeOver, isFailing));
        }
        if (failure != null && !wasFailing) {
            System.getLogger(Cluster.class.getName()).log(System.Logger.Level.WARNING, failure.getMessage());
        }
    }

    private void renew(CatalogCopy definitions, Runnable takeOver) {
        long start = clock.now();
        announce(self.revision());
        long revision = definitions.catchUp();
        // A change of this server's own may have landed unknown to it while the store was out of reach.
        boolean hadLapsed = clock.now() >= leaseEnd;
        leaseEnd = start + LEASE_MILLIS;
        if (inheritsWork() || hadLapsed) {
            takeOver.run();
        }
        if (revision != self.revision()) {
            announce(revision);
        }
    }

    private void announce(long revision) {
        self = new Member(id, revision, self.renewals() + 1);
        members.put(id, self);
    }

    /**
     * Removes the servers that have been silent for too long. Returns true if any has gone and this server has the
     * lowest id of the rest, which makes it the one to finish their work.
     */
    private boolean inheritsWork() {
        NavigableSet<String> remaining = new TreeSet<>();
        silences(members.eventual()).forEach((member, silence) -> {
            if (silence < GONE_MILLIS || members.update(member.id(), row -> member.equals(row) ? null : row) != null) {
                remaining.add(member.id());
            }
        });
        boolean anyWent = !remaining.containsAll(present);
        present = remaining;
        heard.keySet().retainAll(remaining);
        return anyWent && remaining.lower(id) == null;
    }

    /** Polls with cheap reads, which may be stale, and confirms the result with a strong one. */
    private void awaitOthers(long revision, long patience) {
        while (anyIsAwaited(members.eventual(), revision, patience) || anyIsAwaited(members, revision, patience)) {
            pause();
        }
    }

    private boolean anyIsAwaited(NamedRecords<Member> rows, long revision, long patience) {
        return silences(rows).entrySet().stream()
                .anyMatch(other -> other.getKey().revision() < revision && other.getValue() < patience);
    }

    /** The other servers, each with how long at least its row has stood still. */
    private Map<Member, Long> silences(NamedRecords<Member> rows) {
        long asked = clock.now();
        Map<Member, Long> silences = new HashMap<>();
        for (Member member : rows.all()) {
            if (!member.id().equals(id)) {
                Heard first = heard.merge(
                        member.id(),
                        new Heard(member, clock.now()),
                        (old, now) -> old.member().equals(member) ? old : now);
                silences.put(member, asked - first.time());
            }
        }
        return silences;
    }

    private static void pause() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WAIT_POLL_MILLIS));
    }
}
