package dev.hotpart.runtime;

import dev.hotpart.core.error.ApiException;
import dev.hotpart.core.hazard.Hazard;
import dev.hotpart.formats.Nearest;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the names of hazards, as people type them. */
public final class HazardNames {
    private HazardNames() {}

    /** @throws ApiException that suggests a name, if one is neither a hazard's nor {@code all} */
    public static Set<Hazard> parse(List<String> names) {
        Map<String, Set<Hazard>> byName = new LinkedHashMap<>(Map.of("all", Hazard.all()));
        Stream.of(Hazard.values()).forEach(hazard -> byName.put(hazard.key(), Set.of(hazard)));
        Set<Hazard> hazards = EnumSet.noneOf(Hazard.class);
        for (String given : names) {
            String name = given.strip().toLowerCase(Locale.ROOT).replace('_', '-');
            Set<Hazard> named = byName.get(name);
            if (named == null) {
                throw ApiException.validation("There is no hazard named '" + given + "'. Did you mean '"
                        + Nearest.to(name, byName.keySet()) + "'?");
            }
            hazards.addAll(named);
        }
        return hazards;
    }

    public static List<String> of(Set<Hazard> hazards) {
        return hazards.stream().sorted().map(Hazard::key).toList();
    }
}
