package trotter.language.syntax;

import java.util.List;

/**
 * The parameters that a command gives to another script.
 *
 * @param assignments each {@code -param name=value}
 * @param files each {@code -param_file path}
 */
public record ScriptArguments(List<String> assignments, List<Name> files) {}
