package dev.hotpart.runtime.config;

import dev.hotpart.core.capacity.Prices;
import dev.hotpart.core.model.Model;
import dev.hotpart.insight.rule.AdvisorSettings;
import java.util.List;
import java.util.function.UnaryOperator;

/** All that {@code hotpart.yaml} can set. */
public record Configuration(
        Model model,
        AdvisorSettings advisor,
        UnaryOperator<Prices> priceOverrides,
        List<DeclaredPattern> accessPatterns) {
    public static final String FILE_NAME = "hotpart.yaml";
    public static final Configuration DEFAULT =
            new Configuration(Model.DEFAULT, AdvisorSettings.DEFAULT, UnaryOperator.identity(), List.of());

    /** Reads the price list, which an instance does not need until it reports. */
    public Prices prices() {
        return priceOverrides.apply(Prices.listed());
    }

    public Configuration strict() {
        return new Configuration(model, advisor.strict(), priceOverrides, accessPatterns);
    }
}
