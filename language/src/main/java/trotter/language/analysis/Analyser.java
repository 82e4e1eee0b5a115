package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Catalog;
import trotter.language.expression.Expression;
import trotter.language.parameter.Placeholders;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.setting.Restrictions;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Schema;

/**
 * Turns statements, one at a time, into typed plans, and remembers the aliases and DEFINEs between them.
 *
 * <p>Whatever reads a relation throws the errors in every statement behind it. Two readers may throw equal
 * diagnostics, so a caller that gathers them does so in a set.
 *
 * <p>Every alias gets a schema, even after an error. What cannot be worked out has {@link ByteArrayType#UNRESOLVED} or
 * {@link Schema#UNRESOLVED}. An error that may only follow from something missing is thrown as a warning whose cause is
 * {@code UNCHECKED}, and one that follows from an earlier error is dropped.
 */
public final class Analyser {
    private final Environment environment;
    private final Set<Diagnostic> postponed = new LinkedHashSet<>();
    private final Set<Diagnostic> reported = new HashSet<>();

    /** @param placeholders tells where parameters without a value stand in the statements */
    public Analyser(Catalog catalog, Supplier<Restrictions> restrictions, Placeholders placeholders) {
        environment = new Environment(catalog, restrictions, placeholders);
    }

    /** Notes each name that it resolves from now on. */
    public void recordIn(Symbols symbols) {
        environment.recordIn(symbols);
    }

    /** Starts from the aliases and DEFINEs of another analyser, which stays as it is. */
    public void copyNames(Analyser other) {
        environment.copyNames(other.environment);
    }

    /** Tells of text that could not be read, such as a missing import. Any undefined alias may come from it. */
    public void noteUnread(Span text) {
        environment.noteUnread(text);
    }

    /** Whether the statements since the last call used an unresolved type or relation. */
    public boolean takeUsedUnresolved() {
        return environment.takeUsedUnresolved();
    }

    /** Takes an assignment, SPLIT or DEFINE, as at the prompt: one with an error throws and changes nothing. */
    public void define(Statement statement) {
        Map<String, Alias> aliases = translate(statement);
        List<RelationErrors> relations = aliases.values().stream()
                .map(Alias::errors)
                .filter(Objects::nonNull)
                .toList();
        if (!relations.isEmpty()) {
            throw report(relations);
        }
        aliases.forEach(environment::define);
    }

    /**
     * Takes an assignment, SPLIT, DEFINE or unreadable statement of a script. As in Apache Pig, most errors count only
     * if something reads the relation, so they wait with its alias.
     *
     * @return the errors that fail the script even if nothing reads the relation, such as an undefined alias
     */
    public List<Diagnostic> defineInScript(Statement statement) {
        Set<Diagnostic> errors = new LinkedHashSet<>();
        Map<String, Alias> aliases = translate(statement);
        SymbolRecorder symbols = environment.symbols();
        if (symbols != null) {
            symbols.define(statement, aliases);
        }
        for (Map.Entry<String, Alias> entry : aliases.entrySet()) {
            environment.define(entry.getKey(), entry.getValue());
            if (Placeholders.occurIn(entry.getKey())) {
                noteUnread(statement.span());
            }
            RelationErrors found = entry.getValue().errors();
            if (found != null) {
                (found.fatal() ? errors : postponed).addAll(found.own());
            }
        }
        reported.addAll(errors);
        return List.copyOf(errors);
    }

    /** The errors that nothing has thrown or returned so far. Each is given once. */
    public List<Diagnostic> takeUnreported() {
        postponed.removeAll(reported);
        List<Diagnostic> errors = List.copyOf(postponed);
        reported.addAll(errors);
        return errors;
    }

    /** Returns an action that forgets all that is defined from now on, with its errors. */
    public Runnable checkpoint() {
        Runnable names = environment.checkpoint();
        List<Diagnostic> earlier = List.copyOf(postponed);
        return () -> {
            names.run();
            postponed.clear();
            postponed.addAll(earlier);
        };
    }

    /** The warnings about the statements since the last call. */
    public List<Diagnostic> takeWarnings() {
        return environment.takeWarnings();
    }

    public Sink store(Statement.Store statement) {
        return read(statement.span(), translator -> StoreTranslation.translate(statement, translator));
    }

    /** A sink that hands over a relation's rows, for DUMP and the other statements that look at one. */
    public Sink dump(Operation relation, Span statement) {
        return read(statement, translator -> environment.sink(translator.input(relation), new Sink.Dump(), statement));
    }

    /**
     * A sink for SUMMARIZE. It gives no row for an empty relation. Otherwise its row has the number of rows, and then a
     * tuple for each field: the nulls, the distinct values, the least, the greatest and the mean.
     */
    public Sink summary(Operation relation, Span statement) {
        return read(
                statement,
                translator -> environment.sink(
                        new Summaries(translator, relation.span()).of(translator.input(relation)),
                        new Sink.Dump(),
                        statement));
    }

    public Sink assertion(Statement.Assert statement) {
        return read(statement.span(), translator -> {
            Relation input = translator.input(statement.input());
            Expression condition = translator.scope(input).condition(statement.condition());
            return environment.sink(input, new Sink.Assert(condition, statement.message()), statement.span());
        });
    }

    /** The sinks, after those of the scalars that they read. */
    public Query query(List<Sink> sinks) {
        return Query.of(sinks, environment::scalar);
    }

    /** The job that writes what a LOAD reads, if the LOAD is part of a MAPREDUCE operator. */
    public @Nullable NativeJob jobBehind(Load load) {
        return environment.jobBehind(load);
    }

