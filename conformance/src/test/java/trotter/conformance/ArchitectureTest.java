package trotter.conformance;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigGenericMapReduce;
import org.junit.jupiter.api.Test;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** What each module must not know, as docs/architecture.md states it. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("trotter", "org.apache.pig");

    private static final List<String> LOWEST_FIRST = List.of(
            "language",
            "engine",
            "formats",
            "hadoop",
            "spark",
            "compat",
            "session",
            "lint",
            "lsp",
            "diff",
            "report",
            "embed",
            "cli");

    private static final DescribedPredicate<JavaClass> API = resideInAPackage("org.apache.pig..");

    /** The packages that implement the API's classes. They must also call those classes, as users' code hands them over. */
    private static final DescribedPredicate<JavaClass> BEHIND_THE_API = resideInAnyPackage(
            "trotter.compat.adapter",
            "trotter.compat.code",
            "trotter.compat.storage",
            "trotter.compat.value",
            "trotter.embed");

    /** Packages of the API lie in several modules, so a class's module is told by where it was built. */
    private static String moduleOf(JavaClass type) {
        Matcher folder = Pattern.compile(".*/(\\w+)/target/.*")
                .matcher(type.getSource()
                        .map(source -> source.getUri().toString())
                        .orElse(""));
        return folder.matches() ? folder.group(1) : "";
    }

    /** The exceptions are the two kinds of cycle that Apache Pig's public signatures force. */
    @Test
    void noPackagesFormACycle() {
        slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return PRODUCT.contain(type.getName())
                                ? SliceIdentifier.of(moduleOf(type), type.getPackageName())
                                : SliceIdentifier.ignore();
                    }

                    @Override
                    public String getDescription() {
                        return "each module's packages";
                    }
                })
                .should()
                .beFreeOfCycles()
                .ignoreDependency(API, API)
                .ignoreDependency(API, BEHIND_THE_API)
                .check(PRODUCT);
    }

    @Test
    void noModuleKnowsOneAboveIt() {
        assertThat(PRODUCT.stream().map(ArchitectureTest::moduleOf).distinct())
                .containsExactlyInAnyOrderElementsOf(LOWEST_FIRST);
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> LOWEST_FIRST.indexOf(moduleOf(use.getTargetClass()))
                                > LOWEST_FIRST.indexOf(moduleOf(use.getOriginClass())))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void theUsersOfASessionDoNotKnowEachOther() {
        forbid("trotter.report..", "trotter.lint..", "trotter.lsp..");
        forbid("trotter.embed..", "trotter.lint..", "trotter.lsp..", "trotter.report..");
    }

    @Test
    void onlyTheModulesThatImplementTheApiKnowIt() {
        for (String module : List.of("language", "engine", "formats", "hadoop", "spark")) {
            forbid("trotter." + module + "..", "org.apache.pig..");
        }
    }

    /** Java 17 has no switch over a sealed type, so the compiler does not notice a kind of syntax that analysis leaves out. */
    @Test
    void analysisCoversEveryKindOfSyntax() {
        Map.of(
                        Statement.class,
                        "trotter.session.StatementAnalyser",
                        Operation.class,
                        "trotter.language.analysis.OperationTranslator",
                        NestedOperation.class,
                        "trotter.language.analysis.NestedOperations",
                        Term.class,
                        "trotter.language.analysis.TermTranslator")
                .forEach((syntax, pass) -> assertThat(
                                PRODUCT.get(pass).getInstanceofChecks().stream().map(check -> check.getRawType()))
                        .containsAll(PRODUCT.get(syntax).getAllSubclasses()));
    }

    @Test
    void noTwoOfOurClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.isTopLevelClass()
                                && !API.test(type)
                                && !type.getModifiers().contains(JavaModifier.SYNTHETIC))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theCoreKnowsNoFileFormatClusterOrUserApi() {
        forbid("trotter.language..", "org.apache..", "com.fasterxml..", "org.python..");
        forbid(
                "trotter.engine..",
                "org.apache.pig..",
                "org.apache.hadoop..",
                "org.apache.spark..",
                "org.apache.avro..",
                "org.apache.parquet..",
                "org.apache.orc..",
                "org.python..");
    }

    @Test
    void nothingThatRunsRowsKnowsTheSyntax() {
        forbid("trotter.engine..", "trotter.language.syntax..");
        forbid("trotter.formats..", "trotter.language.syntax..", "trotter.engine.job..", "trotter.engine.local..");
    }

    @Test
    void theSessionKnowsNoTerminal() {
        forbid("trotter.session..", "org.jline..", "org.apache.commons.cli..");
    }

    @Test
    void theCommandLineKnowsOnlyTheEnginesJobs() {
        noClasses()
                .that()
                .resideInAPackage("trotter.cli..")
                .should()
                .dependOnClassesThat(resideInAPackage("trotter.engine..")
                        .and(resideOutsideOfPackages("trotter.engine.job..", "trotter.engine.task..")))
                .check(PRODUCT);
    }

    @Test
    void onlyGruntLoadsJLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("trotter.cli.grunt")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.jline..")
                .check(PRODUCT);
    }

    /** The launcher leaves LSP4J off the class path of every other run. */
    @Test
    void onlyTheLanguageServerLoadsLsp4j() {
        noClasses()
                .that()
                .resideOutsideOfPackage("trotter.lsp")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.lsp4j..")
                .check(PRODUCT);
    }

    @Test
    void theLanguageServerResolvesNoNamesOfItsOwn() {
        forbid("trotter.lsp..", "trotter.language.syntax..", "trotter.language.plan..", "trotter.engine..");
    }

    @Test
    void thereIsNoGlobalState() {
        // Users' code reads the two public fields of PigGenericMapReduce, and PigServer prints as it does in Apache
        // Pig.
        noFields()
                .that()
                .areStatic()
                .and()
                .areNotDeclaredIn(PigGenericMapReduce.class)
                .should()
                .notBeFinal()
                .check(PRODUCT);
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName("trotter.cli.Main")
                .and()
                .doNotHaveFullyQualifiedName("trotter.hadoop.jar.JobJarMain")
                .and()
                .doNotHaveFullyQualifiedName("trotter.embed.EmbeddingHost")
                .and()
                .doNotHaveFullyQualifiedName("org.apache.pig.PigServer")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .accessField(System.class, "in")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    private static void forbid(String module, String... packages) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(PRODUCT);
    }
}
