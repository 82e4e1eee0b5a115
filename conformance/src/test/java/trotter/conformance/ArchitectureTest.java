package trotter.conformance;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each module must not know, as docs/architecture.md states it. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("trotter");
    private static final List<String> LOWEST_FIRST =
            List.of("language", "engine", "formats", "hadoop", "spark", "compat", "session", "embed", "cli");

    @Test
    void noPackagesFormACycle() {
        slices().matching("trotter.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noModuleKnowsOneAboveIt() {
        for (int lower = 0; lower < LOWEST_FIRST.size() - 1; lower++) {
            String[] above = LOWEST_FIRST.stream()
                    .skip(lower + 1)
                    .map(module -> "trotter." + module + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("trotter." + LOWEST_FIRST.get(lower) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .allowEmptyShould(true)
                    .check(PRODUCT);
        }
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

    @Test
    void thereIsNoGlobalState() {
        noFields().that().areStatic().should().notBeFinal().check(PRODUCT);
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName("trotter.cli.Main")
                .and()
                .doNotHaveFullyQualifiedName("trotter.hadoop.jar.JobJarMain")
                .and()
                .doNotHaveFullyQualifiedName("trotter.embed.ThisProcess")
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
