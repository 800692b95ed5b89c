package dev.hotpart.junit;

/** Rides on a failure as a suppressed exception, so that it is printed wherever the failure is. */
final class Replay extends Exception {
    /** @param clues findings to show first, if there are any */
    Replay(Fixture fixture, String clues) {
        super((clues.isEmpty() ? "" : clues + "\n\n") + describe(fixture), null, false, false);
    }

    private static String describe(Fixture fixture) {
        long seed = fixture.hotpart().seed();
        String strikes = fixture.hooks().replay();
        return (strikes == null ? "Hotpart ran with seed " + seed + ". " : strikes + "\n") + "Replay it with -D"
                + Settings.SEED + "=" + seed;
    }
}
