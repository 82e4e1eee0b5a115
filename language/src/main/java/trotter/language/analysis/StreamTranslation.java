package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.plan.Command;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Stream;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.CommandClause;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.SchemaClause;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** STREAM. */
final class StreamTranslation {
    private static final FunctionSpec DEFAULT_FORMAT = new FunctionSpec("PigStreaming");
    private static final int DEFAULT_ERROR_LIMIT = 100;

    private StreamTranslation() {}

    static Relation translate(Operation.Stream operation, Translator translator, RelationTarget target) {
        Environment environment = translator.environment();
        Relation input = translator.input(operation.input());
        Name written = operation.command();
        CommandClause clause = operation.inline()
                ? new CommandClause(written, List.of(), List.of(), null, List.of(), null, null, written.span())
                : environment.command(written);
        if (clause == null) {
            throw translator.fatal(Diagnostic.error("no command named '" + written.text() + "'", written.span())
                    .withLabel(
                            "DEFINE it before this line, or write the command in backticks: `" + written.text() + "`")
                    .withNearest(written.text(), environment.commandNames())
                    .exception());
        }
        Command command = command(clause, environment);
        Caster caster;
        try {
            caster = environment
                    .catalog()
                    .command(command.input().format(), command.output().format());
        } catch (ScriptException thrown) {
            throw translator.fatal(thrown.orAt(clause.span()));
        }
        translator.noteDeclared(operation.schema());
        Plan stream = new Stream(environment.nextId(), input.plan(), command, Schema.unknown(caster), target.label());
        return operation.schema() == null ? target.of(stream) : declare(stream, operation.schema(), target);
    }

    /** AS pads, cuts and casts each row. As in Apache Pig, one without types only names the fields. */
    private static Relation declare(Plan stream, SchemaClause declared, RelationTarget target) {
        List<Field> fields = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (Field field : declared.schema().fields()) {
            Type given = stream.schema().typeAt(fields.size());
            Type type = Casters.apply(field.type(), stream.schema().caster());
            values.add(Coercions.convert(
                    new TypedExpression(
                            new Column(fields.size(), given), new Field(field.name(), given), declared.span()),
                    type,
                    Cast.Mode.DECLARED));
            fields.add(new Field(field.name(), type));
        }
        Schema schema = Schema.of(fields);
        return values.stream().allMatch(Column.class::isInstance)
                ? new Relation(target.name(), stream, schema, null)
                : target.of(new Project(stream, values, schema, stream.label()));
    }

    private static Command command(CommandClause clause, Environment environment) {
        if (clause.command().text().isBlank()) {
            throw Diagnostic.error("the command is empty", clause.command().span())
                    .withLabel("to pass the rows on as they are, write `cat`")
                    .exception();
        }
        if (clause.inputs().size() > 1) {
            throw Diagnostic.error(
                            "a command has only one INPUT",
                            clause.inputs().get(1).span())
                    .withLabel("give it other files with SHIP")
                    .exception();
        }
        List<Name> sideOutputs = clause.outputs().stream()
                .skip(1)
                .map(CommandClause.Channel::file)
                .filter(Objects::nonNull)
                .toList();
        return new Command(
                clause.command().text(),
                first(clause.inputs(), environment),
                first(clause.outputs(), environment),
                texts(sideOutputs),
                clause.ship() == null ? List.of() : texts(clause.ship()),
                texts(clause.cache()),
                clause.errorFolder() == null ? null : clause.errorFolder().text(),
                Objects.requireNonNullElse(clause.errorLimit(), DEFAULT_ERROR_LIMIT));
    }

    private static Command.Channel first(List<CommandClause.Channel> channels, Environment environment) {
        Name file = channels.isEmpty() ? null : channels.get(0).file();
        FunctionClause using = channels.isEmpty() ? null : channels.get(0).using();
        return new Command.Channel(
                file == null ? null : file.text(), using == null ? DEFAULT_FORMAT : environment.function(using));
    }

    private static List<String> texts(List<Name> names) {
        return names.stream().map(Name::text).toList();
    }
}
