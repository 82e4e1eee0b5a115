package trotter.session;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.session.MemoryConnector.SCANNED;
import static trotter.session.MemoryConnector.TABLES;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.parser.Syntax;
import trotter.language.setting.Settings;
import trotter.language.value.Tuple;

/** Storage that is not files needs only a connector. The tables are shared, so each test has names of its own. */
class ConnectorTest {
    @TempDir
    Path folder;

    /** Runs a script after a LOAD of a new table as {@code people}, and gives its errors. */
    private List<String> run(String table, String script) {
        TABLES.put(
                table,
                new MemoryConnector.Table(
                        Syntax.schema("name:chararray, city:chararray, age:int"),
                        List.of(Tuple.of("Ann", "Oslo", 31), Tuple.of("Bo", "Rome", 45), Tuple.of("Cy", "Oslo", 8))));
        List<String> errors = WatchedSession.problems(
                folder, Settings.DEFAULTS, "people = LOAD '" + table + "' USING MemoryTable;\n" + script, job -> {});
        assertThat(folder).isEmptyDirectory();
        return errors;
    }

    @Test
    void aFilterAndItsColumnsArePushedDownAndTheResultIsCommitted() {
        assertThat(run("memory://people", """
                adults = FILTER people BY city == 'Oslo' AND age > 17;
                STORE (FOREACH adults GENERATE age) INTO 'memory://ages' USING MemoryTable;
                """)).isEmpty();

        assertThat(SCANNED.get("memory://people"))
                .containsExactly(Tuple.of(null, "Oslo", 31), Tuple.of(null, "Oslo", 8));
        assertThat(TABLES.get("memory://ages").rows()).containsExactly(Tuple.of(31));
    }

    @Test
    void theRangeOfAJoinsKeysReachesTheScanOfItsOtherSide() {
        TABLES.put("db.wanted", new MemoryConnector.Table(Syntax.schema("age:int"), List.of(Tuple.of(31))));
        assertThat(run("db.aged", """
                SET pig.small.input.bytes 0;
                wanted = LIMIT (LOAD 'db.wanted' USING MemoryTable) 1;
                counts = FOREACH (GROUP people BY age) GENERATE group, COUNT_STAR(people);
                STORE (JOIN counts BY $0, wanted BY age ) INTO 'db.found' USING MemoryTable;
                """)).isEmpty();
        assertThat(SCANNED.get("db.aged")).containsExactly(Tuple.of(null, null, 31));
        assertThat(TABLES.get("db.found").rows()).containsExactly(Tuple.of(31, 1L, 31));
    }

    @Test
    void aLoadWaitsForTheStoresThatAddToItsTable() {
        assertThat(run("db.staff", """
                STORE people INTO 'db.twice' USING MemoryTable;
                STORE people INTO 'db.twice' USING MemoryTable;
                twice = LOAD 'db.twice' USING MemoryTable;
                STORE (FOREACH (GROUP twice ALL) GENERATE COUNT(twice)) INTO 'db.count' USING MemoryTable;
                """)).isEmpty();

        assertThat(TABLES.get("db.count").rows()).containsExactly(Tuple.of(6L));
    }

    @Test
    void aFailedJobCommitsNothing() {
        assertThat(run("db.members", """
                ASSERT people BY age > 17, 'too young';
                STORE people INTO 'db.checked' USING MemoryTable;
                """)).singleElement().asString().contains("too young");

        assertThat(TABLES).doesNotContainKey("db.checked");
    }

    @Test
    void aConnectorsErrorReachesTheUser() {
        assertThat(run("db.guests", "a = LOAD 'db.absent' USING MemoryTable; DUMP a;"))
                .singleElement()
                .asString()
                .contains("no table named db.absent");
    }
}