    /** A relation's schema as the script sees it. */
    public Schema schema(Operation relation) {
        return read(relation.span(), translator -> translator.input(relation).schema());
    }

    /** The alias that was defined last. */
    public Optional<String> lastAlias() {
        return Optional.of(environment.lastName()).filter(name -> !name.equals(Environment.UNNAMED));
    }

    /** The schema that DESCRIBE shows, of a relation or of an alias in its nested block. */
    public Schema schema(Operation relation, @Nullable String nested) {
        return read(relation.span(), translator -> shown(translator.input(relation), nested));
    }

    private Schema shown(Relation relation, @Nullable String nested) {
        Schema schema = nested == null
                ? relation.schema()
                : relation.block() == null ? Schema.UNKNOWN : relation.block().schemaOf(nested);
        return schema.known() ? environment.published(schema) : schema;
    }

    /** The line that DESCRIBE prints, without its line end. */
    public String describe(Statement.Describe statement) {
        return read(statement.span(), translator -> {
            Relation relation = translator.input(statement.relation());
            String name = statement.relation() instanceof Operation.Reference reference
                    ? reference.alias()
                    : environment.lastName();
            Name nested = statement.nested();
            Schema schema = shown(relation, nested == null ? null : nested.text());
            name += nested == null ? "" : "::" + nested.text();
            return schema.known() ? name + ": " + schema : "Schema for " + name + " unknown.";
        });
    }

    /** The aliases in the order of their first definition. One whose statement failed has what is known of its schema. */
    public Map<String, Schema> aliases() {
        Map<String, Schema> schemas = new LinkedHashMap<>();
        for (String name : environment.aliasNames()) {
            schemas.put(name, schemaOf(name));
        }
        return schemas;
    }

    /** The aliases that a statement defines, in their order. */
    public static List<String> aliasesDefinedBy(Statement statement) {
        List<String> aliases = new ArrayList<>();
        if (statement instanceof Statement.Assignment assignment) {
            aliases.add(
                    assignment.alias() == null
                            ? Environment.UNNAMED
                            : assignment.alias().text());
        } else if (statement instanceof Statement.Split split) {
            split.branches().forEach(branch -> aliases.add(branch.alias().text()));
            if (split.otherwise() != null) {
                aliases.add(split.otherwise().alias().text());
            }
        } else if (statement instanceof Statement.Invalid invalid) {
            aliases.addAll(invalid.aliases());
        }
        return aliases;
    }

    /** What is known of an alias's schema, whatever errors lie behind it. */
    public Schema schemaOf(String name) {
        Alias alias = environment.alias(name);
        return alias == null ? Schema.UNRESOLVED : alias.schema();
    }

    /** The plan of an alias. Null if an error left it without one. */
    public @Nullable Plan plan(String name) {
        Alias alias = environment.alias(name);
        return alias == null || alias.resolution() == ResolutionState.FAILED
                ? null
                : alias.relation().plan();
    }

    /** The error for {@code ORDER ... USING}. */
    public static Diagnostic unsupportedComparator(FunctionClause comparator) {
        return Diagnostic.unsupported("ORDER with a comparison function is not supported", comparator.span())
                .withNote("compute a sort key with FOREACH, and order by that");
    }

    /** The names that DEFINE has given to functions, loaders and storers. */
    public Set<String> definedFunctions() {
        return environment.functionNames();
    }

    /** Translates a statement, and returns the aliases that it defines. DEFINE cannot fail, so it takes effect at once. */
    private Map<String, Alias> translate(Statement statement) {
        Map<String, Alias> aliases = new LinkedHashMap<>();
        if (statement instanceof Statement.Assignment assignment) {
            String name = aliasesDefinedBy(assignment).get(0);
            RelationTarget target =
                    new RelationTarget(name, new Label(assignment.alias() == null ? null : name, assignment.span()), 0);
            aliases.put(
                    name,
                    new Translator(environment, assignment.span())
                            .define(
                                    target,
                                    translator -> new OperationTranslator(translator, target)
                                            .translate(assignment.operation())));
        } else if (statement instanceof Statement.Split split) {
            return SplitTranslation.translate(split, environment);
        } else if (statement instanceof Statement.Invalid error) {
            RelationErrors errors = new RelationErrors(List.of(error.diagnostic()), List.of(), true);
            for (String name : error.aliases()) {
                RelationTarget target = new RelationTarget(name, new Label(name, error.span()), 0);
                aliases.put(name, new Alias(target.unresolved(), errors, ResolutionState.FAILED, null));
            }
        } else if (statement instanceof Statement.DefineFunction definition) {
            environment.defineFunction(definition.name().text(), definition.function());
        } else if (statement instanceof Statement.DefineCommand definition) {
            environment.defineCommand(definition.name().text(), definition.command());
        } else {
            throw new IllegalArgumentException("defines nothing: " + statement.span());
        }
        return aliases;
    }

    private <T> T read(Span statement, Function<Translator, T> reader) {
        Translator translator = new Translator(environment, statement);
        T result = translator.attempt(() -> reader.apply(translator));
        RelationErrors found = translator.errors();
        if (found != null) {
            throw report(List.of(found));
        }
        return Objects.requireNonNull(result);
    }

    private ScriptException report(List<RelationErrors> relations) {
        List<Diagnostic> errors = RelationErrors.flatten(relations);
        reported.addAll(errors);
        return new ScriptException(errors, null);
    }
}
