package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Speculative;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sort;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;

/**
 * Moves the conjuncts of a filter before the step that feeds it. One that must stay may still send a copy ahead: the
 * part of it that concerns one input, which is {@link Speculative} if it may warn or fail.
 */
record PushFilter(SimplifyOuterJoins outerJoins) implements Rule {
    /** How many steps are searched for one that fewer rows would make cheaper. */
    private static final int LOOK_AHEAD = 12;

    @Override
    public String name() {
        return "PushUpFilter";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Filter filter) || !mayChange(filter.input(), context)) {
            return Optional.empty();
        }
        Plan step = filter.input();
        if (step instanceof Filter && !followsCostlyStep(step, LOOK_AHEAD)) {
            // This spares a long chain of filters the search for each of its conjuncts.
            return Optional.empty();
        }
        boolean pure = Effects.isPure(filter.condition());
        if (!pure && !(step instanceof Project && keepsRows(step, filter.condition()))) {
            return Optional.empty();
        }
        List<List<Expression>> pushed = new ArrayList<>();
        step.inputs().forEach(input -> pushed.add(new ArrayList<>()));
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : pure ? Conditions.conjuncts(filter.condition()) : List.of(filter.condition())) {
            if (!push(conjunct, step, kept.isEmpty(), pushed, context)) {
                kept.add(conjunct);
            }
        }
        if (pushed.stream().allMatch(List::isEmpty)) {
            return Optional.empty();
        }
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : step.inputs()) {
            if (context.isShared(step)) {
                context.share(input);
            }
            inputs.add(Conditions.filter(input, pushed.get(inputs.size()), filter.label()));
        }
        return Optional.of(Conditions.filter(step.withInputs(inputs), kept, filter.label()));
    }

    /**
     * Adds what one conjunct demands of each input, and returns whether that replaces it.
     *
     * @param leads whether no conjunct before it stays, since one might guard it
     */
    private boolean push(
            Expression conjunct, Plan step, boolean leads, List<List<Expression>> pushed, RuleContext context) {
        Expression condition = conjunct instanceof Speculative copy ? copy.condition() : conjunct;
        InputConditions found = InputConditions.of(step, condition);
        if (found.isEmpty()) {
            return false;
        }
        boolean sameRows = keepsRows(step, condition);
        boolean unchanged = found.exact() && ((sameRows && leads && condition == conjunct) || found.isHarmless());
        boolean replaces = unchanged || (found.exact() && condition != conjunct);
        boolean free = replaces && (sameRows || step instanceof Unnest);
        if (!(free || saves(step, found, LOOK_AHEAD, context))
                || !(unchanged || found.byInput().stream().flatMap(List::stream).allMatch(Effects::maySpeculate))
                || !(replaces || context.isFirstTime(conjunct))) {
            return false;
        }
        for (int input = 0; input < pushed.size(); input++) {
            for (Expression each : found.byInput().get(input)) {
                pushed.get(input).addAll(unchanged ? List.of(each) : copies(each));
            }
        }
        return replaces;
    }

    /** The terms are tried apart, so that one which warns does not hold up the others. */
    private static List<Expression> copies(Expression condition) {
        return Conditions.conjuncts(condition).stream()
                .flatMap(conjunct -> Conditions.factored(conjunct, term -> true).stream())
                .map(term -> Effects.isHarmless(term) ? term : new Speculative(term))
                .toList();
    }

    /** A shared projection that only picks fields is copied for this reader. */
    private static boolean mayChange(Plan step, RuleContext context) {
        return !context.isShared(step)
                || (step instanceof Project project && project.fields().stream().allMatch(Effects::isMove));
    }

    /** Whether the condition would see the same rows before the step, and compute nothing more there. */
    private static boolean keepsRows(Plan step, Expression condition) {
        return step instanceof Project project
                ? Expressions.readsOnly(
                        condition,
                        column -> column < project.fields().size()
                                && Effects.isMove(project.fields().get(column)))
                : step instanceof Sort || step instanceof Union;
    }

    private static boolean isCostly(Plan step) {
        return step instanceof Join || step instanceof Group || step instanceof Distinct || step instanceof Sort;
    }

    private static boolean followsCostlyStep(Plan step, int steps) {
        return isCostly(step)
                || step instanceof Union
                || (steps > 0
                        && !step.inputs().isEmpty()
                        && followsCostlyStep(step.inputs().get(0), steps - 1));
    }

    /** Whether the conditions can go on down to a join, group or sort. If not, a copy of them would only repeat work. */
    private boolean saves(Plan step, InputConditions found, int steps, RuleContext context) {
        if (isCostly(step)) {
            return !found.isEmpty();
        }
        for (int i = 0; i < found.byInput().size() && steps > 0; i++) {
            Plan input = step.inputs().get(i);
            for (Expression condition : found.byInput().get(i)) {
                if (mayChange(input, context)
                        && Equivalence.isSmall(condition)
                        && ((input instanceof Join join && outerJoins.rejectedSide(join, condition) >= 0)
                                || saves(input, InputConditions.of(input, condition), steps - 1, context))) {
                    return true;
                }
            }
        }
        return false;
    }
}
