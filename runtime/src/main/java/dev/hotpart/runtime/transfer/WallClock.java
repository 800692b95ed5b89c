package dev.hotpart.runtime.transfer;

import java.util.concurrent.TimeUnit;

/** Real time, which pacing and backing off need whatever clock the endpoint keeps. */
public interface WallClock {
    WallClock SYSTEM = new WallClock() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public void sleep(long nanos) {
            try {
                TimeUnit.NANOSECONDS.sleep(nanos);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Refusal("", "The transfer was interrupted.");
            }
        }
    };

    long nanos();

    void sleep(long nanos);
}
