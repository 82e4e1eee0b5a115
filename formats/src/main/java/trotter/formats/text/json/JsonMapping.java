package trotter.formats.text.json;

import java.io.Serializable;
import java.util.Set;
import trotter.language.type.Schema;

/**
 * How the members of an input's objects become fields. Every task of a LOAD uses the same one.
 *
 * @param members the fields, under the names of their members
 * @param inferred whether {@link JsonShape} made them, so that every member and value is expected to fit
 * @param positional the paths of the objects that are read by position, from {@link JsonLayoutDetector}
 */
public record JsonMapping(Schema members, boolean inferred, Set<String> positional) implements Serializable {}
