package trotter.lint;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.language.parameter.Placeholders;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.session.analysis.ScriptAnalysis;

/**
 * Finds the parameters that a script needs although they have a default. Authors write {@code %default IN ''} both for a value
 * that must be given and for one that may be left out. It must be given if the script has a mistake without it, or if it is a
 * whole word of a location, as in {@code '$IN/day'}. A suffix such as {@code 'out$SUFFIX'} is no whole word.
 */
final class EmptyDefaults {
    private final Function<List<String>, Trial> trials;

    /**
     * What a check made of the script while some parameters had placeholders.
     *
     * @param mistakes the place of each
     * @param unparsed how many statements could not be parsed
     */
    record Trial(Set<String> mistakes, long unparsed, List<String> locations) {
        static Trial of(ScriptAnalysis analysis, List<Finding> findings) {
            List<SyntaxNodes> statements = analysis.statements().stream()
                    .map(analysed -> SyntaxNodes.of(analysed.statement()))
                    .toList();
            return new Trial(
                    findings.stream()
                            .filter(finding -> finding.kind() == Finding.Kind.MISTAKE)
                            .map(finding -> String.valueOf(finding.diagnostic().span()))
                            .collect(Collectors.toSet()),
                    statements.stream()
                            .filter(nodes -> nodes.statement() instanceof Statement.Invalid)
                            .count(),
                    statements.stream()
                            .flatMap(EmptyDefaults::locations)
                            .map(Name::text)
                            .toList());
        }
    }

    /** @param trials checks the script with the {@link #assignments} for some parameters */
    EmptyDefaults(Function<List<String>, Trial> trials) {
        this.trials = trials;
    }

    static Stream<String> assignments(List<String> names) {
        return names.stream().map(name -> name + "=" + Placeholders.given(names.indexOf(name)));
    }

    static Diagnostic warning(String name, Span place) {
        return Diagnostic.warning("the script needs a value for " + name + ", whose default is empty", place)
                .withNote("give it one with -p " + name + "=VALUE");
    }

    /** @param empty the parameters whose empty defaults are in force. The result and each trial keep their order. */
    List<String> needed(List<String> empty) {
        List<String> needed = trials.apply(List.of()).mistakes().isEmpty() ? List.of() : mending(empty);
        for (String name : empty) {
            List<String> more = new ArrayList<>(empty);
            more.retainAll(Stream.concat(needed.stream(), Stream.of(name)).toList());
            if (!needed.contains(name) && isWordOfLocation(name, more)) {
                needed = more;
            }
        }
        return needed;
    }

    /** Gives them all a value, and then empties each in turn unless that makes a mistake. */
    private List<String> mending(List<String> empty) {
        List<String> kept = new ArrayList<>(empty);
        Trial with = trials.apply(kept);
        for (int at = kept.size() - 1; at >= 0; at--) {
            String name = kept.remove(at);
            Trial without = trials.apply(kept);
            // A placeholder for an optional clause spoils its statement, and so hides any mistake in that.
            if (with.mistakes().containsAll(without.mistakes()) || without.unparsed() < with.unparsed()) {
                with = without;
            } else {
                kept.add(at, name);
            }
        }
        return kept;
    }

    private boolean isWordOfLocation(String name, List<String> given) {
        Pattern word =
                Pattern.compile("(?<![\\p{L}\\d*?}])" + Placeholders.given(given.indexOf(name)) + "(?![\\p{L}\\d*?{])");
        return trials.apply(given).locations().stream().anyMatch(word.asPredicate());
    }

    private static Stream<Name> locations(SyntaxNodes nodes) {
        return Stream.of(
                        nodes.all(Operation.Load.class).stream().map(Operation.Load::location),
                        nodes.all(Statement.Store.class).stream().map(Statement.Store::location),
                        nodes.all(Statement.Register.class).stream().map(Statement.Register::path),
                        // A command's word that is only a parameter may be an optional flag.
                        nodes.all(Statement.Command.class).stream()
                                .filter(command -> command.kind() != CommandKind.SH)
                                .flatMap(command -> command.words().stream())
                                .filter(word -> word.text().contains("/")))
                .flatMap(names -> names);
    }
}
