package org.apache.pig.builtin;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds the jars that classes came from, for {@code getShipFiles}. */
public class FuncUtils {
    public static List<String> getShipFiles(Class<?>[] classes) {
        return getShipFiles(Arrays.asList(classes));
    }

    public static List<String> getShipFiles(List<? extends Class<?>> classes) {
        return classes.stream()
                .map(type -> type.getProtectionDomain().getCodeSource())
                .filter(Objects::nonNull)
                .map(source -> URI.create(source.getLocation().toString()).getPath())
                .filter(path -> path != null && path.endsWith(".jar"))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
