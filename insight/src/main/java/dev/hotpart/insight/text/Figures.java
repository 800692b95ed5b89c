package dev.hotpart.insight.text;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Numbers as reports show them, in any locale. */
public final class Figures {
    private Figures() {}

    /** {@code 1,204}, {@code 12.5} or {@code 0.25}: the larger the number, the fewer the decimals. */
    public static String number(double value) {
        int decimals = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
        String text = String.format(Locale.ROOT, "%,." + decimals + "f", value);
        return decimals == 0 ? text : text.replaceFirst("\\.?0+$", "");
    }

    /** {@code 1 call} or {@code 2 calls}, for a noun whose plural adds an s. */
    public static String count(double value, String noun) {
        String number = number(value);
        return number + " " + noun + (number.equals("1") ? "" : "s");
    }

    public static String number(long value) {
        return number((double) value);
    }

    public static String count(long value, String noun) {
        return count((double) value, noun);
    }

    /** @param share from 0 to 1 */
    public static String percent(double share) {
        return share > 0 && share < 0.005 ? "under 1%" : number((double) Math.round(100 * share)) + "%";
    }

    /** The amount is raised very slightly, so that floating-point error cannot make half a cent round down. */
    public static String dollars(double amount) {
        return String.format(
                Locale.ROOT,
                amount >= 1_000 ? "$%,.0f" : amount > 0 && amount < 0.1 ? "$%.3f" : "$%.2f",
                amount * (1 + 1e-12));
    }

    public static String bytes(double bytes) {
        if (bytes < 1 << 10) {
            return count((double) Math.round(bytes), "byte");
        }
        int power = Math.min(5, Math.getExponent(bytes) / 10);
        return number(Math.scalb(bytes, -10 * power)) + " " + "KMGTP".charAt(power - 1) + "B";
    }

    /** In the largest unit of which there are at least two. */
    public static String duration(double millis) {
        for (ChronoUnit unit :
                List.of(ChronoUnit.YEARS, ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)) {
            double amount = millis / (double) unit.getDuration().toMillis();
            if (amount >= 2) {
                return number((double) Math.round(amount)) + " " + unit.name().toLowerCase(Locale.ROOT);
            }
        }
        return number((double) Math.round(millis)) + " ms";
    }
}
